"""Profile-likelihood intervals."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import chdtri

from conflab.fitting.estimate import Estimate
from conflab.fitting.search import Search

# In plausible ranges: the first step away from the estimate, and the precision of a limit.
FIRST_STEP = 0.1
PRECISION = 1e-3


def profile_interval(
    search: Search, estimate: Estimate, index: int, level: float = 0.95
) -> tuple[float, float]:
    """Where the log-likelihood, maximised over the other parameters, has fallen by the cutoff.

    A limit equal to the parameter's bound means that the data do not rule out that side.
    """
    cutoff = np.sqrt(chdtri(1, 1 - level))
    ends = (search.scale.lower[index], search.scale.upper[index])
    low, high = (_limit(search, estimate, index, end, cutoff) for end in ends)
    return low, high


def _limit(search: Search, estimate: Estimate, index: int, end: float, cutoff: float) -> float:
    scale = search.scale
    inside = scale.coordinates(estimate.values)
    centre = float(inside[index])
    known = {centre: -cutoff}

    def excess(position: float) -> float:
        """The root of the deviance less the cutoff, which is close to linear in the position."""
        if position not in known:
            optimum = search.climb(scale.moved(inside, index, position), hold=[index])
            deviance = 2 * (estimate.log_likelihood - optimum.log_likelihood)
            known[position] = np.sqrt(np.clip(deviance, 0, 1e12)) - cutoff
            if known[position] < 0:  # Later searches follow the ridge from here.
                inside[:] = scale.coordinates(optimum.values)
        return known[position]

    near, step = centre, FIRST_STEP
    while near != end:
        far = float(near + np.sign(end - near) * step if abs(end - near) > step else end)
        if excess(far) > 0:
            return scale.moved(inside, index, brentq(excess, near, far, xtol=PRECISION))[index]
        near, step = far, 2 * step
    return search.model.parameters[index].bounds[int(end == scale.upper[index])]
