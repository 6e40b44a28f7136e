"""The likelihood of a trial's two stages, from tables that hold for all costs and priors.

The tables are for θ drawn from the prior. A path's probability under one known drift differs
from that only by the ratio of posterior to prior at that drift, which depends on its end alone.
Evidence is y = u √s, measured in the direction of the choice.
"""

from collections.abc import Mapping

import numba
import numpy as np
from scipy.ndimage import map_coordinates

from conflab.models.stopping.boundaries import (
    CLOSING,
    TABLE_STEP,
    confidence_boundary,
    decision_boundary,
)
from conflab.models.stopping.forward import CELLS, LONGEST, exits, readings

Tables = Mapping[str, np.ndarray]

# The smallest scaled time that the bounds of the fitted parameters allow.
START = 1e-5
# Where a stage can begin: ln x for the decision; the logit of x / CLOSING and u over the
# boundary's height for confidence. Beyond their ends the tables no longer change.
LOG_TIMES = np.linspace(np.log(START), 3, 146)
LOGITS, POSITIONS = np.linspace(-10, 6, 33), np.linspace(0, 1, 21)
FIRST_INTERVALS, SECOND_INTERVALS, SECOND_CELLS = 300, 96, 20
# Cells for the second stage's share of a confidence time. They are finest at both ends, where
# either the second stage or the rest is brief. The first holds the trials with no second stage.
SHARES = np.r_[0, 0.001, np.sin(np.linspace(0, np.pi / 2, 13)[1:]) ** 2]


def stage_tables() -> dict[str, np.ndarray]:
    """`first`: the log density of decisions on their clock, (log times, intervals).

    `second`: the chance to have stopped by each reading, (logits, positions, readings, sides).
    """
    decision, confidence = decision_boundary(START), confidence_boundary(START)
    first = np.array(
        [exits(decision, x, 0, FIRST_INTERVALS, CELLS)[1][0] for x in LOG_TIMES.tolist()]
    )
    second = np.zeros((len(LOGITS), len(POSITIONS), SECOND_INTERVALS + 1, 2))
    for i, j in np.ndindex(second.shape[:2]):
        log_time = np.log(CLOSING) - np.logaddexp(0, -LOGITS[i])
        left = exits(confidence, log_time, float(POSITIONS[j]), SECOND_INTERVALS, SECOND_CELLS)[1]
        second[i, j, 1:] = left.cumsum(axis=1).T
    second[:, -1, 0, 0] = 1
    return {"first": np.log(first / np.diff(readings(FIRST_INTERVALS)) + 1e-30), "second": second}


def first_stage(
    tables: Tables, t: np.ndarray, prior_time: np.ndarray, cost: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The density of deciding for one given option at time t, with α = 1, and u at that time."""
    boundary, age = decision_boundary(START), prior_time + t
    began, ended = np.log(cost ** (2 / 3) * np.array([prior_time, age]))
    clock = np.interp([began, ended], boundary.log_times, boundary.clock)
    row = (began - LOG_TIMES[0]) / (LOG_TIMES[1] - LOG_TIMES[0])
    column = np.sqrt((clock[1] - clock[0]) / LONGEST) * FIRST_INTERVALS - 0.5
    log_density = map_coordinates(tables["first"], [row, column], order=1, mode="nearest")
    u = np.interp(ended, boundary.log_times, boundary.heights)
    return np.exp(log_density) * (column < FIRST_INTERVALS) / (u**2 * age), u


def drift_ratio(
    drift: np.ndarray, prior_time: np.ndarray, age: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """Posterior over prior at `drift`."""
    return np.sqrt(age / prior_time) * np.exp(
        (drift**2 * prior_time - (y - drift * age) ** 2 / age) / 2
    )


def second_stage(
    tables: Tables,
    age: np.ndarray,
    u: np.ndarray,
    cost: np.ndarray,
    drift: np.ndarray,
    prior_time: np.ndarray,
    longest: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The chance of ending in each cell of SHARES × `longest`, times the drift ratio, and u there.

    Both are (sides × cells, trials): first the side of the choice, then the other.
    """
    boundary = confidence_boundary(START)
    curve = np.array([boundary.heights, boundary.clock])
    mass, end = np.zeros((2, 2, len(SHARES) - 1, len(age)))
    _look_up(tables["second"], curve, age, u, cost, drift, prior_time, longest, mass, end)
    return mass.reshape(-1, len(age)), end.reshape(-1, len(age))


_FIRST_LOGIT, _LOGIT_STEP = np.log(START / CLOSING), LOGITS[1] - LOGITS[0]


@numba.njit(cache=True, inline="always")
def _cell(position: float, size: int) -> tuple[int, float]:
    position = min(max(position, 0.0), size - 1 - 1e-9)
    return int(position), position - int(position)


@numba.njit(cache=True)
def _on_boundary(curve: np.ndarray, x: float) -> tuple[float, float, float]:
    """The logit, height and clock of the confidence boundary at a scaled time."""
    logit = np.log(x / max(CLOSING - x, 1e-12))
    i, part = _cell((logit - _FIRST_LOGIT) / TABLE_STEP, curve.shape[1])
    height = curve[0, i] + part * (curve[0, i + 1] - curve[0, i])
    return logit, height, curve[1, i] + part * (curve[1, i + 1] - curve[1, i])


@numba.njit(cache=True, error_model="numpy")
def _look_up(
    table: np.ndarray,
    curve: np.ndarray,
    ages: np.ndarray,
    us: np.ndarray,
    costs: np.ndarray,
    drifts: np.ndarray,
    prior_times: np.ndarray,
    longest: np.ndarray,
    mass: np.ndarray,
    end: np.ndarray,
) -> None:
    for n in range(len(ages)):
        age, cost, v, prior_time = ages[n], costs[n], drifts[n], prior_times[n]
        logit, height, began = _on_boundary(curve, cost * age)
        i, di = _cell((logit - LOGITS[0]) / _LOGIT_STEP, table.shape[0])
        j, dj = _cell(us[n] / height * (table.shape[1] - 1), table.shape[1])
        one_stage, upper, lower = us[n] >= height, 0.0, 0.0
        for k in range(mass.shape[1]):
            later = ages[n] + longest[n] * SHARES[k + 1]
            _, next_height, clock = _on_boundary(curve, cost * later)
            root = np.sqrt(max(clock - began, 0.0) / LONGEST)
            m, dm = _cell(root * (table.shape[2] - 1), table.shape[2])
            next_upper = next_lower = 0.0
            for corner in range(8):
                a, b, c = corner // 4, corner // 2 % 2, corner % 2
                weight = (di if a else 1 - di) * (dj if b else 1 - dj) * (dm if c else 1 - dm)
                next_upper += weight * table[i + a, j + b, m + c, 0]
                next_lower += weight * table[i + a, j + b, m + c, 1]
            s, u = (age + later) / 2, (height + next_height) / 2
            if k == 0:
                s, u = age, max(height, us[n])
            # The drift ratio, with its part that changes with the side kept apart.
            ratio = np.sqrt(s / prior_time) * np.exp((v * v * (prior_time - s) - u * u) / 2)
            lean = np.exp(v * u * np.sqrt(s))
            mass[0, k, n] = (next_upper - upper) * ratio * lean
            mass[1, k, n] = (next_lower - lower) * ratio / lean
            end[0, k, n], end[1, k, n] = u, -u
            age, height, upper, lower = later, next_height, next_upper, next_lower
            if one_stage:
                break
