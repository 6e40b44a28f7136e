"""Which families a lab gets, on which trials, and what shows their fit."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtr

from conflab import api
from conflab.engine.code import sources
from conflab.engine.lab_study import LabStudy
from conflab.engine.study_jobs import jobs_of
from conflab.errors import InputError
from conflab.fitting.coding import coded
from conflab.lab.fits import plan_fits, registered
from conflab.lab.prepare import prepare
from conflab.lab.study_file import checked

ROLES = ("participant", "stimulus", "response", "confidence", "decision_rt", "confidence_rt")
STUDY = {"columns": {role: role for role in ROLES}, "confidence_scale": [1, 3], "rt_unit": "s"}
DIFFICULTY = {"column": "contrast", "harder": "lower"}
PRESSURE = {"column": "instruction", "pressed": ["fast"]}


def simulated(people=2, count=400):
    """Signal detection with d′ = contrast, and criteria at 0, ±0.5 and ±1."""
    rng, total = np.random.default_rng(0), people * count
    old, contrast = rng.random(total) < 0.5, rng.choice([1.0, 2.0], total)
    evidence = rng.normal(contrast * (old - 0.5))
    columns = {
        "participant": np.repeat(np.arange(people), count),
        "stimulus": np.where(old, "old", "new"),
        "response": np.where(evidence > 0, "old", "new"),
        "confidence": 1.0 + np.digitize(abs(evidence), [0.5, 1]),
        "decision_rt": 0.3 + rng.gamma(3, 0.2, total),
        "confidence_rt": 0.1 + rng.gamma(3, 0.1, total),
        "instruction": rng.choice(["fast", "slow"], total),
    }
    return pd.DataFrame(columns | {"contrast": contrast})


def study(trials, *names, **settings):
    models = {"models": {"names": names, "recovery": {"replicates": 0}}} if names else {}
    return api.Study.from_frame(trials, **STUDY | models | settings)


def test_only_the_defaults_are_fitted_unasked_and_the_offer_says_what_to_write():
    ours = study(simulated())
    rows = ours.table("analyses").set_index("analysis")
    assert list(ours._study.variants) == ["two_choice"]
    assert rows.loc["the stopping models", "status"] == "on offer"
    assert rows.loc["the stopping models", "needs"].endswith("fixed_time, free_boundaries")
    assert "noisy" not in rows.loc["the rating observers", "needs"]
    assert "'options'" in rows.loc["the multi-alternative rules", "needs"]


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ({"names": ["optimall"]}, "Did you mean 'optimal'"),
        ({"names": ["max"]}, "'max' needs the key 'options'"),
        ({"names": ["likelihood_ratio_noisy"]}, "needs the key 'context'"),
        ({"nmes": ["optimal"]}, "no key 'models.nmes'. Did you mean 'names'"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(models, message):
    with pytest.raises(InputError, match=message):
        study(simulated(), models=models)


def test_settings_without_any_model_are_refused():
    columns = {
        role: own for role, own in STUDY["columns"].items() if role not in ("stimulus", "response")
    }
    with pytest.raises(InputError, match=r"Add 'models\.names'"):
        study(simulated(), columns=columns, models={"recovery": {"replicates": 2}})


def test_a_shared_name_needs_its_family_and_a_family_can_have_keys():
    families, settings = registered(), checked(STUDY)
    trials, stopping = prepare(settings, simulated()).cleaned.trials, families["stopping"]
    offer = replace(stopping.offer, keys={"lapse_rate": {"type": "number", "maximum": 1}})
    families["mine"] = replace(stopping, offer=offer)

    def fits(**models):
        return plan_fits(trials, settings | {"models": models}, families)[0]

    with pytest.raises(InputError, match=r"Write stopping\.optimal or mine\.optimal"):
        fits(names=["optimal"])
    both = fits(names=["mine.optimal", "stopping.optimal"], lapse_rate="0.1")
    assert [fit["options"]["lapse_rate"] for fit in both.values()] == [0.02, 0.1]
    with pytest.raises(InputError, match=r"'models\.lapse_rate'"):
        fits(names=["mine.optimal"], lapse_rate="2")


def test_the_rating_observers_find_the_simulated_observer_and_predict_its_ratings():
    trials = simulated(2, 6000).query("contrast == 2")
    ours = study(trials, "distance")
    assert ours.table("fits")["mean_B"].tolist() == pytest.approx([2, 2], abs=0.12)
    shares = ours.table("fit_summaries").query("title == 'Stimulus B'")
    observed, predicted = (rows["mean"].to_numpy() for _, rows in shares.groupby("source"))
    old = trials[trials["stimulus"] == "old"]
    sure = (old["response"] == "old") & (old["confidence"] == 3)
    assert observed[-1] == pytest.approx(sure.groupby(old["participant"]).mean().mean())
    exact = np.diff(ndtr(np.array([-np.inf, -1, -0.5, 0, 0.5, 1, np.inf]) - 1))
    assert predicted == pytest.approx(exact, abs=0.02)
    assert (shares["simulated"] == (shares["source"] == "predicted")).all()


def test_blocks_give_the_rating_observers_their_priors():
    trials = simulated(2, 1500).assign(block=lambda table: table["contrast"].map({1: "b", 2: "a"}))
    fits = study(trials, "distance", context={"block": "block"}).table("fits")
    assert fits[["mean_B1", "mean_B2"]].mean().tolist() == pytest.approx([2, 1], abs=0.2)


@pytest.mark.parametrize(
    ("keys", "parameters"),
    [
        ({}, ["sensitivity", "decision_cost"]),
        (
            {"difficulty": DIFFICULTY, "time_pressure": PRESSURE},
            ["sensitivity_1", "sensitivity_2", "decision_cost_accurate", "decision_cost_fast"],
        ),
    ],
)
def test_two_families_each_leave_out_only_the_trials_that_they_cannot_use(keys, parameters):
    trials = simulated(1)
    trials.loc[:9, "confidence_rt"] = trials.loc[20:22, "confidence"] = np.nan
    ours = study(trials, "fixed_time", "distance", **keys)
    fits = ours.table("fits").set_index("variant")
    assert fits["trials"].to_dict() == {"ratings": 397, "stopping": 387}
    assert list(fits.filter(regex="^sensitivity|^decision_cost")) == parameters
    assert fits.filter(like="sensitivity").loc["stopping"].is_monotonic_increasing
    assert ours.figures[-2:] == ["predictions", "predictions_stopping"]


def test_a_lab_gets_free_boundaries_and_can_turn_an_addition_off():
    models = {"names": ["free_boundaries"], "practice": False, "recovery": {"replicates": 0}}
    fits = study(simulated(1, 200), models=models).table("fits")
    assert fits["converged"].all()
    assert {"upper_distance", "collapse_rate", "drift_variance"} <= set(fits)
    assert list(fits.filter(like="_on_")) == ["decision_time_on_delay"]


def test_only_a_familys_own_jobs_depend_on_its_code():
    settings = checked(STUDY | {"models": {"names": ["optimal", "distance"]}})
    planned = prepare(settings, simulated()).settings | {"files": [__file__]}
    for job in jobs_of(LabStudy.load(json.loads(json.dumps(planned)), 1)):
        reached = sources(json.loads(job.recipe)["modules"])
        source = job.settings.get("family", {}).get("source")
        assert "conflab.models.registry" not in reached
        for family in registered().values():
            assert (f"conflab.{family.source}" in reached) == (source == family.source)
        # Two of the measures of metacognition are a model's parameters.
        if not source and "conflab.lab.analyses.measures" not in reached:
            assert not {"conflab.models.base", "conflab.models.family"} & set(reached), job.outputs


@given(st.lists(st.floats(0, 100) | st.just(np.nan), min_size=1, max_size=40), st.integers(2, 6))
def test_a_sliders_bins_keep_its_order_and_drop_only_what_is_missing(values, bins):
    trials = {"participant": np.zeros(len(values)), "confidence": np.array(values)}
    own = coded(trials, {"rating": {"source": "confidence", "bins": bins, "first": 1}})
    assert len(own["rating"]) == np.isfinite(values).sum()
    assert set(own["rating"]) <= set(range(1, bins + 1))
    assert (np.diff(own["rating"][np.argsort(own["confidence"])]) >= 0).all()
