"""The compiled chance that a mean of many trials rounds to each cell's observed mean."""

import math

import numpy as np

from conflab.models.compiling import kernel

# A flat line has no spread, so a slope counts as at least this far from zero.
FLATTEST = 1e-6


@kernel
def score_line(
    line: np.ndarray, cells: np.ndarray, half_step: float, floor: float, slopes: np.ndarray
) -> float:
    """The log-likelihood. `slopes` (3, 2) gets its gradient, and below that the information.

    The rows of `cells` are the observed means, and raw confidence's means and standard errors. The
    information is each cell's curvature in its prediction, at a fixed standard error.
    """
    slope = line[1] if abs(line[1]) >= FLATTEST else FLATTEST
    total = by_intercept = by_slope = bend = cross = square = 0.0
    for cell in range(cells.shape[1]):
        mean, error = cells[1, cell], abs(slope) * cells[2, cell]
        residual = cells[0, cell] - line[0] - slope * mean
        low, high = (residual - half_step) / error, (residual + half_step) / error
        share = (math.erfc(-high / math.sqrt(2)) - math.erfc(-low / math.sqrt(2))) / 2
        total += math.log(share if share > floor else floor)
        if share > floor:
            unit = 1 / (share * math.sqrt(2 * math.pi))
            below, above = unit * math.exp(-low * low / 2), unit * math.exp(-high * high / 2)
            pull, widening = (below - above) / error, below * low - above * high
            by_intercept, by_slope = by_intercept + pull, by_slope + pull * mean + widening / slope
            own = pull * pull - widening / (error * error)
            bend, cross, square = bend + own, cross + own * mean, square + own * mean * mean
    slopes[0, 0], slopes[0, 1] = by_intercept, by_slope
    slopes[1, 0], slopes[1, 1], slopes[2, 0], slopes[2, 1] = bend, cross, cross, square
    return total
