from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.special import expit, ndtr

from conflab.errors import InputError
from conflab.models.stopping import boundaries, lattice
from conflab.models.stopping.forward import decision_stops
from conflab.models.stopping.joint import joint_distribution
from conflab.models.stopping.problem import Problem
from conflab.models.stopping.regimes import regime, three_interval_costs, two_stage_interval
from conflab.models.stopping.simpler import Wald, deterministic
from conflab.models.stopping.simulator import simulate
from harness import reference

PRINTED = Problem(decision_cost=0.02, confidence_cost=0.007, noise=2, prior_scale=1.8)
magnitudes = st.floats(-1, 1).map(lambda power: 10**power)
problems = st.builds(
    Problem,
    magnitudes.map(lambda m: 0.02 * m**2),
    magnitudes.map(lambda m: 0.01 * m**2),
    magnitudes,
    magnitudes,
    st.floats(-2, 2),
)


@pytest.mark.parametrize("cost", [0.007, 0.012])
def test_boundaries_match_an_independent_solver(cost):
    known, problem = reference("stopping_boundaries.tsv"), replace(PRINTED, confidence_cost=cost)
    for boundary, column in [
        (problem.decision_boundary, "uD"),
        (problem.confidence_boundary, f"uC_{cost}"),
        (problem.inner_boundary, f"u_lemma4_{cost}"),
    ]:
        np.testing.assert_allclose(boundary(known.t), known[column], atol=0.002)


@pytest.mark.parametrize("solve", [boundaries.decision_boundary, boundaries.confidence_boundary])
def test_boundaries_converge(solve):
    times = np.geomspace(0.005, 5, 200)
    finest = solve(0.005, 0.004)(times)
    errors = [
        np.abs(solve(0.005, h)(times) - finest).max() for h in (0.025, boundaries.SPACING, 0.00625)
    ]
    assert errors[0] > 3 * errors[1] > 9 * errors[2]
    assert errors[1] < 0.002


@pytest.mark.parametrize("solve", [boundaries.decision_boundary, boundaries.confidence_boundary])
def test_the_solution_for_tiny_costs_continues_the_usual_one(solve):
    deep, times = solve(boundaries.EARLIEST_START), np.geomspace(1e-4, 100, 300)
    np.testing.assert_allclose(deep(times), solve(boundaries.USUAL_START)(times), atol=0.001)
    assert (np.diff(deep.heights) < 0).all()


def test_rescaling_agrees_with_induction_at_other_parameters():
    problem = Problem(1, 0.3, 0.1, 0.7)
    times, reach = lattice.continuation_region(problem, 2 * problem.confidence_deadline)
    error = problem.confidence_boundary(times) - np.nan_to_num(reach)
    assert np.abs(error).max() < 1.6 * lattice.SPACING


@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_boundary_solved_for_another_cost_earns_less(factor):
    def earned(assumed):
        stops = decision_stops(replace(true, decision_cost=assumed))
        sd = true.posterior(stops.times, 0)[1]
        return stops.probability.sum(axis=0) @ (stops.height * sd / 2 - 0.3 * stops.times)

    true = Problem(0.3, 1, 0.5, 3, prior_mean=1)
    assert earned(0.3) > earned(0.3 * factor**0.25) > earned(0.3 * factor)


def test_regimes_match_an_independent_solver():
    decisions = decision_stops(PRINTED)
    for known in reference("stopping_regimes.tsv").fillna({"P_fast_one_stage": 0}).itertuples():
        problem = replace(PRINTED, confidence_cost=known.cbar)
        found = regime(problem, decisions)
        assert problem.confidence_deadline == pytest.approx(known.T_c, abs=1e-4)
        ends = [known.two_stage_from, known.two_stage_to]
        np.testing.assert_allclose(two_stage_interval(problem), ends, atol=0.02)
        assert found["p_two_stage"] == pytest.approx(known.P_two_stage, abs=0.003)
        assert found["p_fast_one_stage"] == pytest.approx(known.P_fast_one_stage, abs=0.003)
    assert three_interval_costs(PRINTED) == pytest.approx((0.0128, 0.0150), abs=1e-4)


@given(problems)
def test_the_two_stage_interval_is_where_the_confidence_boundary_is_outside(problem):
    problem = replace(problem, prior_mean=0)
    times = np.linspace(0, 1.1 * problem.confidence_deadline, 200)
    gap = problem.confidence_boundary(times) - problem.decision_boundary(times)
    first, last = two_stage_interval(problem)
    inside = (times >= first) & (times <= last)
    assert (inside == (gap > 0))[np.abs(gap) > 0.01].all()


@pytest.mark.parametrize("row", [0, 3, 4, 5])
def test_the_joint_distribution_matches_an_independent_simulation(row):
    known = reference("stopping_simulation.tsv").iloc[row]
    joint = joint_distribution(replace(PRINTED, decision_cost=known.c, confidence_cost=known.cbar))
    assert joint.mean(joint.confidence) == pytest.approx(known.accuracy, abs=0.002)
    assert joint.mean(joint.decision_time) == pytest.approx(known.mean_RT, rel=0.006)
    assert joint.mean(joint.confidence_time) == pytest.approx(known.mean_RT2, rel=0.012)
    assert joint.mean(joint.confidence < 0.5) == pytest.approx(known.P_conf_below_half, abs=0.001)
    assert joint.mean(joint.confidence_time > 0) == pytest.approx(known.P_two_stage, abs=0.003)


