"""A posterior over a few unbounded parameters, as weighted points that are always the same.

Newton's method finds the peak. Sobol points, spread like a logistic distribution around it, are
then weighted by the posterior's density, which corrects for its skew and its tails.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.special import logit, softmax
from scipy.stats import qmc

# Takes points shaped (points, parameters), and returns each one's log density.
LogDensity = Callable[[np.ndarray], np.ndarray]

MOST_STEPS = 40
# The number of points in each round. After the first, a round with enough effective points is
# the last. 800 put the ends of an interval within about 0.05 SD.
ROUNDS = (512, 2048, 4096, 8192)
ENOUGH = 800
# The logistic's scale, in SDs. At 0.55 it would have the posterior's own SD.
LOGISTIC_SCALE = 0.6


def weighted_points(
    log_density: LogDensity, start: np.ndarray, sds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The points, and their weights, which sum to 1. `start` and `sds` are rough guesses."""
    centre, axes = _peak(log_density, start, np.diag(sds))
    for count in ROUNDS:
        standard, log_proposal = _logistic_points(count, len(start))
        points = centre + standard @ axes.T
        weights = softmax(log_density(points) - log_proposal)
        if count > ROUNDS[0] and effective(weights) >= ENOUGH:
            break
        # Few effective points say little about the shape, so the last one keeps some weight.
        trust = effective(weights) / (effective(weights) + 2 * len(start))
        mean = weights @ standard
        shape = (standard - mean).T * weights @ (standard - mean)
        centre = centre + axes @ mean * trust
        axes = axes @ np.linalg.cholesky(trust * shape + (1 - trust) * np.eye(len(start)))
    return points, weights


def effective(weights: np.ndarray) -> float:
    return float(1 / (weights @ weights))


def quantiles(values: np.ndarray, weights: np.ndarray, shares: list[float]) -> np.ndarray:
    order = np.argsort(values)
    return np.interp(shares, np.cumsum(weights[order]) - weights[order] / 2, values[order])


@cache
def _logistic_points(count: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    uniform = qmc.Sobol(size, rng=0).random(count).clip(1e-6, 1 - 1e-6)
    return LOGISTIC_SCALE * logit(uniform), np.log(uniform * (1 - uniform)).sum(axis=1)


def _peak(
    log_density: LogDensity, centre: np.ndarray, axes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Differences are taken one SD apart, so they see the posterior's shape at its own scale."""
    size = len(centre)
    unit, (first, second) = np.eye(size), np.triu_indices(size, 1)
    offsets = np.vstack([unit, unit[first] + unit[second]])
    reach = 3.0
    for _ in range(MOST_STEPS):
        heights = log_density(centre + np.vstack([np.zeros(size), offsets, -offsets]) @ axes.T)
        up, down = np.split(heights[1:] - heights[0], 2)
        slope, bends = (up - down)[:size] / 2, -(up + down)
        curvature = np.diag(bends[:size])
        mixed = (bends[size:] - bends[first] - bends[second]) / 2
        curvature[first, second] = curvature[second, first] = mixed
        values, vectors = np.linalg.eigh(curvature)
        rescale = vectors / np.sqrt(np.maximum(np.abs(values), 0.25))
        step, axes = slope @ rescale, axes @ rescale
        length = np.linalg.norm(step)
        if length > reach:
            lengths = np.geomspace(1, length, 6)
            tried = log_density(centre + np.outer(lengths / length, axes @ step))
            step = step * lengths[tried.argmax()] / length
        centre = centre + axes @ step
        if length < 1 and values.min() > 0.25 and values.max() < 4:
            break
    return centre, axes
