"""Which decisions are followed by more sampling."""

import numpy as np

from conflab.models.stopping.boundaries import EARLIEST_START, USUAL_START, confidence_boundary
from conflab.models.stopping.forward import Stops
from conflab.models.stopping.problem import Problem

# Decision times are searched at this many points, even in ln s, up to this scaled time.
POINTS, LATEST = 4000, 1e6


def break_even_costs(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """Decision times, and the cost of confidence below which each has a second stage."""
    first = problem.prior_time
    if abs(problem.start) >= problem.decision.height(first):  # The prior alone decides.
        ages, heights = np.array([first]), np.array([abs(problem.start)])
    else:
        ages = np.geomspace(first, LATEST / problem.decision.rate, POINTS)
        heights = problem.decision.height(ages)
    boundary = confidence_boundary(USUAL_START)
    if heights[0] > boundary.heights[0]:
        boundary = confidence_boundary(EARLIEST_START)
    return ages - first, boundary.time_of(heights) / ages


def three_interval_costs(problem: Problem) -> tuple[float, float]:
    """The costs of confidence between which only middling decision times have a second stage.

    Below the first, the fastest decisions have one too; above the second, none has. The two are
    equal if there is no such cost.
    """
    costs = break_even_costs(problem)[1]
    return float(costs[0]), float(costs.max())


def two_stage_interval(problem: Problem) -> tuple[float, float]:
    """The first and last decision time with a second stage. NaN if there is none."""
    times, costs = break_even_costs(problem)
    peak, cost = costs.argmax(), problem.confidence_cost
    if cost >= costs[peak]:
        return np.nan, np.nan
    first = np.interp(cost, costs[: peak + 1], times[: peak + 1])
    return float(first), float(np.interp(-cost, -costs[peak:], times[peak:]))


def regime(problem: Problem, decisions: Stops) -> dict[str, float | str]:
    """The regime's name, its two-stage interval, and the probabilities of the three intervals."""
    first, last = two_stage_interval(problem)
    if np.isnan(first):
        name, fast, middle = "one_stage", 0.0, 0.0
    elif last == 0:
        name, fast, middle = "two_stage", 0.0, 1.0
    else:
        name = "three_intervals" if first > 0 else "two_intervals"
        after_first, after_last = decisions.later_than(np.array([first, last]))
        fast, middle = max(1 - after_first, 0.0) * (first > 0), after_first - after_last
    times = {"two_stage_from": first, "two_stage_to": last}
    return {"regime": name, **times, "p_fast_one_stage": fast, "p_two_stage": middle}
