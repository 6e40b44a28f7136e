import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu, norm

from conflab import api
from conflab.stats.meta_d import fit_meta_d
from conflab.stats.metacognition import metacognition, rating_levels
from harness import reference


def observer(count=400, seed=0, d_prime=1.5):
    rng = np.random.default_rng(seed)
    stimulus = np.arange(count) % 2
    evidence = rng.normal((stimulus - 0.5) * d_prime)
    response = (evidence > 0.2).astype(int)
    columns = {"participant": "1", "stimulus": stimulus, "response": response}
    confidence = 1 + np.digitize(abs(evidence - 0.2), [0.4, 0.9, 1.5])
    return pd.DataFrame(columns).assign(correct=1 * (stimulus == response), confidence=confidence)


def measured(trials, scale=(1, 4)):
    return metacognition(trials, [], scale, [0.5, 1]).iloc[0]


def test_meta_d_agrees_with_metadpy():
    for theirs in reference("lab_metadpy.tsv").itertuples():
        first, second = (np.array(text.split(), float) for text in (theirs.first, theirs.second))
        counts = np.array(
            [[half[0][::-1], half[1]] for half in np.reshape([first, second], (2, 2, -1))]
        )
        ours = fit_meta_d(counts[None] + 1 / len(first))
        assert ours.converged[0]
        assert ours.d_prime[0] == pytest.approx(theirs.d_prime, abs=1e-6)
        assert ours.meta_d[0] == pytest.approx(theirs.meta_d, abs=1e-3)
        assert ours.log_likelihood[0] > theirs.log_likelihood - 1e-5
        shown = api.meta_d(first, second).iloc[0]
        assert shown["meta_d"] == ours.meta_d[0] or (shown["flag"] and np.isnan(shown["meta_d"]))


@given(st.floats(0.4, 3), st.floats(-0.8, 0.8), st.integers(2, 7))
def test_an_ideal_observers_expected_counts_give_an_m_ratio_of_one(d_prime, criterion, ratings):
    edges = criterion + np.r_[-np.inf, np.linspace(-1.5, 1.5, 2 * ratings - 1), np.inf]
    counts = [1e4 * np.diff(norm.cdf(edges, sign * d_prime / 2)) for sign in (-1, 1)]
    fit = api.meta_d(*counts, padding=0).iloc[0]
    expected = [d_prime, criterion, 1]
    assert fit[["d_prime", "criterion", "m_ratio"]].tolist() == pytest.approx(expected, abs=1e-5)


def test_measures_from_trials_agree_with_their_definitions():
    trials = observer(20_000)
    row, right = measured(trials), trials["correct"] == 1
    assert [row["d_prime"], row["criterion"], row["m_ratio"]] == pytest.approx(
        [1.5, 0.2, 1], abs=0.06
    )
    u = mannwhitneyu(trials["confidence"][right], trials["confidence"][~right]).statistic
    assert row["auroc2"] == pytest.approx(u / right.sum() / (~right).sum())
    said = 0.5 + (trials["confidence"] - 1) / 6
    assert row["overconfidence"] == pytest.approx(said.mean() - right.mean())
    assert row["brier"] == pytest.approx(np.mean((said - right) ** 2))
    assert row["brier"] == pytest.approx(right.var(ddof=0) + row["calibration"] - row["resolution"])
    assert pd.isna(row["flag"])


@pytest.mark.parametrize(
    ("spoil", "flag", "also_empty"),
    [
        (lambda t: t.head(12), "fewer than 20 trials", ["d_prime", "auroc2", "brier"]),
        (lambda t: t[t["correct"] == 1], "fewer than 3 errors", ["auroc2"]),
        (lambda t: t.assign(confidence=4), "confidence does not vary", ["auroc2"]),
        (lambda t: t[t["response"] == 1], "one response was never given", ["d_prime"]),
        (lambda t: observer(4000, d_prime=0), "d′ is below 0.2", []),
    ],
)
def test_degenerate_cases_are_flagged_and_get_no_number(spoil, flag, also_empty):
    row = measured(spoil(observer()))
    assert flag in row["flag"]
    assert row[["meta_d", "m_ratio", *also_empty]].isna().all()


def test_a_slider_is_cut_at_each_participants_quartiles():
    values = np.r_[np.linspace(0, 40, 20), np.linspace(60, 100, 20)]
    trials = pd.DataFrame({"participant": np.repeat(["a", "b"], 20), "confidence": values})
    assert rating_levels(trials, [0, 100]).tolist() == np.repeat([0, 1, 2, 3] * 2, 5).tolist()