@pytest.mark.parametrize(
    "problem",
    [
        PRINTED,
        replace(PRINTED, confidence_cost=0.014),
        Problem(0.5, 0.05, 0.4, 1, prior_mean=-0.8),
        replace(PRINTED, prior_mean=5.8),  # Decides at once, and samples only for confidence.
    ],
)
def test_the_simulator_agrees_with_the_forward_equation(problem):
    joint, trials = joint_distribution(problem), simulate(problem, 60_000, np.random.default_rng(1))
    for measure in [
        lambda x: x.choice,
        lambda x: x.decision_time,
        lambda x: x.confidence,
        lambda x: x.confidence_time,
        lambda x: x.confidence < 0.5,
        lambda x: x.decision_time * x.confidence_time,
        lambda x: x.choice * x.confidence * x.confidence_time,
    ]:
        values = measure(trials)
        error = 4 * values.std() / np.sqrt(len(values)) + 1e-6
        assert values.mean() == pytest.approx(joint.mean(measure(joint)), abs=error)
    assert trials.confidence.mean() == pytest.approx(trials.correct.mean(), abs=0.004)
    assert joint.mean(joint.confidence) == pytest.approx(
        joint.mean(joint.confidence_at_decision), abs=3e-4
    )


@given(problems)
def test_the_belief_in_one_option_is_a_martingale(problem):
    stops = decision_stops(problem)
    belief = (stops.probability * ndtr(np.outer([1, -1], stops.height))).sum()
    assert belief == pytest.approx(ndtr(problem.start), abs=0.002)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"noise": 0}, "noise"),
        ({"prior_mean": np.nan}, "prior_mean"),
        ({"decision_cost": 1e-40}, "small"),
    ],
)
def test_impossible_parameters_are_refused(change, named):
    with pytest.raises(InputError, match=named):
        replace(PRINTED, **change).decision_boundary(0)


@given(magnitudes, magnitudes)
def test_walds_thresholds_are_the_best_ones(cost, size):
    wald = Wald(0.02 * cost, 0.01 * cost, 2, size)

    def best(loss, price):
        def total(a):
            return loss(a) + price * a * np.tanh(a / 2) * (2 / size) ** 2

        return minimize_scalar(total, bounds=(0, 15), options={"xatol": 1e-8}).x

    decision = best(lambda a: size * expit(-a), wald.decision_cost)
    confidence = best(lambda a: expit(a) * expit(-a), wald.confidence_cost)
    assert wald.decision_threshold == pytest.approx(decision, abs=1e-3)
    assert wald.confidence_threshold == pytest.approx(confidence, abs=1e-3)


def test_walds_outcomes_match_a_random_walk():
    wald, rng, dt = Wald(0.1, 0.01, 2, 2), np.random.default_rng(0), 0.004
    evidence, times = np.zeros(3000), np.zeros((2, 3000))
    for stage, threshold in enumerate([wald.decision_threshold, wald.confidence_threshold]):
        # Log odds are θZ/α². Watching at steps overshoots by 0.5826 of a step's SD.
        while (going := np.abs(evidence / 2) < threshold - 0.5826 * np.sqrt(2 * dt)).any():
            evidence[going] += rng.normal(2 * dt, np.sqrt(8 * dt), going.sum())
            times[stage] += dt * going
    found = wald.outcomes()
    expected = found["decision_time"], found["confidence_time"]
    assert times.mean(axis=1) == pytest.approx(expected, rel=0.07)


@pytest.mark.parametrize("prior_mean", [0, 1.5])
def test_deterministic_times_are_the_best_in_a_simulation(prior_mean):
    problem, rng = replace(PRINTED, prior_mean=prior_mean), np.random.default_rng(0)
    theta, noise = rng.normal(prior_mean, 1.8 * np.sqrt(2), 400_000), rng.normal(size=400_000)

    def outcome(t):
        mean, sd = problem.posterior(t, theta * t + np.sqrt(8 * t) * noise)
        correct, brier = mean * theta > 0, np.mean((ndtr(mean / sd) - (theta > 0)) ** 2)
        return correct.mean(), brier, np.mean(abs(theta) * correct) - 0.02 * t, -brier - 0.007 * t

    found = deterministic(problem)
    decided, rated = found["decision_time"], found["decision_time"] + found["confidence_time"]
    assert outcome(decided)[0] == pytest.approx(found["accuracy"], abs=0.002)
    assert outcome(rated)[1] == pytest.approx(found["brier_score"], abs=0.001)
    assert outcome(decided)[2] > max(outcome(decided * factor)[2] for factor in (0.8, 1.25))
    assert outcome(rated)[3] > max(outcome(rated * factor)[3] for factor in (0.8, 1.25))
