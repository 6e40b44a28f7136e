"""The confidence problem by plain backward induction, as a check on the lemmas.

It knows only the loss and the beliefs: neither the generator nor the deadline that follows from it.
"""

import numpy as np
from scipy.special import ndtr

from conflab.models.stopping.problem import Problem

# The step in u. Steps in ln s last a third of its square.
SPACING = 0.04


def continuation_region(problem: Problem, longest: float) -> tuple[np.ndarray, np.ndarray]:
    """Times up to `longest`, and the last u at which sampling goes on. NaN if it stops at 0."""
    step = SPACING**2 / 3
    u = np.arange(-225, 226) * SPACING
    ages = problem.prior_time * np.exp(np.arange(0, np.log1p(longest / problem.prior_time), step))
    # Each move has the exact mean and variance of u.
    shift = u[1:-1] * np.expm1(step / 2) / SPACING
    moved = np.expm1(step) / SPACING**2 + shift**2
    loss = ndtr(u) * ndtr(-u)
    value, reach = loss.copy(), np.full(len(ages) - 1, np.nan)
    for k in reversed(range(len(reach))):
        up, down = (moved + shift) / 2 * value[2:], (moved - shift) / 2 * value[:-2]
        cost = problem.confidence_cost * (ages[k + 1] - ages[k])
        value[1:-1] = np.minimum(up + down + (1 - moved) * value[1:-1] + cost, loss[1:-1])
        inside = np.argmin(value[u >= 0] < loss[u >= 0])
        reach[k] = (inside - 1) * SPACING if inside else np.nan
    return ages[:-1] - problem.prior_time, reach
