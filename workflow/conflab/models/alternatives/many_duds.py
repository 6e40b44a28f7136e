"""What changes when a pooled dud is really two or three.

The tables treat all duds as one alternative. The difference between that and the true process is
small, and zero when the duds are negligible. It is integrated here on fixed Sobol points, which
both processes share, so it is deterministic and most of the integration error cancels.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
from scipy.special import gammaincinv, gammaln, ndtri

from conflab.models.alternatives.rules import Statistic, descending
from conflab.models.alternatives.task import Task
from conflab.models.splines import Axis, along

# The larger the duds' mean posterior, the larger the difference, and the more points it gets.
POINTS_ABOVE = {2e-5: 256, 0.02: 1024, 0.12: 4096}
POINTS = max(POINTS_ABOVE.values())
LOG_SHAPE = Axis(-12, 10, 89)


def pooling_correction(
    task: Task,
    stimulus: np.ndarray,
    log_sigma: Axis,
    log_alpha: Axis,
    nodes: Mapping[Statistic, np.ndarray],
) -> Iterator[tuple[Statistic, np.ndarray]]:
    """For each statistic, what to add to one condition's table: (choices, sigma, alpha, nodes)."""
    alternatives = int(stimulus[0])
    noise_ranks, gamma_ranks = _sobol_ranks(alternatives)
    noise = ndtri((noise_ranks + 0.5) / POINTS).astype(np.float32)
    shared = noise.copy()
    shared[:, 2:] = noise[:, 2:].mean(axis=1, keepdims=True)
    # The difference is smooth in alpha, so every other node is enough.
    coarse = Axis(log_alpha.low, log_alpha.high, max(4, log_alpha.size // 2))
    shape = (3, log_sigma.size, coarse.size)
    changes = {s: np.zeros((*shape, len(values)), np.float32) for s, values in nodes.items()}
    for index, sigma in reversed(list(enumerate(np.exp(log_sigma.nodes)))):
        duds = task.posteriors(stimulus[None], sigma, noise[:64])[:, 2:].sum(axis=1).mean()
        points = max((n for least, n in POINTS_ABOVE.items() if duds > least), default=0)
        if not points:
            break  # Less noise only makes the duds weaker.
        true, apart = (
            _readout(task.posteriors(shown[None], sigma, z[:points]), coarse.nodes, gamma_ranks)
            # Any further features are differences between duds, which the tables do not see.
            for shown, z in ((stimulus, noise), (stimulus[:3], shared))
        )
        pooled = np.concatenate([apart[:2], apart[2:].sum(axis=0, keepdims=True)])
        for sign, q in ((1, true), (-1, pooled)):
            ranked = descending(np.moveaxis(q, 0, -1))
            choices = np.where(q[0] == ranked[..., 0], 0, 2 - (q[1] == ranked[..., 0]))
            for statistic, values in nodes.items():
                changes[statistic][:, index] += sign * _masses(choices, statistic(ranked), values)
    to_alpha = log_alpha.coefficients @ (coarse.basis(log_alpha.nodes) @ coarse.coefficients)
    for statistic, change in changes.items():
        yield statistic, along(to_alpha, along(log_sigma.coefficients, change, axis=1), axis=2)


@cache
def _sobol_ranks(alternatives: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's quantile, as a rank, for the measurements and for the readout's gammas."""
    from scipy.stats import qmc  # Slow to load, and needed only for four or more alternatives.

    points = qmc.Sobol(2 * alternatives, rng=0).random(POINTS)
    ranks = (points * POINTS).astype(int)
    return ranks[:, ::2], ranks[:, 1::2]


def _readout(posteriors: np.ndarray, log_alphas: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """q at each point, through the gammas' quantile functions: (alternatives, alphas, points)."""
    log_shapes = np.log(posteriors.T + 1e-30)[:, None] + log_alphas[:, None].astype(np.float32)
    log_shapes = np.ascontiguousarray(np.maximum(log_shapes, LOG_SHAPE.low), dtype=np.float32)
    position = (log_shapes - LOG_SHAPE.low) / LOG_SHAPE.step
    cell = position.astype(np.int32)
    flat = (LOG_SHAPE.size * ranks[: len(posteriors)].T[:, None]).astype(np.int32) + cell
    below, above = _standard_log_quantiles().take(flat), _standard_log_quantiles().take(flat + 1)
    centre, width = _centre_and_width(np.exp(log_shapes))
    logs = centre + width * (below + (position - np.floor(position)) * (above - below))
    q = np.exp(np.maximum(logs - logs.max(axis=0), -40))
    return q / q.sum(axis=0)


def _centre_and_width(shape: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the logarithm of a gamma variable, roughly, for very small and very large shapes alike."""
    return np.log(1 + shape), np.sqrt(1 + shape) / shape


@cache
def _standard_log_quantiles() -> np.ndarray:
    """Gamma log-quantiles in those units, in which they barely vary with the shape."""
    shape, level = np.exp(LOG_SHAPE.nodes), (np.arange(POINTS)[:, None] + 0.5) / POINTS
    near_zero = (np.log(level) + gammaln(shape + 1)) / shape
    logs = np.where(near_zero < -30, near_zero, np.log(gammaincinv(shape, level) + 1e-300))
    centre, width = _centre_and_width(shape)
    return ((logs - centre) / width).astype(np.float32)


def _masses(choices: np.ndarray, values: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """The points' shares on their two nearest nodes: (choices, alphas, nodes)."""
    shape = (3, len(values), len(nodes))
    first, second = nodes[:2].tolist()  # NumPy's own numbers would force double precision.
    position = np.clip((values - first) / (second - first), 0, len(nodes) - 1.0001)
    cell, size = np.floor(position), math.prod(shape)
    flat = (
        cell.astype(int) + (choices * shape[1] + np.arange(shape[1])[:, None]) * shape[2]
    ).ravel()
    upper = np.bincount(flat, (position - cell).ravel(), size)
    masses = np.bincount(flat, minlength=size) - upper
    masses[1:] += upper[:-1]
    return masses.reshape(shape) / values.shape[1]
