"""Meta-d′ by maximum likelihood (Maniscalco and Lau, 2012), for many tables of counts at once.

Evidence has unit variance, and the type-1 criterion lies at 0 and keeps its place relative to d′.
Given stimulus and response, ratings are multinomial. A table's `values` are a factor, which
`slopes` turn into the means of the evidence, and then the rating criteria of each response.
In Fleming's (2017) variant the criterion stays where the choices put it, which adds `offsets`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr, ndtri

from conflab.stats.scoring import BATCH, ascend, bounded_step, multinomial_scores

LIMIT = 10  # on |meta-d′|


@dataclass(frozen=True)
class MetaD:
    """A value for each table. Where `converged` is False, `meta_d` is not an estimate."""

    d_prime: np.ndarray
    criterion: np.ndarray
    meta_d: np.ndarray
    log_likelihood: np.ndarray
    converged: np.ndarray


def fit_meta_d(counts: np.ndarray, fixed_criterion: bool = False) -> MetaD:
    """`counts` is (tables, stimulus, response, rating), all above 0. The last rating is surest."""
    d_prime, criterion = type_1(counts.sum(axis=-1))
    fitted = np.full((3, len(counts)), np.nan)
    possible = np.flatnonzero(np.abs(d_prime) > 1e-9)
    for first in range(0, len(possible), BATCH):
        rows = possible[first : first + BATCH]
        means = evidence_means(d_prime[rows], criterion[rows])
        start = np.column_stack([d_prime[rows], _criteria(counts[rows], means)])
        offsets = fixed_part(criterion[rows], fixed_criterion)
        data = counts[rows], (means - offsets) / d_prime[rows, None, None], offsets
        values, height, converged = ascend(start, data, log_likelihood, _scoring_step, LIMIT)
        fitted[:, rows] = values[:, 0], height, converged
    return MetaD(d_prime, criterion, fitted[0], fitted[1], fitted[2] == 1)


def type_1(choices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """d′ and the criterion, from counts shaped (..., stimulus, response)."""
    z = ndtri(choices[..., 1] / choices.sum(axis=-1))
    return z[..., 1] - z[..., 0], -(z[..., 1] + z[..., 0]) / 2


def evidence_means(d_prime: np.ndarray, criterion: np.ndarray) -> np.ndarray:
    """Each stimulus's mean, measured towards each response: (..., stimulus, response)."""
    return (d_prime[..., None] * [-0.5, 0.5] - criterion[..., None])[..., None] * [-1, 1]


def fixed_part(criterion: np.ndarray, fixed_criterion: bool) -> np.ndarray:
    """The part of `evidence_means` that does not scale with meta-d′."""
    return evidence_means(0 * criterion, fixed_criterion * criterion)


def log_likelihood(
    values: np.ndarray, counts: np.ndarray, slopes: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """NaN where the criteria are out of order."""
    with np.errstate(all="ignore"):
        return np.sum(counts * np.log(_shares(_model(values, slopes, offsets)[0])), axis=(1, 2, 3))


def scores(
    values: np.ndarray, counts: np.ndarray, slopes: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each table's gradient and information."""
    (at_least, density), ratings = _model(values, slopes, offsets), counts.shape[-1]
    slope = np.zeros((*counts.shape, values.shape[1]))  # of `at_least`, by each parameter
    slope[..., 0] = slopes[..., None] * (density - at_least * density[..., :1])
    for index in range(values.shape[1] - 1):
        response, rating = divmod(index, ratings - 1)
        slope[:, :, response, rating + 1, index + 1] = -density[:, :, response, rating + 1]
    return multinomial_scores(counts, _shares(at_least), _shares(slope, axis=-2))


def _scoring_step(*problem: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return bounded_step(*scores(*problem))


def _criteria(counts: np.ndarray, means: np.ndarray) -> np.ndarray:
    """The criteria on each side that give the mean rates of high ratings, if meta-d′ = d′."""
    above, means = counts[..., ::-1].cumsum(axis=-1)[..., ::-1], means[..., None]
    criteria = means - ndtri(above[..., 1:] / above[..., :1] * np.exp(log_ndtr(means)))
    return criteria.mean(axis=1).reshape(len(counts), -1)


def _model(
    values: np.ndarray, slopes: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """P(rating ≥ k) and the density at its criterion, given the response. Shaped like counts."""
    criteria = np.pad(values[:, 1:].reshape(len(values), 1, 2, -1), [(0, 0)] * 3 + [(1, 0)])
    z = (values[:, :1, None] * slopes + offsets)[..., None] - criteria
    tails = log_ndtr(z)
    density = np.exp(-(z**2) / 2 - tails[..., :1]) / np.sqrt(2 * np.pi)
    return np.exp(tails - tails[..., :1]), density


def _shares(at_least: np.ndarray, axis: int = -1) -> np.ndarray:
    return -np.diff(at_least, axis=axis, append=0)
