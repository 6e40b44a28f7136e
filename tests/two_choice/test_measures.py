"""The further measures against a separate implementation, and observers with known answers."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from conflab.fitting.meta_noise import noise_measures
from conflab.stats.measures.information import ideal_meta_i, information_measures
from conflab.stats.measures.table import halves, measures, split_half_reliability
from harness import reference

ASSOCIATIONS = {"AUC2": "auroc2", "Gamma": "gamma", "Phi": "phi", "DeltaConf": "delta_confidence"}
ENDS = {"": "", "_Ratio": "_ratio", "_Diff": "_difference"}
EXACT = {a + b: x + y for a, x in ASSOCIATIONS.items() for b, y in ENDS.items()} | {
    "dprime": "d_prime",
    "c": "criterion",
    "meta_I_Dayan": "meta_i",
    "meta_Ir1_Dayan": "meta_i1r",
    "meta_Ir2_Dayan": "meta_i2r",
    "meta_I": "statconfr_meta_i",
    "meta_Ir1": "statconfr_meta_i1r",
    "meta_Ir1_acc": "statconfr_meta_i1r_accuracy",
    "meta_Ir2": "statconfr_meta_i2r",
    "RMI": "statconfr_rmi",
}
META_D = {"metaD": "meta_d", "Mratio": "m_ratio", "Mdiff": "m_difference"}
FITTED = {a + b: x + y for a, x in META_D.items() for b, y in {"_ML": "", "_F": "_fleming"}.items()}


def sdt_counts(d_primes, criterion=0.3):
    """An SDT observer's shares, shaped (levels, stimulus, response, rating)."""
    cuts = criterion + np.array([-np.inf, -1.4, -0.9, -0.4, 0, 0.4, 0.9, 1.4, np.inf])
    masses = np.diff(norm.cdf(cuts, np.multiply.outer(d_primes, [-0.5, 0.5])[..., None]))
    return np.stack([masses[..., 3::-1], masses[..., 4:]], axis=2)


def drawn(shares, trials, rng):
    cells = shares.reshape(*shares.shape[:-2], -1)
    return rng.multinomial(trials, cells).reshape(shares.shape).astype(float)


def test_measures_equal_the_references(masked):
    counts = np.zeros((16, 5, 2, 2, 5))
    index = masked[["participant", "level", "stimulus", "response", "rating"]] - [1, 0, 0, 0, 1]
    np.add.at(counts, tuple(index.to_numpy().T), 1)
    tables, owner = np.concatenate([counts[:3, 2], counts[:3].sum(axis=1)]), np.arange(6)
    ours = measures(tables, owner, draws=2000).assign(**noise_measures(tables, owner))
    names = EXACT | FITTED | {"meta_I_bootstrap_corrected": "statconfr_meta_i_corrected"}
    for row in reference("two_choice_measures.tsv").itertuples():
        value = ours.loc[row.participant - 1 + 3 * (row.trials == "all")]
        tolerance = 1e-8 if row.measure in EXACT else 1e-3 if row.measure in FITTED else 3e-3
        expected = pytest.approx(row.formula, abs=tolerance)
        assert value[names.get(row.measure, row.measure)] == expected, row


def test_ideal_meta_i_has_its_known_values():
    expected = [0.0522253, 0.1170269, 0.1138732]
    assert ideal_meta_i(np.array([1.0, 2, 3])) == pytest.approx(expected, abs=1e-7)


def test_levels_of_difficulty_do_not_inflate_an_ideal_observer():
    counts, owner = np.round(1e5 * sdt_counts([0.4, 1.2, 3])), np.zeros(3, int)
    within = measures(counts, owner, draws=0).assign(**noise_measures(counts, owner)).iloc[0]
    pooled = measures(counts.sum(axis=0)[None], owner[:1], draws=0).iloc[0]
    ratios = [name for name in within.index if "_ratio" in name]
    assert len(ratios) == 6
    assert within[ratios].to_numpy(float) == pytest.approx(1, abs=0.005)
    assert within["meta_noise"] < 0.02
    assert pooled["m_ratio"] > 1.02


def test_the_correction_removes_most_of_meta_is_bias():
    shares, people = sdt_counts([1.2]), np.arange(400)
    truth = information_measures(1e6 * shares, people[:1], draws=0)["meta_i"][0]
    counts = drawn(shares.repeat(len(people), axis=0), 40, np.random.default_rng(0))
    found = information_measures(counts, people, draws=50)
    bias, left = (found[name].mean() - truth for name in ("meta_i", "meta_i_corrected"))
    assert bias > 0.02
    assert abs(left) < bias / 3


def test_odd_tables_are_flagged_and_left_empty():
    counts = drawn(sdt_counts([1.5] * 5), 100, np.random.default_rng(1))
    counts[1, [0, 1], [1, 0]] = 0
    counts[2, ..., 1:] = 0
    counts[3] = 0
    counts[4, 1] = counts[4, 0]
    table = measures(counts, np.arange(5))
    assert table.iloc[0].drop("flag").notna().all()
    assert table["flag"].notna().tolist() == [False, True, True, True, True]
    assert table.loc[1:3, ["gamma", "meta_i", "m_ratio"]].isna().all(axis=None)
    assert table.loc[4, ["phi_ratio", "meta_i1r"]].isna().all()
    assert np.isnan(noise_measures(counts, np.arange(5))["meta_noise"][2:4]).all()


def test_halves_share_each_stimulus_of_each_stratum():
    trials = pd.DataFrame({"stimulus": [*"aabbaab"], "response": [*"abbbaab"]})
    levels = pd.Series(pd.Categorical([0, 1, 0, 1, 0, 1, 1]))
    shown = halves(trials, levels, np.array([0, 0, 0, 0, 1, 1, 2])).sum(axis=(-2, -1))
    assert shown.tolist() == [[[1, 1], [1, 0], [0, 1]], [[1, 1], [1, 0], [0, 0]]]


def test_reliability_is_the_true_share_of_variance():
    rng = np.random.default_rng(2)
    trait = rng.normal(size=20_000)
    first, second = (pd.DataFrame({"x": trait + rng.normal(size=len(trait))}) for _ in range(2))
    row = split_half_reliability(first, second).iloc[0]
    assert row["reliability"] == pytest.approx(1 / 1.5, abs=0.01)
    assert row["ci_low"] < row["rank_reliability"] < row["ci_high"]
