"""Meta-d′ by maximum likelihood (Maniscalco and Lau, 2012), for many tables of counts at once.

Evidence has unit variance, and the type-1 criterion lies at 0 and keeps its place relative to d′.
Given stimulus and response, ratings are multinomial. Fisher scoring on all tables together takes a
dozen array operations for a whole study, where a general optimiser takes milliseconds for each.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr, ndtri

LIMIT = 10  # on |meta-d′|
ITERATIONS, HALVINGS = 200, 30
# Twice the gain in log-likelihood that another step promises.
TOLERANCE = 1e-10
BATCH = 2000  # tables, which bounds the memory


@dataclass(frozen=True)
class MetaD:
    """A value for each table. Where `converged` is False, `meta_d` is not an estimate."""

    d_prime: np.ndarray
    criterion: np.ndarray
    meta_d: np.ndarray
    log_likelihood: np.ndarray
    converged: np.ndarray


def fit_meta_d(counts: np.ndarray) -> MetaD:
    """`counts` is (tables, stimulus, response, rating), all above 0. The last rating is surest."""
    responses = counts.sum(axis=-1)
    z_false_alarm, z_hit = ndtri(responses[..., 1] / responses.sum(axis=-1)).T
    d_prime, criterion = z_hit - z_false_alarm, -(z_hit + z_false_alarm) / 2
    fitted = np.full((3, len(counts)), np.nan)
    possible = np.flatnonzero(np.abs(d_prime) > 1e-9)
    for first in range(0, len(possible), BATCH):
        rows = possible[first : first + BATCH]
        fitted[:, rows] = _climb(counts[rows], d_prime[rows], criterion[rows])
    return MetaD(d_prime, criterion, fitted[0], fitted[1], fitted[2] == 1)


def _climb(counts: np.ndarray, d_prime: np.ndarray, criterion: np.ndarray) -> np.ndarray:
    # Each stimulus's mean per unit of meta-d′, measured towards each response.
    slopes = (np.array([-0.5, 0.5]) - (criterion / d_prime)[:, None])[..., None] * [-1, 1]
    values = _start(counts, d_prime, slopes)
    height, converged = _log_likelihood(values, counts, slopes), np.zeros(len(counts), bool)
    active = np.arange(len(counts))
    for _ in range(ITERATIONS):
        step, promise = _scoring_step(values[active], counts[active], slopes[active])
        converged[active] = promise < TOLERANCE
        going = (promise >= TOLERANCE) & (np.abs(values[active, 0]) < LIMIT)
        active, step = active[going], step[going]
        waiting = active
        for _ in range(HALVINGS):
            tried = values[waiting] + step
            reached = _log_likelihood(tried, counts[waiting], slopes[waiting])
            better = reached > height[waiting]
            values[waiting[better]], height[waiting[better]] = tried[better], reached[better]
            waiting, step = waiting[~better], step[~better] / 2
            if not len(waiting):
                break
        # No step along an ascent direction helps only where rounding hides the last of the gain.
        converged[waiting] = promise[going][np.isin(active, waiting)] < 1e-5
        if not len(active := np.setdiff1d(active, waiting)):
            break
    return np.array([values[:, 0], height, converged & (np.abs(values[:, 0]) < LIMIT)])


def _start(counts: np.ndarray, d_prime: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """Meta-d′ = d′, then the criteria on each side that give the mean rates of high ratings."""
    means = (d_prime[:, None, None] * slopes)[..., None]
    above = counts[..., ::-1].cumsum(axis=-1)[..., ::-1]
    criteria = means - ndtri(above[..., 1:] / above[..., :1] * np.exp(log_ndtr(means)))
    return np.column_stack([d_prime, criteria.mean(axis=1).reshape(len(counts), -1)])


def _model(values: np.ndarray, slopes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """P(rating ≥ k) and the density at its criterion, given the response. Shaped like counts."""
    criteria = np.pad(values[:, 1:].reshape(len(values), 1, 2, -1), [(0, 0)] * 3 + [(1, 0)])
    z = (values[:, :1, None] * slopes)[..., None] - criteria
    tails = log_ndtr(z)
    density = np.exp(-(z**2) / 2 - tails[..., :1]) / np.sqrt(2 * np.pi)
    return np.exp(tails - tails[..., :1]), density


def _shares(at_least: np.ndarray, axis: int = -1) -> np.ndarray:
    return -np.diff(at_least, axis=axis, append=0)


def _log_likelihood(values: np.ndarray, counts: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """NaN where the criteria are out of order."""
    if not len(values):
        return np.empty(0)
    with np.errstate(all="ignore"):
        return np.sum(counts * np.log(_shares(_model(values, slopes)[0])), axis=(1, 2, 3))


def _scoring_step(
    values: np.ndarray, counts: np.ndarray, slopes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    at_least, density = _model(values, slopes)
    tables, ratings = len(values), counts.shape[-1]
    slope = np.zeros((*counts.shape, values.shape[1]))  # of `at_least`, by each parameter
    slope[..., 0] = slopes[..., None] * (density - at_least * density[..., :1])
    for index in range(values.shape[1] - 1):
        response, rating = divmod(index, ratings - 1)
        slope[:, :, response, rating + 1, index + 1] = -density[:, :, response, rating + 1]
    shares = np.maximum(_shares(at_least), 1e-300)
    scores = (_shares(slope, axis=-2) / shares[..., None]).reshape(tables, -1, values.shape[1])
    # Expected counts alone understate the curvature where a rating that was given is unlikely.
    weights = (counts + counts.sum(axis=-1, keepdims=True) * shares).reshape(tables, -1, 1) / 2
    gradient = np.sum(counts.reshape(tables, -1, 1) * scores, axis=1)
    information = scores.mT @ (weights * scores) + 1e-9 * np.eye(values.shape[1])
    step = np.linalg.solve(information, gradient[..., None])[..., 0]
    longest = np.abs(step).max(axis=1, keepdims=True)
    return step / np.maximum(longest, 1), np.sum(step * gradient, axis=1)
