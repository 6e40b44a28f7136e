"""Two accumulators whose log finishing times are bivariate normal (Reynolds et al., 2020).

Confidence is the logarithm of the loser's time over the winner's. `tails` has the form that
`process.py` describes.
"""

import math

import numpy as np

from conflab.models.compiling import kernel

MEAN, OTHER_MEAN, SD, OTHER_SD, CORRELATION, THRESHOLD, VALUE = range(7)


@kernel
def tails(
    own: np.ndarray,
    thresholds: np.ndarray,
    times: np.ndarray,
    counts: np.ndarray,
    nodes: np.ndarray,
    out: np.ndarray,
) -> None:
    for row in range(len(own)):
        sd, other_sd, rho = own[row, SD], own[row, OTHER_SD], own[row, CORRELATION]
        free = 1 - rho * rho
        precision = 1 / (other_sd * math.sqrt(free))
        for i in range(counts[row]):
            t = times[min(row, len(times) - 1), i]
            e = (math.log(t) - own[row, MEAN]) / sd
            finish = 0.3989422804014327 * math.exp(-e * e / 2) / (t * sd)
            lead = own[row, OTHER_MEAN] + rho * other_sd * e - math.log(t)
            for j in range(thresholds.shape[1]):
                z = max((lead - max(thresholds[row, j], 0.0)) * precision, -38.0)
                value = finish * 0.5 * math.erfc(-z * 0.7071067811865476)
                edge = finish * 0.3989422804014327 * math.exp(-z * z / 2)
                by_lead = edge * precision
                by_e = by_lead * rho * other_sd - value * e
                slopes = out[row, j, i]
                slopes[VALUE], slopes[OTHER_MEAN] = value, by_lead
                slopes[THRESHOLD] = -by_lead if thresholds[row, j] >= 0 else 0.0
                slopes[MEAN], slopes[SD] = -by_e / sd, -(by_e * e + value) / sd
                slopes[OTHER_SD] = by_lead * rho * e - edge * z / other_sd
                slopes[CORRELATION] = by_lead * other_sd * e + edge * z * rho / free
