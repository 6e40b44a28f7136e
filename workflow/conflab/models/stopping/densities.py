"""The densities of a trial's two stages, with their slopes, from tables that hold for all costs.

Evidence is y = u √s, measured in the direction of the choice. A path's probability under one
distribution of drifts differs from that under another by a factor that depends on the path's end
alone. So the optimal boundaries are tabulated for θ drawn from the prior, and weighted afterwards.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from conflab.models.family import Lookups
from conflab.models.stopping.boundaries import (
    CLOSING,
    TABLE_STEP,
    confidence_boundary,
    decision_boundary,
)
from conflab.models.stopping.densities_kernel import (
    HUGE,
    look_up_boundary,
    look_up_decisions,
    sum_endings,
)
from conflab.models.stopping.forward import CELLS, LONGEST, exits, readings

# Quantities on each trial by name, and the slopes of each trial's density by those names.
Setup = Mapping[str, np.ndarray]
Slopes = dict[str, np.ndarray]

# The smallest scaled time that is tabulated.
START = 1e-5
# Where a stage can begin: ln x for the decision; the logit of x / CLOSING and u over the
# boundary's height for confidence. Beyond their ends the tables no longer change.
LOG_TIMES = np.linspace(np.log(START), 3, 146)
LOGITS, POSITIONS = np.linspace(-10, 6, 33), np.linspace(0, 1, 21)
FIRST_INTERVALS, SECOND_INTERVALS, SECOND_CELLS = 300, 192, 20
# Before this reading of the clock, the forward equation's tail is not to be trusted.
EARLIEST_SOLVED = 0.05
# Without confidence times, `longest` is this many seconds, which few second stages outlast.
UNTIMED_SECONDS = 10.0
# The rows that `sum_endings` takes. The density is its own slope by the first.
INPUTS = (
    *("log_weight", "row", "position", "centre", "time", "age", "drift", "drift_variance"),
    *("low", "high", "rating_noise", "lateness", "rating_delay_spread", "longest"),
)


class Cells(NamedTuple):
    """Cells for the second stage's length. Their edges are shares of each trial's `longest`."""

    shares: np.ndarray
    # Whether `longest` is the confidence time, so that the rating's delay fills the rest of it.
    timed: bool


def cells_of(timed: bool, count: int) -> Cells:
    """The likelihood's error falls with the square of `count`. A brief first cell is added for the
    trials that have no second stage.
    """
    if timed:  # Finest at both ends, where either the second stage or the rest is brief.
        later = np.sin(np.linspace(0, np.pi / 2, count + 1)[1:]) ** 2
    else:
        later = np.expm1(4.5 * np.linspace(0, 1, count + 1)[1:]) / np.expm1(4.5)
    return Cells(np.r_[0, later[0] / 20, later], timed)


def stage_lookups() -> dict[str, np.ndarray]:
    """`first`: see `_decision_row`, (log times, intervals).

    `second`: the chance to have stopped by each reading, (logits, positions, readings, sides).
    """
    confidence = confidence_boundary(START)
    second = np.zeros((len(LOGITS), len(POSITIONS), SECOND_INTERVALS + 1, 2))
    for i, j in np.ndindex(second.shape[:2]):
        log_time = np.log(CLOSING) - np.logaddexp(0, -LOGITS[i])
        left = exits(confidence, log_time, float(POSITIONS[j]), SECOND_INTERVALS, SECOND_CELLS)[1]
        second[i, j, 1:] = left.cumsum(axis=1).T
    second[:, -1, 0, 0] = 1
    return {"first": np.array([_decision_row(x) for x in LOG_TIMES.tolist()]), "second": second}


def _decision_row(log_time: float) -> np.ndarray:
    """The log density of decisions on their clock, less that of reaching one flat boundary.

    That leaves a smooth curve, which begins at half the repulsion. The earliest decisions are too
    rare for the forward equation, yet a strong drift makes them common, so the curve is drawn to
    that limit.
    """
    boundary, edges = decision_boundary(START), readings(FIRST_INTERVALS)
    clock = (edges[1:] + edges[:-1]) / 2
    solved = clock > EARLIEST_SOLVED
    mass = exits(boundary, log_time, 0, FIRST_INTERVALS, CELLS)[1][0]
    flat = np.diff(2 * ndtr(-1 / np.sqrt(edges[1:])), prepend=0)
    limit = np.interp(log_time, boundary.log_times, boundary.repulsion) / 2
    ratio = np.log(mass[solved] / flat[solved] + 1e-30)
    return np.interp(clock, np.r_[0, clock[solved]], np.r_[limit, ratio])


class FirstStage(NamedTuple):
    """Each decision's log density without any drift, and its y.

    Their slopes are by the prior's worth in time, the sampling time and the log cost: (3, trials).
    """

    log_weight: np.ndarray
    y: np.ndarray
    log_weight_slopes: np.ndarray
    y_slopes: np.ndarray


def first_stage(
    lookups: Lookups, prior_time: np.ndarray, time: np.ndarray, cost: np.ndarray
) -> FirstStage:
    """Deciding for one given option after sampling for `time`, with α = 1."""
    ages = np.array([prior_time, prior_time + time])
    log_times = np.log(cost) * (2 / 3) + np.log(ages)
    (_, u), clock, (_, u_slope), clock_slope = on_boundary(True, log_times)
    reading = np.maximum(clock[1] - clock[0], 1e-6)
    root = np.sqrt(reading / LONGEST)
    row_step = LOG_TIMES[1] - LOG_TIMES[0]
    places = np.array([(log_times[0] - LOG_TIMES[0]) / row_step, root * FIRST_INTERVALS - 0.5])
    ratio, by_row, by_column = found = np.empty((3, len(time)))
    look_up_decisions(lookups["first"], places, found)
    on_clock = ratio - (1 / reading + np.log(2 * np.pi * reading**3)) / 2
    # The clock runs at 1 / (u² s), and the prior's drifts weigh a path by √(s₀ / s) exp(u² / 2).
    log_weight = on_clock - np.log(u * u * np.sqrt(ages[0] * ages[1])) - u * u / 2
    log_weight[root >= 1] = -1e3
    by_clock = by_column * (FIRST_INTERVALS / 2 / LONGEST) / root + (0.5 / reading - 1.5) / reading
    by_start = by_row / row_step - by_clock * clock_slope[0]
    by_end = by_clock * clock_slope[1] - (2 / u + u) * u_slope
    by_time, root_age = (by_end - 0.5) / ages[1], np.sqrt(ages[1])
    y_by_time = (u_slope + u / 2) / root_age
    return FirstStage(
        log_weight,
        u * root_age,
        np.array([(by_start - 0.5) / ages[0] + by_time, by_time, (by_start + by_end) * (2 / 3)]),
        np.array([y_by_time, y_by_time, u_slope * root_age * (2 / 3)]),
    )


def with_drift(setup: Setup) -> tuple[np.ndarray, Slopes]:
    """Each decision's density under its trial's normal drifts, and the slopes of its logarithm."""
    v, variance, t, y = (setup[name] for name in ("drift", "drift_variance", "time", "y"))
    shrink = 1 / (1 + variance * t)
    likely, surprise = (v + variance * y) * shrink, (y - v * t) * shrink
    exponent = setup["log_weight"] + (y * (2 * v + variance * y) - v * v * t) * shrink / 2
    return np.sqrt(shrink) * np.exp(np.clip(exponent, -HUGE, HUGE)), {
        "log_weight": np.ones(len(y)),
        "y": likely,
        "time": -(likely**2 + variance * shrink) / 2,
        "drift": surprise,
        "drift_variance": (surprise**2 - t * shrink) / 2,
    }


def on_boundary(decision: bool, places: np.ndarray) -> np.ndarray:
    """A boundary's height and clock, and their slopes, stacked on a new first axis.

    `places` are ln x for the decision, and the logit of x / CLOSING for confidence.
    """
    nodes = (places.ravel() - np.log(START if decision else START / CLOSING)) / TABLE_STEP
    found = np.empty((4, places.size))
    look_up_boundary(_curve(decision), nodes, found)
    found[2:] *= 1 / TABLE_STEP
    return found.reshape(4, *places.shape)


def between_boundaries(
    table: np.ndarray, cells: Cells, setup: Setup, edges: np.ndarray, under_prior: bool
) -> tuple[Slopes, np.ndarray]:
    """The slopes of each trial's density by INPUTS and by `edges`, for a stage with two boundaries.

    `table` is the chance to have stopped, (rows, positions, readings, sides), with θ from the prior
    or else without drift. `edges` is its reading and the half width in y: (2, edges, trials).
    """
    trials = np.array([setup[name] for name in INPUTS])
    by_trial, by_edge = np.zeros(trials.shape), np.zeros(edges.shape)
    log_rests = np.log(np.maximum(1 - cells.shares, 1e-30))
    sum_endings(
        table,
        cells.shares,
        log_rests,
        cells.timed,
        float(under_prior),
        trials,
        edges,
        by_trial,
        by_edge,
    )
    return dict(zip((*INPUTS[:-1], "stopped"), by_trial, strict=True)), by_edge


@cache
def _curve(decision: bool) -> np.ndarray:
    boundary = (decision_boundary if decision else confidence_boundary)(START)
    return np.column_stack([boundary.heights, boundary.clock])
