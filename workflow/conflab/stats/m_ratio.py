"""One M-ratio for several strata of trials, such as levels of difficulty, by maximum likelihood.

Easy trials are both more often right and rated higher, so pooled ratings predict accuracy even in
an observer who cannot tell right from wrong within a level. Here each stratum has its own d′,
criterion and rating criteria, and in each meta-d′ is the one M-ratio times d′. A stratum without
errors then says next to nothing, where an average of ratios would count its padding as data.
"""

import numpy as np
from scipy.special import ndtri

from conflab.stats import meta_d
from conflab.stats.scoring import BATCH, ascend

LIMIT = 10  # on |M-ratio|
# Keeps the criteria of a rating that a stratum lacks apart, and is too small to matter otherwise.
TRACE = 1e-4
# The M-ratio is then within a thousandth of its standard error of the maximum.
TOLERANCE = 1e-6
# Where nearly all ratings are high, even padding makes the few errors look unsure and the ratio
# too large. Padding that is spread like the ratings errs the other way. With this share of even
# padding, the two cancelled best in simulation; benchmarks/calibration checks the result.
EVENLY = 0.75


def joint_m_ratio(
    counts: np.ndarray,
    owner: np.ndarray,
    padding: float,
    evenly: float = EVENLY,
    fixed_criterion: bool = False,
) -> np.ndarray:
    """A value for each owner, which is NaN if the fit does not converge.

    `counts` is (strata, stimulus, response, rating), and `owner` numbers the participant or cell
    that each stratum belongs to, in rising order from 0. An owner's strata share the `padding`
    that one table would get.
    """
    sizes = np.bincount(owner)
    ratios = np.full(len(sizes), np.nan)
    for size in np.unique(sizes):
        owners = np.flatnonzero(sizes == size)
        tables = counts[sizes[owner] == size].reshape(len(owners), size, *counts.shape[1:])
        step = BATCH // size + 1
        for first in range(0, len(owners), step):
            ratios[owners[first : first + step]] = _fit(
                tables[first : first + step], padding, evenly, fixed_criterion
            )
    return ratios


def _fit(counts: np.ndarray, padding: float, evenly: float, fixed_criterion: bool) -> np.ndarray:
    """`counts` is (owners, strata, stimulus, response, rating)."""
    strata, ratings = counts.shape[1], counts.shape[-1]
    d_prime, criterion = meta_d.type_1((counts + padding).sum(axis=-1))
    offsets = meta_d.fixed_part(criterion, fixed_criterion)
    slopes = meta_d.evidence_means(d_prime, criterion) - offsets
    used = counts.sum(axis=2, keepdims=True) + TRACE
    spread = evenly + (1 - evenly) * ratings * used / used.sum(axis=-1, keepdims=True)
    padded = counts + spread * padding / strata + TRACE
    # At an M-ratio of 0, these criteria give each response's ratings exactly.
    below = padded.sum(axis=2).cumsum(axis=-1)
    below = below[..., :-1] / below[..., -1:]
    gaps = np.diff(ndtri((1 + below) / 2), axis=-1, prepend=0)
    start = np.column_stack([np.zeros(len(counts)), np.log(gaps).reshape(len(counts), -1)])
    data = padded, slopes, offsets
    values, _, converged = ascend(start, data, _log_likelihood, _step, LIMIT, TOLERANCE)
    return np.where(converged, values[:, 0], np.nan)


def _tables(values: np.ndarray, *data: np.ndarray) -> tuple[np.ndarray, ...]:
    """The strata as `meta_d` takes them. Our `values` hold the logs of gaps between criteria."""
    owners, strata = data[0].shape[:2]
    criteria = np.exp(values[:, 1:]).reshape(owners * strata, 2, -1).cumsum(axis=-1)
    own = np.column_stack([values[:, 0].repeat(strata), criteria.reshape(len(criteria), -1)])
    return own, *(part.reshape(-1, *part.shape[2:]) for part in data)


def _log_likelihood(values: np.ndarray, *data: np.ndarray) -> np.ndarray:
    each = meta_d.log_likelihood(*_tables(values, *data))
    return each.reshape(len(values), -1).sum(axis=1)


def _step(values: np.ndarray, *data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Strata share only the ratio, so each one's criteria are solved for and eliminated."""
    owners, strata = data[0].shape[:2]
    gradient, information = (
        part.reshape(owners, strata, *part.shape[1:])
        for part in meta_d.scores(*_tables(values, *data))
    )
    coupling = information[..., 1:, 0]
    solved = np.linalg.solve(information[..., 1:, 1:], np.stack([gradient[..., 1:], coupling], -1))
    alone, per_ratio = solved[..., 0], solved[..., 1]
    pull = np.sum(gradient[..., 0] - np.vecdot(coupling, alone), axis=1)
    curvature = np.sum(information[..., 0, 0] - np.vecdot(coupling, per_ratio), axis=1)
    ratio = np.clip(pull / np.maximum(curvature, 1e-9), -1, 1)
    criteria = alone - per_ratio * ratio[:, None, None]
    promise = ratio * pull + np.vecdot(gradient[..., 1:], alone).sum(axis=1)
    gaps = np.diff(criteria.reshape(owners, strata, 2, -1), axis=-1, prepend=0).reshape(owners, -1)
    return np.column_stack([ratio, np.clip(gaps / np.exp(values[:, 1:]), -2, 2)]), promise
