"""Numerical checks of the lemmas, the theorem and the conjecture."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.stopping import lattice
from conflab.models.stopping.forward import decision_stops
from conflab.models.stopping.problem import Problem
from conflab.models.stopping.regimes import regime, three_interval_costs
from conflab.models.stopping.simpler import gain_from_waiting
from conflab.review.claims import Judge, Verdict, claims_table
from conflab.studies.rehak.tables.problems import Settings, problems

# The kinds of claim that are judged at each printed cost of confidence.
AT_EACH_COST = ("deadline", "inner_region", "one_stage")
QUADRATURE_TOLERANCE = 1e-8
# In ln s: four of the lattice's steps.
DEADLINE_TOLERANCE = 4 * lattice.SPACING**2 / 3
LATEST_CHECKED = 1e6


def claims(printed: pd.DataFrame, model: Settings, costs: Settings, seed: int) -> pd.DataFrame:
    shown = [p for p in problems(model, costs) if p.confidence_cost in costs["printed"]]
    mean, variance = _posterior_errors(shown[0], np.random.default_rng(seed))
    induction = cache(_induction)
    judges: dict[str, Judge] = {
        "posterior_mean": partial(_posterior, mean),
        "posterior_variance": partial(_posterior, variance),
        "unbounded": partial(_unbounded, shown[0]),
        "deadline": lambda row: _deadline(row.problem, *induction(row.problem)),
        "inner_region": lambda row: _inner_region(row.problem, *induction(row.problem)),
        "one_stage": lambda row: _one_stage(row.problem, *induction(row.problem)),
        "three_intervals": partial(_three_intervals, shown),
    }
    printed = printed.assign(
        basis="theory", section=printed["where"], printed_label="Statement on the slides"
    )
    return claims_table(_at_each_cost(printed, shown), judges, carried=["where"])


def _at_each_cost(printed: pd.DataFrame, shown: list[Problem]) -> pd.DataFrame:
    """Those rows once for each `problem`, where the first of them stood."""
    own = printed[printed["kind"].isin(AT_EACH_COST)]
    copies = [
        own.assign(
            id=own["id"] + f"_{p.confidence_cost:g}",
            description=own["description"] + f", at a cost of confidence of {p.confidence_cost:g}",
            problem=p,
        )
        for p in shown
    ]
    others, first = printed.drop(own.index), own.index[0]
    return pd.concat([others.loc[:first], *copies, others.loc[first:]])


def _posterior(error: float, row: Any) -> Verdict:
    agrees = error < QUADRATURE_TOLERANCE
    note = (
        "Compared with Bayes' rule by numerical integration, at 100 times and 3 prior means. The "
        f"gap is {'within' if agrees else 'beyond'} the tolerance of {QUADRATURE_TOLERANCE:g}."
    )
    return Verdict(agrees, error, note)


def _posterior_errors(problem: Problem, rng: np.random.Generator) -> np.ndarray:
    """Bayes' rule on a grid of θ, applied to each increment of simulated paths."""
    errors, sd = [], np.sqrt(2) * problem.prior_scale
    for shift in (-sd, 0, sd):
        own = replace(problem, prior_mean=problem.prior_mean + shift)
        theta, dt = own.prior_mean + sd * np.linspace(-12, 12, 2001), own.prior_time / 5
        variance = 2 * own.noise**2 * dt
        steps = rng.normal(rng.normal(own.prior_mean, sd) * dt, np.sqrt(variance), (100, 1))
        log_density = -np.cumsum((steps - theta * dt) ** 2, axis=0) / (2 * variance)
        log_density -= (theta - own.prior_mean) ** 2 / (2 * sd**2)
        weights = np.exp(log_density - log_density.max(axis=1, keepdims=True))
        weights /= weights.sum(axis=1, keepdims=True)
        mean = weights @ theta
        spread = (weights * (theta - mean[:, None]) ** 2).sum(axis=1)
        stated_mean, stated_sd = own.posterior(dt * np.arange(1, 101), steps.cumsum())
        errors.append([abs(mean - stated_mean).max() / sd, abs(spread / stated_sd**2 - 1).max()])
    return np.max(errors, axis=0)


