"""The likelihood of choice and a rating."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import betainc, softmax

from conflab.fitting.search import Search
from conflab.models.alternatives import ordinal, ordinal_conditions
from conflab.models.alternatives.ordinal_report.noiseless import HEURISTICS
from conflab.models.alternatives.rules import RULES
from conflab.studies.lima2020.design import draw_targets, stimulus_columns

FOUR = ["max", "difference", "entropy", "ratio"]
EVERY = [
    *(rule + noise for rule in FOUR for noise in ("", "_sensory_only", "_dirichlet_only")),
    *HEURISTICS,
]
TRIALS = stimulus_columns(np.array([3, 5, 7]), np.array([[-20.0, 40], [10, -5], [-8, 25]]))
SIMULATED = 50_000


def build(name, readout, responses="joint"):
    return ordinal.build([name], readout, cloud_sd=64, ratings=4, responses=responses)[name]


def values_of(model, sigma=17, alpha=12):
    low, high = model.source.knots[[0, -1]]
    criteria = {f"criterion{j}": low + s * (high - low) for j, s in enumerate([0.15, 0.4, 0.6], 1)}
    return model.values_from(criteria | {"sensory_noise": sigma, "precision": alpha, "lapse": 0.03})


def assert_agrees_with_simulation(model, values, trials, slack):
    for trial, predicted in enumerate(model.probabilities(values, trials)):
        repeated = {name: np.repeat(column[trial], SIMULATED) for name, column in trials.items()}
        drawn = model.simulate(values, repeated, np.random.default_rng(trial))
        shares = (
            np.bincount(4 * drawn["choice"] + drawn["confidence"] - 5, minlength=12) / SIMULATED
        )
        error = np.sqrt(predicted * (1 - predicted) / SIMULATED).ravel()
        assert np.all(np.abs(shares - predicted.ravel()) <= 4.5 * error + slack)


def assert_gradient_is_the_slope(model, values, trials):
    trials = {name: np.repeat(column, 20) for name, column in trials.items()}
    trials |= model.simulate(values, trials, np.random.default_rng(0))
    values = np.r_[values[2::-1], values[3:]]  # The criteria may come in any order.
    slopes = approx_fprime(values, model.log_likelihood(trials), 1e-6 * values)
    _, gradient = model.log_likelihood_and_gradient(trials)(values)
    np.testing.assert_allclose(gradient * values, slopes * values, rtol=2e-3, atol=5e-3)


@pytest.mark.parametrize("name", EVERY)
def test_every_model_agrees_with_plain_simulation_and_has_its_gradient(name, readout):
    model = build(name, readout)
    on_a_grid = name in HEURISTICS or name.endswith("sensory_only")
    assert_agrees_with_simulation(model, values_of(model), TRIALS, slack=0.002 * on_a_grid)
    assert_gradient_is_the_slope(model, values_of(model), TRIALS)


@pytest.mark.parametrize("rule", ["difference", "entropy"])
def test_ratings_combine_with_either_task(tabulated, rule):
    design, tables, options = tabulated
    model = ordinal_conditions.build([rule], tables, ratings=4, **options)[rule]
    values = values_of(model, sigma=np.mean(model.task.sensory_noise.plausible))
    assert_agrees_with_simulation(model, values, design, slack=0.006)
    assert_gradient_is_the_slope(model, values, design)


def test_without_sensory_noise_max_is_a_beta_tail(readout):
    model, criteria = build("max_dirichlet_only", readout), np.array([0.55, 0.7, 0.9])
    found = model.probabilities(np.r_[criteria, 25, 0], TRIALS)[0]
    p = softmax(-((np.array([-96, -59, 96]) + 20) ** 2) / (2 * 64**2))[:, None]
    above = betainc(25 * (1 - p), 25 * p, 1 - criteria)
    np.testing.assert_allclose(np.cumsum(found[:, :0:-1], axis=1)[:, ::-1], above, atol=2e-5)


@pytest.mark.parametrize("sigma", [0.5, 17, 60])
def test_a_trial_is_the_same_alone_and_turned_mirrored_or_renumbered_among_others(readout, sigma):
    rng, model = np.random.default_rng(0), build("difference", readout)
    values, configurations = values_of(model, sigma), np.repeat(np.arange(1, 9), 12)
    trials = stimulus_columns(configurations, rng.normal(0, 60, (96, 2)))
    turned, order = dict(trials), [2, 0, 1]
    for new, old in [
        ("target", "target"),
        *((f"centre{i + 1}", f"centre{j + 1}") for i, j in enumerate(order)),
    ]:
        x, y = trials[f"{old}_x"], trials[f"{old}_y"]
        turned |= {f"{new}_x": 0.6 * x + 0.8 * y + 5, f"{new}_y": 0.8 * x - 0.6 * y}
    together = model.probabilities(values, turned)
    for trial in range(0, 96, 5):
        (alone,) = model.probabilities(values, {key: own[[trial]] for key, own in trials.items()})
        np.testing.assert_allclose(together[trial], alone[order], atol=1e-4)


@pytest.mark.parametrize("name", ["max_sensory_only", "entropy_sensory_only"])
def test_without_readout_noise_the_starts_do_as_well_as_many_random_ones(name, readout):
    """The trials come from a noisy readout, so the model misfits them and has many peaks."""
    rng, model, source = (
        np.random.default_rng(1),
        build(name, readout),
        build("difference", readout),
    )
    configurations = np.repeat([1, 3], 150)
    trials = stimulus_columns(configurations, draw_targets("line", configurations, rng))
    trials |= source.simulate(values_of(source), trials, rng)
    search = Search(model, trials)
    randoms = [search.scale.values(place) for place in rng.random((40, 5))]
    ours, theirs = (
        [search.climb(s).log_likelihood for s in own] for own in (model.starts(trials), randoms)
    )
    assert max(ours) > max(theirs) - 0.05 and np.median(theirs) < max(theirs) - 1


@pytest.mark.parametrize("noises", ["", "_sensory_only", "_dirichlet_only"])
def test_fits_to_one_response_use_the_margins_of_the_joint_distribution(readout, noises):
    joint = build("ratio" + noises, readout)
    values, responses = (
        values_of(joint),
        {"choice": np.array([1, 3, 2]), "confidence": np.array([4, 1, 2])},
    )
    slack = 0.01 if noises == "_sensory_only" else 1e-4  # Regions on a grid are less exact.
    p, each = joint.probabilities(values, TRIALS), np.arange(3)
    confidence = build("ratio" + noises, readout, "confidence").log_likelihood(TRIALS | responses)(
        values
    )
    choice = build("any_rule" + noises, readout, "choice").log_likelihood(TRIALS | responses)(
        values[3:]
    )
    assert confidence == pytest.approx(
        np.log(p.sum(axis=1)[each, responses["confidence"] - 1]).sum(), abs=slack
    )
    assert choice == pytest.approx(
        np.log(p.sum(axis=2)[each, responses["choice"] - 1]).sum(), abs=slack
    )


@pytest.mark.parametrize("name", ["average_residual", "contrast"])
def test_with_three_alternatives_and_free_criteria_two_rules_are_max(name, readout):
    """The same random numbers give the same responses, and so do the likelihoods."""
    largest, other = build("max", readout), build(name, readout)
    offset, slope = RULES[name].line_at(3)
    values = values_of(largest)
    moved = np.r_[offset + slope * values[:3], values[3:]]
    trials = {key: np.repeat(column, 200) for key, column in TRIALS.items()}
    first, second = (
        m.simulate(v, trials, np.random.default_rng(0))
        for m, v in ((largest, values), (other, moved))
    )
    np.testing.assert_equal(first, second)
    assert other.log_likelihood(trials | first)(moved) == pytest.approx(
        largest.log_likelihood(trials | first)(values)
    )


def test_the_heuristics_are_the_distances_that_the_docs_name():
    centres, x = np.array([[0.0, 0], [4, 0], [0, 10]]), np.array([0.6, 0.8])
    squared = np.sum((x - centres) ** 2, axis=1)
    found = {name: field(squared[None], centres, 1)[0] for name, field in HEURISTICS.items()}
    assert -np.log(found["nearest_distance"]) == pytest.approx(1)
    assert 2 * np.arctanh(found["distance_difference"]) == pytest.approx(np.hypot(3.4, 0.8) - 1)
    assert np.arctanh(found["boundary_distance"]) == pytest.approx(1.4)
