"""The likelihood of a trial's two stages, from tables that hold for all costs and priors.

The tables are for θ drawn from the prior. A path's probability under one known drift differs
from that only by the ratio of posterior to prior at that drift, which depends on its end alone.
Evidence is y = u √s, measured in the direction of the choice.
"""

from functools import cache

import numpy as np

from conflab.models.family import Lookups
from conflab.models.stopping.boundaries import (
    CLOSING,
    TABLE_STEP,
    confidence_boundary,
    decision_boundary,
)
from conflab.models.stopping.densities_kernel import look_up_decisions, look_up_endings
from conflab.models.stopping.forward import CELLS, LONGEST, exits, readings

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


def stage_lookups() -> dict[str, np.ndarray]:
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
    lookups: Lookups, prior_time: np.ndarray, age: np.ndarray, cost: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The density of deciding for one given option at `age`, with α = 1, and u at that time."""
    log_density, u = found = np.empty((2, len(age)))
    log_times = np.log(cost) * (2 / 3) + np.log([prior_time, age])
    look_up_decisions(lookups["first"], *_layout(True), LONGEST, log_times, found)
    return np.exp(log_density) / (u**2 * age), u


def drift_ratio(
    drift: np.ndarray, prior_time: np.ndarray, age: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """Posterior over prior at `drift`."""
    return np.sqrt(age / prior_time) * np.exp(
        (drift**2 * prior_time - (y - drift * age) ** 2 / age) / 2
    )


def second_stage(
    lookups: Lookups,
    drift: np.ndarray,
    prior_time: np.ndarray,
    age: np.ndarray,
    u: np.ndarray,
    cost: np.ndarray,
    longest: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The chance of ending in each cell of SHARES × `longest`, times the drift ratio, and u there.

    Both are (sides × cells, trials): first the side of the choice, then the other.
    """
    mass, end = found = np.zeros((2, 2, len(SHARES) - 1, len(age)))
    trials = np.array([drift, prior_time, age, u, cost, longest])
    look_up_endings(lookups["second"], *_layout(False), LONGEST, CLOSING, SHARES, trials, found)
    return mass.reshape(-1, len(age)), end.reshape(-1, len(age))


@cache
def _layout(decision: bool) -> tuple[np.ndarray, tuple[float, ...]]:
    """A boundary's heights and clock. Then the first node and step of those, and of its table."""
    boundary = (decision_boundary if decision else confidence_boundary)(START)
    first, rows = (np.log(START), LOG_TIMES) if decision else (np.log(START / CLOSING), LOGITS)
    return np.array([boundary.heights, boundary.clock]), (
        first,
        TABLE_STEP,
        rows[0],
        rows[1] - rows[0],
    )