def _unbounded(problem: Problem, row: Any) -> Verdict:
    if abs(problem.start) >= problem.decision_boundary(0):
        return Verdict(False, 0.0, "This prior mean makes every decision immediate.")
    waits = problem.prior_time * np.geomspace(1e-60, 1, 600)
    times = problem.prior_time * np.r_[0, np.geomspace(0.01, LATEST_CHECKED, 50)]
    least = min(gain_from_waiting(problem, waits, t, 0).max() for t in times)
    note = (
        f"For an undecided observer, some wait must beat stopping at each of {len(times)} times up "
        f"to {times[-1]:,.0f}, and it {'does' if least > 0 else 'does not'}."
    )
    return Verdict(least > 0, least, note)


def _induction(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """Times, and how far in u plain backward induction samples on at each."""
    return lattice.continuation_region(
        problem, 2 * problem.confidence_deadline + problem.prior_time
    )


def _deadline(problem: Problem, times: np.ndarray, reach: np.ndarray) -> Verdict:
    deadline, first = problem.confidence_deadline, problem.prior_time
    closing = times[~np.isnan(reach)].max(initial=0)
    on_time = abs(np.log((closing + first) / (deadline + first))) < DEADLINE_TOLERANCE
    note = (
        f"Found by plain backward induction. It is {'within' if on_time else 'beyond'} four of its "
        f"steps of the stated deadline, T_c = {deadline:.3f}. "
        "Where the slides have σ_c in T_c, we read σ0."
    )
    return Verdict(on_time, closing, note)


def _inner_region(problem: Problem, times: np.ndarray, reach: np.ndarray) -> Verdict:
    deadline, first = problem.confidence_deadline, problem.prior_time
    margin = np.nan_to_num(reach + lattice.SPACING) - problem.inner_boundary(times)
    # The last few steps before the deadline belong to the check above.
    margin = margin[(times + first) * np.exp(DEADLINE_TOLERANCE) < deadline + first]
    if not len(margin):
        return Verdict(None, note="At this cost the region is empty.")
    note = (
        "The distance must be positive. Stops are found by backward induction, whose step is "
        f"{lattice.SPACING}. It is an inner bound only: at t = 0 it ends at "
        f"{problem.inner_boundary(0):.3f}, and sampling at {problem.confidence_boundary(0):.3f}."
    )
    return Verdict(margin.min() > 0, margin.min(), note)


def _one_stage(problem: Problem, times: np.ndarray, reach: np.ndarray) -> Verdict:
    decisions, deadline = decision_stops(problem), problem.confidence_deadline
    late = float(decisions.later_than(deadline))
    goes_on = np.interp(decisions.times, times, np.nan_to_num(reach), right=0) > decisions.height
    two_stage = decisions.probability[:, goes_on & (decisions.times > deadline)].sum()
    note = (
        "By the forward equation. The share must be positive, and the part of it that is followed "
        f"by more sampling must be 0; that part is {two_stage:g}."
    )
    if late == 0 and decisions.edges[-1] > 0:
        return Verdict(None, late, "P(τ > T_c) is too small for the forward equation.")
    return Verdict(late > 0 and two_stage == 0, late, note)


def _three_intervals(shown: list[Problem], row: Any) -> Verdict:
    low, high = three_interval_costs(shown[0])
    where = f"With a cost of deciding of {shown[0].decision_cost:g}"
    if high <= low:
        return Verdict(None, note=f"{where}, no cost of confidence does this.")
    middle = replace(shown[0], confidence_cost=(low + high) / 2)
    fast = float(regime(middle, decision_stops(middle))["p_fast_one_stage"])
    inside = [f"{p.confidence_cost:g}" for p in shown if low < p.confidence_cost < high]
    note = (
        f"{where}, the boundaries cross twice for costs of confidence from {low:.3g} to "
        f"{high:.3g}. That range includes {', '.join(inside) or 'none'} of the costs on the slides."
    )
    return Verdict(fast > 0, fast, note)
