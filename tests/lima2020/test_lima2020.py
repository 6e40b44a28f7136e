import numpy as np
import pytest
from scipy.io import savemat

from conflab.errors import InputError
from conflab.fitting.participants import by_participant
from conflab.jobs.arrays import load_arrays
from conflab.models.alternatives import ordinal
from conflab.models.alternatives.cloud_task import CloudTask
from conflab.studies.lima2020.reader import read_trials
from harness import reference

FOUR = ["max", "difference", "entropy", "ratio"]
# The best summed negative log-likelihoods that a separate implementation found.
BEST_SUMS = {
    "1": [5968.21, 5773.21, 6744.63, 5786.60],
    "2": [8143.36, 7882.24, 8698.03, 7876.24],
    "3": [6192.58, 6143.29, 6701.50, 6162.17],
}


def saved(tmp_path, **changes):
    fields = {
        "config": [2, 2],
        "estD": [1, 3],
        "estC": [4, 2],
        "target_x": [-135, 130],
        "target_y": [0, 200],
    }
    struct = {
        name: np.array(values, dtype=np.int16)
        for name, values in (fields | changes).items()
        if values
    }
    savemat(tmp_path / "S7_log.mat", {"trl": struct}, oned_as="column")
    return [tmp_path / "S7_log.mat"]


def test_small_integers_do_not_overflow(tmp_path):
    (trials,) = by_participant(read_trials(saved(tmp_path), {})).values()
    assert (trials["target_x"] - trials["centre3_x"])[0] ** 2 == 263**2
    posteriors = CloudTask().posteriors(CloudTask().stimuli(trials), 0, np.zeros((2, 2)))
    assert list(trials["participant"]) == ["7", "7"] and list(posteriors.argmax(axis=1)) == [0, 2]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"estC": [4, 5]}, "trl.estC, row 2: 5 is not"),
        ({"estD": None}, "no numeric field trl.estD"),
        ({"config": [1]}, "same number"),
    ],
)
def test_a_bad_file_is_named_with_its_field(tmp_path, changes, message):
    with pytest.raises(InputError, match=f"S7_log.mat.*{message}"):
        read_trials(saved(tmp_path, **changes), {})


def test_a_file_that_is_not_matlabs_is_refused(tmp_path):
    (tmp_path / "S1_log.mat").write_text("config,estD\n" * 30)
    with pytest.raises(InputError, match="cannot be read"):
        read_trials([tmp_path / "S1_log.mat"], {})


@pytest.fixture(scope="module")
def fits(real):
    real.build(*(f"results/lima2020/experiments/{number}/joint/fits.csv" for number in BEST_SUMS))
    return {number: real.table(f"lima2020/experiments/{number}/joint/fits") for number in BEST_SUMS}


def test_likelihoods_agree_with_a_separate_implementation_and_the_authors_code(real, fits):
    tables = load_arrays(real.path / "cache" / "models.alternatives.ordinal.npy")
    models = ordinal.build(FOUR, dict(tables), cloud_sd=64, ratings=4)
    people = {
        number: by_participant(real.table(f"lima2020/experiments/{number}/trials"))
        for number in fits
    }
    for row in reference("lima_likelihoods.tsv").replace("diff", "difference").itertuples():
        likelihood = models[row.model].log_likelihood(
            people[str(row.experiment)][str(row.participant)]
        )
        nll = -likelihood(np.array([row.b1, row.b2, row.b3, row.sigma_px, row.alpha, row.lapse]))
        assert abs(nll - row.deterministic_nll) < 0.01 and abs(nll - row.authors_nll_mean) < 1


def test_every_fit_reaches_the_best_known(fits):
    best = (
        reference("lima_best_fits.tsv").replace("diff", "difference").astype({"participant": str})
    )
    both = fits["1"].merge(best, on=["participant", "model"])
    assert len(both) == 52 and (-both["log_likelihood"] - both["nll"]).max() < 0.05
    for number, sums in BEST_SUMS.items():
        excess = -fits[number].groupby("model")["log_likelihood"].sum()[FOUR] - sums
        assert excess.between(-3, 0.5).all() and fits[number]["converged"].all()


def test_the_demo_recovers_its_generating_rule_and_judges_no_claim(demo):
    claims = demo.table("demo/lima2020/claims")
    assert set(claims["status"]) == {"simulated"}
    assert (claims.loc[claims["id"].str.contains("joint.*entropy"), "value"] > 0).all()
