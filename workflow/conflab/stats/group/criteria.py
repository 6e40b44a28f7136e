"""The likelihood of two rows of ordered counts, with the criteria between them taken out.

The rows' evidence is normal with unit variance, at −h and +h, and is cut off below a floor. For
the ratings of one response, the rows are errors and correct trials, h is half of meta-d′, and the
floor is the choice's criterion. For choices, they are the stimuli, h is half of d′, and there is no
floor. `counts` are (tables, row, category), and `half` and `floor` are (tables, nodes).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from conflab.stats.group.curves import TINY, blocks

NO_FLOOR = -30.0
# Newton's method stops when a step promises less than this gain in log-likelihood.
TOLERANCE, MOST_STEPS = 1e-4, 40
# A step may close a gap between two criteria by at most this share.
MOST_CLOSED = 0.7
SIGNS = np.array([-1.0, 1.0])[:, None, None]
ROOT_2PI = np.sqrt(2 * np.pi)


def conditional(counts: np.ndarray, half: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """Cox and Reid's (1987) approximation to the log-likelihood given each category's total.

    So how often someone uses a rating says nothing about h, and the criteria need no prior. A
    table with an empty row, or with one category in use, is flat.
    """
    found, used = np.zeros(half.shape), counts.any(axis=1)
    sizes = used.sum(axis=1) * (counts.sum(axis=2).min(axis=1) > 0)
    order = np.argsort(~used, axis=1, kind="stable")
    counts = np.take_along_axis(counts, order[:, None], axis=2)
    for size in np.unique(sizes[sizes > 1]):
        alike = np.flatnonzero(sizes == size)
        for rows in (alike[part] for part in blocks(len(alike), 4 * size * half.shape[1])):
            peak = _peak(counts[rows, :, :size], half[rows], floor[rows])
            # The categories' shares, unlike the criteria, are orthogonal to h.
            jacobian = np.log(peak.density + TINY).sum(axis=0)
            found[rows] = (peak.height - peak.log_determinant / 2 + jacobian).reshape(len(rows), -1)
    return found


def integrated(
    counts: np.ndarray, half: np.ndarray, floor: np.ndarray, mean: float, sd: float
) -> np.ndarray:
    """The log-likelihood integrated over HMeta-d's prior, by Laplace's method in the logs of gaps.

    In that prior, criteria are drawn from N(mean, sd²) above the floor, and sorted. The result is
    (3, tables, nodes): that integral, and the posterior means of a criterion and of its square.
    """
    found, size = np.zeros((3, *half.shape)), counts.shape[-1] - 1
    for rows in blocks(len(counts), 4 * size * half.shape[1]):
        peak = _peak(counts[rows], half[rows], floor[rows], (mean, sd))
        constant = np.log(np.arange(1, size + 1) / sd).sum()
        constant = constant - size * log_ndtr((mean - floor[rows].ravel()) / sd)
        height = peak.height - peak.log_determinant / 2 + constant
        square = np.mean(peak.criteria**2 + peak.variances(), axis=0)
        found[:, rows] = np.reshape(
            [height, peak.criteria.mean(axis=0), square], (3, -1, half.shape[1])
        )
    return found


@dataclass(frozen=True)
class _Peak:
    """The last axis runs over tables and nodes, and any first one over the criteria."""

    criteria: np.ndarray
    height: np.ndarray
    # Of the evidence at each criterion, over both rows.
    density: np.ndarray
    # The negative Hessian is tridiagonal. These are its LDLᵀ factors.
    pivots: np.ndarray
    multipliers: np.ndarray

    @property
    def log_determinant(self) -> np.ndarray:
        return np.log(self.pivots).sum(axis=0)

    def variances(self) -> np.ndarray:
        found = 1 / self.pivots
        for k in reversed(range(len(found) - 1)):
            found[k] += self.multipliers[k] ** 2 * found[k + 1]
        return found


def _peak(
    counts: np.ndarray,
    half: np.ndarray,
    floor: np.ndarray,
    prior: tuple[float, float] | None = None,
) -> _Peak:
    """The function is concave. With a prior it includes the logs of the gaps, which keep apart
    the criteria of an unused rating.
    """
    counts = counts.transpose(1, 2, 0).repeat(half.shape[1], axis=-1)
    means, floor = SIGNS * half.ravel(), floor.ravel()
    above_floor = ndtr(means - floor)
    criteria = _start(counts + 0.25 * bool(prior), means, above_floor)
    for _ in range(MOST_STEPS):
        z = criteria - means
        tails = np.concatenate([above_floor, ndtr(-z), 0 * above_floor], axis=1)
        shares = np.maximum(tails[:, :-1] - tails[:, 1:], 1e-100)
        density, ratio = np.exp(-z * z / 2) / ROOT_2PI, counts / shares
        pulls, bends = density * (ratio[:, :-1] - ratio[:, 1:]), ratio / shares
        slope = pulls.sum(axis=0)
        diagonal = np.sum(z * pulls + density**2 * (bends[:, :-1] + bends[:, 1:]), axis=0)
        beside = -np.sum(density[:, :-1] * density[:, 1:] * bends[:, 1:-1], axis=0)
        gaps = np.diff(criteria, axis=0, prepend=floor[None])
        if prior:
            slope += 1 / gaps - (criteria - prior[0]) / prior[1] ** 2
            diagonal += gaps**-2 + prior[1] ** -2
            slope[:-1] -= 1 / gaps[1:]
            diagonal[:-1] += gaps[1:] ** -2
            beside -= gaps[1:] ** -2
        step, pivots, multipliers = _solve(diagonal, beside, slope)
        promise = np.sum(step * slope, axis=0) / 2
        if promise.max() < TOLERANCE:
            break
        closing = -np.diff(step, axis=0, prepend=0) / gaps / MOST_CLOSED
        criteria = criteria + step / np.maximum(np.maximum(closing, np.abs(step)).max(axis=0), 1)
    height = np.sum(counts * np.log(shares / above_floor), axis=(0, 1))
    if prior:
        height -= np.sum((criteria - prior[0]) ** 2, axis=0) / prior[1] ** 2 / 2
    overall = np.sum(counts.sum(axis=1, keepdims=True) * density / above_floor, axis=0)
    return _Peak(criteria, height, overall, pivots, multipliers)


def _start(counts: np.ndarray, means: np.ndarray, above_floor: np.ndarray) -> np.ndarray:
    """The criteria that would give each row the shares of both, averaged over the rows."""
    total = counts.sum(axis=(0, 1))
    above = 1 - counts.sum(axis=0).cumsum(axis=0)[:-1] / total
    each = means - ndtri(above * above_floor)
    return np.sum(each * counts.sum(axis=1, keepdims=True), axis=0) / total


def _solve(
    diagonal: np.ndarray, beside: np.ndarray, right: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Thomas's algorithm for many tridiagonal systems at once. SciPy would loop over them."""
    pivots, multipliers, found = np.maximum(diagonal, 1e-12), beside.copy(), right.copy()
    for k in range(len(beside)):
        multipliers[k] /= pivots[k]
        pivots[k + 1] = np.maximum(pivots[k + 1] - multipliers[k] * beside[k], 1e-12)
        found[k + 1] -= multipliers[k] * found[k]
    found /= pivots
    for k in reversed(range(len(beside))):
        found[k] -= multipliers[k] * found[k + 1]
    return found, pivots, multipliers
