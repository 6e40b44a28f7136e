"""The decision times at which densities are tabulated, at several degrees of fineness."""

from typing import NamedTuple

import numpy as np


class Fineness(NamedTuple):
    # The grid's step, which for short times is in their logarithm, and its first time in knees.
    step: float
    first: float
    # The nodes of the quadratures over the start, and over the delay where there is no table.
    starts: int
    delays: int
    # The least gain in log-likelihood that is worth a step. Steps on a finer grid cost more.
    tolerance: float


# A search climbs on the first, and checks each optimum on the next. The first goes wrong mainly
# where a start can lie so close to a bound that some decisions take under a millisecond.
FINENESS = (
    Fineness(0.17, 3e-3, 4, 12, 1e-4),
    Fineness(0.12, 1e-4, 10, 20, 2e-3),
    Fineness(0.07, 2e-6, 20, 40, 2e-2),
)
# Beyond so many knees the steps grow again, so that one very late trial adds few points.
FAR = 4
# The cumulative rule looks so many points ahead.
AHEAD = 3


def knee_of(times: np.ndarray) -> float:
    """The time, in seconds, at which steps turn from equal ratios to equal differences."""
    return max(0.6 * float(np.ptp(np.quantile(times, [0.1, 0.9]))), 0.05)


def time_grid(knee: float, longest: float, fineness: Fineness) -> tuple[np.ndarray, np.ndarray]:
    """The times, and the stretch of time that each stands for."""
    last = FAR * np.arcsinh(longest / knee / FAR) + (AHEAD + 1) * fineness.step
    even = np.arange(np.log(fineness.first), last, fineness.step)
    soft = np.logaddexp(0, even)
    stretch = knee * np.cosh(soft / FAR) * np.exp(even - soft) * fineness.step
    return knee * FAR * np.sinh(soft / FAR), stretch
