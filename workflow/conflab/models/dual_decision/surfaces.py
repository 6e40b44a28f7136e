"""One person's log-likelihood over bias and noise, maximised over the sensory noise.

Given the sensory noise, the whole surface is one matrix product. So it is found at a few values of
that, and a polynomial through them gives each node's highest point, with no search.
"""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from conflab.models.dual_decision.probabilities import Mixtures, Outcomes

# With rarer lapses, the error of `Mixtures` on easy trials would show in the logarithm.
LEAST_LAPSE = 0.002
# A spline through so many is good to about 0.1 near the top, for 900 trials.
BIASES, VARIANCES = 25, 7
# ln(sensory noise) is tried this far from its estimate, over the root of the number of trials.
# That is about five standard errors.
REACH = 8
_TRIED = chebyshev.chebpts2(7)
_BETWEEN = chebyshev.chebvander(np.linspace(-1, 1, 201), len(_TRIED) - 1) @ np.linalg.inv(
    chebyshev.chebvander(_TRIED, len(_TRIED) - 1)
)


def surface(
    outcomes: Outcomes,
    counts: np.ndarray,
    noise: float,
    lapse: float,
    bias_bounds: tuple[float, float],
    largest_variance: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's bias, variance and log-likelihood. `noise` is the fitted sensory noise."""
    biases, variances, mixtures = _nodes(bias_bounds, largest_variance)
    heights = []
    for tried in noise * np.exp(_TRIED * REACH / np.sqrt(counts.sum())):
        chances = (1 - lapse) * mixtures.probabilities(outcomes, tried) + lapse / 4
        heights.append(counts @ np.log(chances))
    return biases, variances, (_BETWEEN @ heights).max(axis=0)


@cache
def _nodes(
    bias_bounds: tuple[float, float], largest_variance: float
) -> tuple[np.ndarray, np.ndarray, Mixtures]:
    """They are closest near the ideal observer's values, where the likelihood bends most."""
    low, high = np.arcsinh(np.log(bias_bounds))
    logs = np.sinh(np.linspace(low, high, BIASES))
    roots = np.linspace(0, 1, VARIANCES)
    grid = np.meshgrid(np.exp(logs).clip(*bias_bounds), largest_variance * roots**2, indexing="ij")
    biases, variances = (own.ravel() for own in grid)
    return biases, variances, Mixtures(biases, variances)
