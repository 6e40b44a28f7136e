"""The slope of the zROC, by maximum likelihood (Dorfman and Alf, 1969), for many tables at once.

A rating is at most k with probability Φ(t_k) for the first stimulus and Φ(b t_k − a) for the
second, so that b, the slope, is the first's SD over the second's. A table's `values` are log b, a
and the criteria t. Nothing is padded, since padding bends the curve's ends; a rating that was
never given is left out, which does not change the maximum.
"""

import numpy as np
from scipy.special import ndtr, ndtri, xlogy

from conflab.stats.scoring import BATCH, ascend, bounded_step, multinomial_scores

LIMIT = 3  # on |log b|


def zroc_slope(counts: np.ndarray) -> np.ndarray:
    """`counts` is (tables, stimulus, rating), from "surely the first" to "surely the second".

    The slope is NaN unless two points of the ROC lie off its edges.
    """
    below, used = counts.cumsum(axis=-1), counts.sum(axis=1) > 0
    inside = ((below > 0) & (below < below[..., -1:])).all(axis=1) & used
    sizes = np.where(inside.sum(axis=1) >= 2, used.sum(axis=1), 0)
    slopes = np.full(len(counts), np.nan)
    for size in np.unique(sizes[sizes > 0]):
        alike = np.flatnonzero(sizes == size)
        for rows in np.split(alike, range(BATCH, len(alike), BATCH)):
            tables = counts[rows].mT[used[rows]].reshape(len(rows), size, 2).mT
            values, _, converged = ascend(_start(tables), (tables,), _log_likelihood, _step, LIMIT)
            slopes[rows] = np.where(converged, np.exp(values[:, 0]), np.nan)
    return slopes


def _start(counts: np.ndarray) -> np.ndarray:
    """Equal variances, with the criteria and distance that lightly padded rates suggest."""
    below = (counts + 0.1).cumsum(axis=-1)
    z = ndtri(below[..., :-1] / below[..., -1:])
    distance = (z[:, 0] - z[:, 1]).mean(axis=1, keepdims=True)
    return np.hstack([np.zeros_like(distance), distance, z.mean(axis=1) + distance / 2])


def _deviates(values: np.ndarray) -> np.ndarray:
    """(tables, stimulus, criterion)."""
    criteria = values[:, 2:]
    return np.stack([criteria, np.exp(values[:, :1]) * criteria - values[:, 1:2]], axis=1)


def _shares(deviates: np.ndarray) -> np.ndarray:
    return np.diff(ndtr(deviates), axis=-1, prepend=0, append=1)


def _log_likelihood(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """NaN where the criteria are out of order."""
    return xlogy(counts, _shares(_deviates(values))).sum(axis=(1, 2))


def _step(values: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    deviates, slope = _deviates(values), np.exp(values[:, :1])
    change = np.zeros((*deviates.shape, values.shape[1]))  # of the deviates, by each parameter
    change[:, 1, :, 0], change[:, 1, :, 1] = slope * values[:, 2:], -1
    change[:, :, :, 2:] = np.eye(deviates.shape[-1])
    change[:, 1, :, 2:] *= slope[..., None]
    change *= (np.exp(-(deviates**2) / 2) / np.sqrt(2 * np.pi))[..., None]
    slopes = np.diff(change, axis=2, prepend=0, append=0)
    return bounded_step(*multinomial_scores(counts, np.maximum(_shares(deviates), 1e-15), slopes))
