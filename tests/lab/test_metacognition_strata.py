"""Metacognition within levels of difficulty, and the ROC."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.stats import norm

from calibration.rating_observers import Observers
from conflab import api
from conflab.stats.m_ratio import joint_m_ratio
from conflab.stats.zroc import zroc_slope
from harness import PROJECT

COLUMNS = {name: name for name in ("participant", "stimulus", "response", "confidence")}


def observed(m_ratio=0, people=30, d_primes=(0.5, 1.3, 2.5), trials=60):
    observers = Observers(m_ratio, (people,), tuple(d_primes), (trials, trials), ease=1)
    return observers.draw(np.random.default_rng(0))


def study_of(trials, **keys):
    return api.Study.from_frame(trials, columns=COLUMNS, confidence_scale=[1, 4], **keys)


def headline(study):
    return study.table("metacognition").query("scope == 'all'")


def findings(study):
    return " ".join(study.table("findings")["finding"])


def test_an_observer_without_metacognition_gets_none():
    study = api.Study.from_file(PROJECT / "tests/cases/pooled_m_ratio/study.yaml")
    assert headline(study)["m_ratio"].tolist() == pytest.approx([0] * 3, abs=0.03)
    assert headline(study)["auroc2"].tolist() == pytest.approx([0.5] * 3)
    assert "efficiency differed" not in findings(study)


def continuous():
    trials = observed(d_primes=np.linspace(0.2, 2.8, 100), trials=2)
    trials["x"] = trials["level"] + np.linspace(0, 1, len(trials))
    return trials, {"difficulty": {"column": "x", "harder": "lower"}}


def signed():
    trials = observed()
    return trials.assign(x=(trials["level"] + 1) * (2 * trials["stimulus"] - 1)), {"within": ["x"]}


@pytest.mark.parametrize(
    "design",
    [
        lambda: (observed(), {"within": ["level"]}),
        lambda: (observed(), {"difficulty": {"column": "level", "harder": "lower"}}),
        lambda: (observed(), {"within": ["level", "correct", "stimulus"]}),
        lambda: (observed(d_primes=np.linspace(0.2, 2.8, 50), trials=4), {"within": ["level"]}),
        continuous,
        signed,
    ],
    ids=["factor", "key", "outcome as a factor", "tiny cells", "continuous", "signed"],
)
def test_difficulty_is_held_constant_however_it_is_declared(design):
    trials, keys = design()
    pooled, within = (headline(study_of(trials, **own)) for own in ({}, keys))
    assert pooled["m_ratio"].mean() > 0.35
    assert within["m_ratio"].count() == 30
    assert within["m_ratio"].mean() == pytest.approx(0, abs=0.12)
    assert within["auroc2"].mean() == pytest.approx(0.5, abs=0.025)


def test_a_strength_that_only_the_signal_has_makes_no_strata():
    trials = observed(1, 3).eval("x = (level + 1) * stimulus")
    study = study_of(trials, difficulty={"column": "x", "harder": "lower"})
    assert headline(study)["strata"].tolist() == [1, 1, 1]
    assert "pooled trials" in findings(study)


@pytest.mark.parametrize("m_ratio", [0, 0.5, 1])
def test_small_levels_and_levels_without_errors_lose_nobody_and_bias_little(m_ratio):
    trials = observed(m_ratio, 300, (0.1, 0.8, 1.5, 2.2, 4.5), 20)
    found = headline(study_of(trials, difficulty={"column": "level", "harder": "lower"}))
    assert found["m_ratio"].count() >= 297
    assert found["m_ratio"].mean() == pytest.approx(m_ratio, abs=0.1)


@settings(max_examples=20)
@given(st.floats(-0.5, 1.5), st.lists(st.floats(0.3, 3), min_size=2, max_size=4), st.floats(-1, 1))
def test_expected_counts_give_the_ratio_that_made_them(ratio, d_primes, criterion):
    counts = np.empty((len(d_primes), 2, 2, 3))
    for level, stimulus, response in np.ndindex(counts.shape[:3]):
        mean = ((stimulus - 0.5) * d_primes[level] - criterion) * (2 * response - 1)
        above = norm.sf(np.array([0, 0.5, 1.2, np.inf]) / (1 + level), ratio * mean)
        counts[level, stimulus, response] = 1e6 * norm.cdf(mean) * -np.diff(above) / above[0]
    found = joint_m_ratio(counts, np.zeros(len(counts), int), 1 / 6)
    assert found == pytest.approx([ratio], abs=1e-3)


def test_a_large_design_keeps_its_people_and_every_factor_is_compared():
    trials = observed(1, 12, (1, 1.5), 120)
    trials["a"], trials["b"] = trials.index // 2 % 2, trials.index // 4 % 3
    # With a = 1, confidence comes from another trial, and so says nothing.
    trials["confidence"] = trials["confidence"].mask(
        trials["a"] == 1, np.roll(trials["confidence"], 6)
    )
    study = study_of(trials, within=["level", "a", "b"])
    tests = study.table("metacognition_anova").query("measure == 'm_ratio'").set_index("effect")
    assert tests.loc[["level", "a", "b"], "n"].min() >= 9
    assert "efficiency differed between the levels of a (p < .001" in findings(study)
    chosen = study_of(trials, within=["level", "a", "b"], metacognition={"by": ["b"]})
    assert set(chosen.table("metacognition_anova")["effect"]) == {"b"}
    with pytest.raises(api.InputError, match=r"'metacognition\.by' names 'levle'.*'level'"):
        study_of(trials, within=["level"], metacognition={"by": ["levle"]})


def test_a_level_at_chance_does_not_prevent_the_comparison_of_the_others():
    study = study_of(observed(1, 12, (0, 1.2, 1.8), 200), within=["level"])
    test = study.table("metacognition_anova").set_index("measure").loc["m_ratio"]
    assert (test["n"], test["levels_left_out"]) == (12, "level 0")
    assert " for 1 (n = 12)" in findings(study)
    assert " for 0 (n" not in findings(study)


def test_real_masking_data_are_not_more_efficient_than_any_of_their_levels(mirror):
    trials = pd.read_csv(mirror / "hellmann2023" / "dataKonfMaskTime.csv")
    columns = COLUMNS | {"confidence": "rating"}
    study = api.Study.from_frame(trials, columns=columns, confidence_scale=[1, 5], within=["SOA"])
    assert headline(study)["m_ratio"].count() == 16
    assert 0.4 < headline(study)["m_ratio"].median() < 0.9


@settings(max_examples=30)
@given(st.floats(0.5, 2), st.floats(0.3, 2.5))
def test_expected_counts_give_the_zroc_slope_that_made_them(slope, distance):
    edges = np.r_[-np.inf, np.linspace(-1, 2.5, 5), np.inf]
    counts = 500 * np.diff([norm.cdf(edges), norm.cdf(edges, distance, 1 / slope)])
    assert zroc_slope(counts[None]) == pytest.approx([slope], rel=1e-4)


def test_the_zroc_slope_is_a_general_optimisers_even_with_empty_ratings():
    counts = np.array([[30, 19, 0, 8, 3, 0], [5, 9, 0, 10, 14, 22]], float)
    used = counts[:, counts.any(axis=0)]

    def cost(x):
        edges = np.r_[-np.inf, x[2] + np.r_[0, np.exp(x[3:]).cumsum()], np.inf]
        shares = np.diff([norm.cdf(edges), norm.cdf(edges, x[1], np.exp(-x[0]))])
        return -np.sum(used * np.log(shares + 1e-300))

    best = np.exp(minimize(cost, [0, 1, 0, -0.5, -0.5, -0.5]).x[0])
    one_point = np.array([[30, 0, 0, 0, 0, 5], [5, 0, 0, 0, 0, 30]])
    slopes = zroc_slope(np.array([counts, counts[::-1, ::-1], one_point]))
    assert slopes == pytest.approx([best, 1 / best, np.nan], rel=1e-3, nan_ok=True)


def test_the_roc_passes_through_the_hit_and_false_alarm_rates():
    trials = observed(1, 5)
    study = study_of(trials, within=["level"])
    rates = trials.groupby(["stimulus", "participant"])["response"].mean().unstack(0)
    names = ["false_alarm_rate", "hit_rate"]
    assert headline(study)[names].to_numpy() == pytest.approx(rates.to_numpy())
    curve = study.table("roc").query("curve == 0")
    assert curve.loc[curve["choice"], names].iloc[0].tolist() == pytest.approx(list(rates.mean()))
    surest = trials.eval("response == 1 and confidence == 4")[trials["stimulus"] == 1].mean()
    assert curve["hit_rate"].iloc[0] == pytest.approx(surest)
