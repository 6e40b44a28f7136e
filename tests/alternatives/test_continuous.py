"""The trial-level likelihood of choice and continuous confidence."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import approx_fprime
from scipy.special import roots_legendre

from conflab.errors import InputError
from conflab.fitting.search import Scale
from conflab.models.alternatives import continuous
from conflab.models.alternatives.conditions import MAX_CONDITIONS
from conflab.models.alternatives.equivalence import related_rules
from conflab.models.alternatives.rules import RULES
from conflab.models.alternatives.size_task import posterior_of_largest
from conflab.models.base import CannotFit

SIMULATED = 40_000


def repeated(design, condition, count):
    return {name: np.repeat(column[condition], count) for name, column in design.items()}


def model_of(tabulated, rule):
    _, tables, options = tabulated
    return continuous.build([rule], tables, **options)[rule]


def values_of(model, noisy, precision):
    sigma = model.task.sensory_noise.plausible[1] * (1.2 if noisy else 0.35)
    return np.array([sigma, precision, 0.15, 0.7, 0.1, 0.05, 0.4])[: len(model.parameters)]


@pytest.mark.parametrize(("noisy", "precision"), [(False, 300), (True, 6)])
@pytest.mark.parametrize("rule", RULES)
def test_the_distribution_agrees_with_plain_simulation(tabulated, rule, noisy, precision):
    design, model, rng = tabulated[0], model_of(tabulated, rule), np.random.default_rng(1)
    values, levels = values_of(model, noisy, precision), np.r_[-np.inf, np.linspace(0, 0.999, 9)]
    for condition, predicted in enumerate(model.exceedance(values, levels)):
        drawn = model.simulate(values, repeated(design, condition, SIMULATED), rng)
        chosen, above = drawn["choice"] == np.c_[1:4], drawn["confidence"][:, None] > levels
        shares = chosen.astype(float) @ above / SIMULATED
        error = np.sqrt(np.clip(predicted * (1 - predicted), 1e-4, 1) / SIMULATED)
        sobol = 0.002 * (condition > 1)  # Four or more alternatives.
        assert np.all(np.abs(shares - predicted) < 4.5 * error + sobol)


@pytest.mark.parametrize("rule", ["difference", "weighted_residual"])
def test_the_likelihood_integrates_to_that_distribution(tabulated, rule):
    design, model = tabulated[0], model_of(tabulated, rule)
    values, (nodes, weights) = values_of(model, True, 20), roots_legendre(24)
    for condition, by_choice in enumerate(model.exceedance(values, np.array([-np.inf, 0, 0.6, 1]))):
        for choice, (total, over_zero, over_middle, top) in enumerate(
            by_choice[: condition + 2], 1
        ):
            trial = repeated(design, condition, 1) | {"choice": np.array([choice])}
            bottom, ceiling, *densities = (
                np.exp(model.log_likelihood(trial | {"confidence": np.array([report])})(values))
                for report in (0, 1, *(0.3 + 0.3 * nodes))
            )
            expected = (total - over_zero, top, over_zero - over_middle)
            assert (bottom, ceiling, 0.3 * weights @ densities) == pytest.approx(expected, abs=1e-6)


@given(st.integers(0, 9999))
def test_the_gradient_is_the_likelihoods_slope(tabulated, seed):
    rng, model = np.random.default_rng(seed), model_of(tabulated, "weighted_residual")
    trials, values = (
        {k: np.repeat(v, 15) for k, v in tabulated[0].items()},
        Scale(model).values(rng.random(7)),
    )
    trials |= model.simulate(values, trials, rng)
    slopes = approx_fprime(values, model.log_likelihood(trials), 1e-7 * values + 1e-9)
    _, gradient = model.log_likelihood_and_gradient(trials)(values)
    np.testing.assert_allclose(gradient * values, slopes * values, rtol=1e-3, atol=1e-3)


@given(st.lists(st.floats(-6, 6), min_size=2, max_size=5))
def test_the_posterior_is_the_chance_of_being_largest(measurements):
    x, count = np.array(measurements), len(measurements)
    first = stats.multivariate_normal(x[1:] - x[0], 1 + np.eye(count - 1), seed=0).cdf(
        np.zeros(count - 1)
    )
    assert posterior_of_largest(x[None])[0, 0] == pytest.approx(first, abs=1e-4)


def test_the_rules_follow_the_papers_equations():
    q = np.array([0.3, 0.6, 0.1])
    expected = {
        "max": 0.6,
        "difference": 0.3,
        "average_residual": 0.6 - (0.3 + 0.1) / 2,
        "contrast": (0.6 - 0.3) + (0.6 - 0.1),
        "entropy": 1 - stats.entropy(q, base=3),
        "ratio": 0.5,
        "weighted_residual": 0.75 * (2 * 0.6 - 1) + 0.25 * 0.4,
    }
    assert {name: rule.confidence(q, 0.25) for name, rule in RULES.items()} == pytest.approx(
        expected
    )


def test_rules_are_one_model_only_in_the_designs_where_they_should_be():
    rng = np.random.default_rng(0)
    two, three = rng.dirichlet([2, 2], 500), rng.dirichlet([2, 2, 2], 500)
    with_dud = np.column_stack([rng.dirichlet([2, 2], 500), np.zeros(500)])

    def equal_to_max(*readouts):
        found = related_rules(RULES, list(readouts))
        return {
            other for name, relation, other, _ in found if (name, relation) == ("max", "equals")
        }

    assert equal_to_max(two) == {"difference", "average_residual", "contrast"}
    assert equal_to_max(three) == {"average_residual", "contrast"}
    assert equal_to_max(two, with_dud) == {"difference"}
    assert equal_to_max(two, three) == set()


@pytest.mark.parametrize(
    ("choice", "report", "reason"), [(3, 0.5, "choice"), (1, np.nan, "confidence")]
)
def test_an_impossible_response_is_a_reason_not_to_fit(tabulated, choice, report, reason):
    trial = repeated(tabulated[0], 0, 1) | {
        "choice": np.array([choice]),
        "confidence": np.array([report]),
    }
    with pytest.raises(CannotFit, match=reason):
        model_of(tabulated, "max").log_likelihood(trial)


def test_too_many_distinct_stimuli_are_refused():
    areas = np.linspace(0.5, 0.9, MAX_CONDITIONS + 1)
    trials = {"alternatives": np.full(len(areas), 2), "rival_area": areas, "dud_area": 0 * areas}
    with pytest.raises(InputError, match="Round the stimulus values"):
        continuous.tabulate(trials, ["max"])


def test_the_information_sums_the_outer_products_of_single_trials_gradients(tabulated):
    model = model_of(tabulated, "weighted_residual")
    trials, values = {k: np.tile(v, 8) for k, v in tabulated[0].items()}, values_of(model, True, 6)
    trials |= model.simulate(values, trials, np.random.default_rng(0))
    singles = (repeated(trials, trial, 1) for trial in range(len(trials["choice"])))
    scores = np.array([model.scoring(single)(values)[1] for single in singles])
    np.testing.assert_allclose(model.scoring(trials)(values)[2], scores.T @ scores, atol=1e-7)
