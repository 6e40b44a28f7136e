"""Two accumulators that race, with independent noises or with a correlation of −1/2.

If the loser is y short of its height when the winner arrives at t, confidence is

    TIME_WEIGHT/√t + (1 − TIME_WEIGHT) × ((1 − MIXTURE) × y + MIXTURE × y/√t)

The joint density of t and y is a sum over images of the start (Moreno-Bote, 2010). `tails` has the
form that `process.py` describes.
"""

import math

import numpy as np

from conflab.models.compiling import kernel

HEIGHT, OTHER_HEIGHT, DRIFT, OTHER_DRIFT, TIME_WEIGHT, MIXTURE, CORRELATION = range(7)
THRESHOLD, VALUE = 7, 8

# Each image's sign, then its two coordinates as multiples of the winner's and the loser's height.
# The first four serve independent noises, and the last six correlated ones.
_IMAGES = np.array(
    [
        *([1, 1, 0, 0, 1], [-1, -1, 0, 0, 1], [-1, 1, 0, 0, -1], [1, -1, 0, 0, -1]),
        *([1, 1, 0, 0, 1], [-1, -1, 0, 1, 1], [-1, 1, 1, 0, -1]),
        *([1, 0, 1, -1, -1], [1, -1, -1, 1, 0], [-1, 0, -1, -1, 0]),
    ],
    dtype=float,
)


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
        a, b = own[row, HEIGHT], own[row, OTHER_HEIGHT]
        mu, nu = own[row, DRIFT], own[row, OTHER_DRIFT]
        weight, mixture, rho = own[row, TIME_WEIGHT], own[row, MIXTURE], own[row, CORRELATION]
        # An image weighs exp(its offset from the start · the drifts over their covariance).
        free = 1 - rho * rho
        pull, other_pull = (mu - rho * nu) / free, (nu - rho * mu) / free
        first, last = (4, 10) if rho else (0, 4)
        for i in range(counts[row]):
            t = times[min(row, len(times) - 1), i]
            root = math.sqrt(t)
            precision = 1 / math.sqrt(t * free)
            blend = (1 - mixture) * root + mixture
            for j in range(thresholds.shape[1]):
                for index in range(VALUE + 1):
                    out[row, j, i, index] = 0.0
            for image in range(first, last):
                pa, pb = _IMAGES[image, 1], _IMAGES[image, 2]
                qa, qb = _IMAGES[image, 3], _IMAGES[image, 4]
                p, q = pa * a + pb * b, qa * a + qb * b
                m = p - mu * t
                power = (a - p) * pull + (b - q) * other_pull - m * m / (2 * t)
                size = _IMAGES[image, 0] * 0.19947114020071635 / root * math.exp(min(power, 600))
                for j in range(thresholds.shape[1]):
                    y = max((thresholds[row, j] * root - weight) / ((1 - weight) * blend), 0.0)
                    z = (y - q + nu * t + rho * m) * precision
                    if z > 37:
                        continue
                    above = size * 0.5 * math.erfc(z * 0.7071067811865476)
                    edge = size * 0.3989422804014327 * math.exp(-z * z / 2) * precision
                    value = above * m / t + rho * edge
                    by_y = -edge * (m / t + rho * z * precision)
                    by_m = (above - value * m) / t + rho * by_y
                    by_p, by_q = by_m - value * pull, -by_y - value * other_pull
                    slopes = out[row, j, i]
                    slopes[VALUE] += value
                    slopes[HEIGHT] += value * pull + pa * by_p + qa * by_q
                    slopes[OTHER_HEIGHT] += value * other_pull + pb * by_p + qb * by_q
                    slopes[DRIFT] += value * (a - p - rho * (b - q)) / free - t * by_m
                    slopes[OTHER_DRIFT] += value * (b - q - rho * (a - p)) / free + t * by_y
                    if y > 0:
                        slopes[THRESHOLD] += by_y * root / ((1 - weight) * blend)
                        slopes[TIME_WEIGHT] += by_y * (y - 1 / blend) / (1 - weight)
                        slopes[MIXTURE] += by_y * y * (root - 1) / blend
