import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, optimize, stats

from conflab.errors import InputError
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import MODELS, build, outcome_probabilities
from conflab.models.dual_decision.responses import Traits, variance_from_cv
from conflab.models.dual_decision.task import Staircase, draw_strengths, run_session
from harness import reference

VALUES = {
    "sensory_noise": 0.8,
    "confidence_bias": 1.7,
    "confidence_variance": 0.6,
    "criterion_shift": 0.4,
    "lapse": 0.07,
}
LEVELS = [0.2, 0.6, 1, 1.4, 1.8]


def session(traits, trials=400, levels=LEVELS, seed=0, staircase=None):
    rng = np.random.default_rng(seed)
    return run_session(traits, draw_strengths(levels, trials, rng), rng, staircase)


def fit(trials, search=(0, 1), **options):
    fitter = Fitter(build(list(MODELS), **options), MaximumLikelihood(*search))
    return pd.DataFrame(fitter.fit(trials, 0)).set_index("model")


@pytest.mark.parametrize("case", list(reference("dual_probabilities.tsv").itertuples()))
def test_the_likelihood_of_each_outcome_matches_the_reference(case):
    model = build([case.model])[case.model]
    values = model.values_from(
        {
            "sensory_noise": 3,
            "confidence_bias": case.m,
            "confidence_variance": variance_from_cv(case.cv),
        }
    )
    for outcome in ("cc", "ce", "ec", "ee"):
        trial = {"strength_1": [3 * case.a1], "strength_2": [3 * case.a2]}
        trial |= {"correct_1": [outcome[0] == "c"], "correct_2": [outcome[1] == "c"]}
        chance = np.exp(model.log_likelihood(trial)(values))
        assert chance == pytest.approx(getattr(case, f"P_{outcome}"), abs=1e-6)


@pytest.mark.parametrize("a1, a2", [(0, 0), (0, 1), (4.9, 0), (5.1, 0.3), (1, 8), (1, 1)])
@pytest.mark.parametrize("m, cv", [(0.4, 0), (2, 1), (10, 5)])
def test_probabilities_match_direct_integration_at_the_extremes(a1, a2, m, cv):
    variance, z = np.log(1 + cv**2), np.linspace(-8, 8, 401)
    ratios, weights = m * np.exp(z * np.sqrt(variance) - variance / 2), stats.norm.pdf(z) * 0.04
    chances = outcome_probabilities(Traits(1, m, variance), a1, a2)[..., 0]
    for correct, sign in ((1, 1), (0, -1)):
        x = np.geomspace(1e-9, 14, 801)
        right = stats.norm.cdf(sign * a2 + x[:, None] / ratios) @ weights
        expected = integrate.simpson(x * stats.norm.pdf(x - sign * a1) * right, x=np.log(x))
        assert chances[correct, correct] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("lapse", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_the_simulator_agrees_with_the_likelihood(name, lapse):
    model, n = build([name], lapse)[name], 200_000
    values = model.values_from(VALUES)
    trials = {"strength_1": np.full(n, 0.5), "strength_2": np.full(n, 0.9)}
    drawn = model.simulate(values, trials, np.random.default_rng(1))
    counts = np.bincount(2 * drawn["correct_1"] + drawn["correct_2"])
    expected = outcome_probabilities(model.traits(values), 0.5, 0.9).ravel()
    assert stats.chisquare(counts, n * expected, sum_check=False).pvalue > 0.001


@pytest.mark.parametrize("lapse", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_the_gradient_matches_differences(name, lapse):
    model = build([name], lapse)[name]
    trials = session(Traits(1, 2, 0.5), levels=[0, 0.5, 1.5, 4.5])
    values = model.values_from(VALUES)
    differences = optimize.approx_fprime(values, model.log_likelihood(trials), 1e-7)
    assert model.log_likelihood_and_gradient(trials)(values)[1] == pytest.approx(
        differences, abs=0.01
    )


strengths = st.sampled_from([0, 1e-300, 40, 1e6]) | st.floats(0, 10)


@given(strengths, strengths, st.floats(0.02, 50), st.floats(0, 3.25))
def test_probabilities_sum_to_one_and_give_the_first_accuracy(a1, a2, m, variance):
    chances = outcome_probabilities(Traits(1, m, variance), a1, a2)
    assert chances.min() >= 0
    assert chances.sum() == pytest.approx(1, abs=1e-7)
    assert chances[1].sum() == pytest.approx(stats.norm.cdf(a1), abs=1e-7)


@pytest.mark.parametrize("name", MODELS)
def test_impossible_responses_to_extreme_stimuli_stay_finite(name):
    grid = np.meshgrid([0, 1, 40, 1e9], [0, 1, 40, 1e9], [0, 1], [0, 1])
    columns = ("strength_1", "strength_2", "correct_1", "correct_2")
    model = build([name])[name]
    evaluate = model.log_likelihood_and_gradient(
        dict(zip(columns, map(np.ravel, grid), strict=True))
    )
    for values in (model.values_from(VALUES), *np.array([p.bounds for p in model.parameters]).T):
        assert np.isfinite(np.append(*evaluate(values))).all()


def test_a_long_session_recovers_every_parameter():
    trials = session(Traits(0.5, 2, 0.7, lapse=0.04), 300_000, [0.1, 0.4, 0.8, 3])
    found = fit(trials, lapse=True).loc["bias_noise"]
    names = ["sensory_noise", "confidence_bias", "confidence_variance", "lapse"]
    assert list(found[names]) == pytest.approx([0.5, 2, 0.7, 0.04], rel=0.15)


@pytest.mark.parametrize("seed", range(6))
def test_one_start_finds_what_many_do(seed):
    trials = session(Traits(1, [0.6, 2][seed % 2], seed / 4), 150, seed=seed)
    shortfall = fit(trials, (5, 3))["log_likelihood"] - fit(trials, (0, 0))["log_likelihood"]
    assert shortfall.max() < 0.01


@pytest.mark.parametrize("unit", [1e-4, 1e5])
def test_the_unit_of_strength_changes_only_the_sensory_noise(unit):
    trials = session(Traits(1, 2))
    scaled = fit(trials | {name: trials[name] * unit for name in ("strength_1", "strength_2")})
    assert list(scaled["aic"]) == pytest.approx(list(fit(trials)["aic"]), abs=1e-3)


def test_a_participant_without_errors_is_not_fitted():
    assert fit(session(Traits(1e-3)))["failure"].str.contains("error").all()


def test_a_misspelt_model_is_refused():
    with pytest.raises(InputError, match="Did you mean 'bias_noise'"):
        build(["bias+noise"])


@pytest.mark.parametrize("down", [2, 3])
def test_a_staircase_settles_where_theory_says(down):
    trials = session(Traits(2), 20_000, [1], staircase=Staircase(1, 1.1, down))
    assert trials["correct_1"].mean() == pytest.approx(0.5 ** (1 / down), abs=0.01)
    steps = trials["strength_1"][1:] / trials["strength_1"][:-1]
    assert (steps[trials["correct_1"][:-1] == 1] <= 1).all()


def test_constant_stimuli_show_every_pair_equally_often():
    trials = pd.DataFrame(session(Traits(1), 900))
    assert list(trials.value_counts(["strength_1", "strength_2"])) == [36] * 25
