"""REML for a factorial mixed model, from each participant's counts and sums in each cell.

Those are sufficient, so the cost does not grow with the trials, as it does in a general library.
A participant's trials are y = Z (m + b) + e, with their group's coefficients m, their own
b ~ N(0, s² D) for a diagonal D, and e ~ N(0, s² I). So y has the covariance s² V, V = I + Z D Z'.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize

# Of the deviance for each participant, against ln(1 + variance / its sampling variance).
SLOPE_SOUGHT, SLOPE_ACCEPTED = 1e-8, 1e-4
LARGEST_LOG_RATIO = 25


@dataclass(frozen=True)
class CellSums:
    """Of standardised values. The arrays are shaped (participants, cells)."""

    counts: np.ndarray
    sums: np.ndarray
    squares: float

    @classmethod
    def of(cls, y: np.ndarray, participant: np.ndarray, cell: np.ndarray, cells: int) -> Self:
        y, people = (y - y.mean()) / (y.std() or 1), participant.max() + 1
        counts, sums = (
            np.bincount(participant * cells + cell, weights, people * cells).reshape(people, cells)
            for weights in (None, y)
        )
        return cls(counts, sums, float(y @ y))

    @property
    def varies(self) -> bool:
        """Whether trials differ within cells, without which s² cannot be told from D."""
        between_cells = np.sum(self.sums**2 / np.maximum(self.counts, 1))
        return self.squares - between_cells > 1e-10 * self.counts.sum()


@dataclass(frozen=True)
class Fit:
    means: np.ndarray  # m, shaped (groups, coefficients)
    covariances: np.ndarray
    converged: bool


def fit_reml(
    data: CellSums, design: np.ndarray, blocks: Sequence[int], membership: np.ndarray
) -> Fit:
    """`design` is Z for one trial of each cell. Each of its `blocks` of columns has one variance.

    `membership` is 0 or 1, shaped (participants, groups).
    """
    people, size = data.counts.shape
    zz, zy = (design.T * data.counts[:, None]) @ design, data.sums @ design
    df = data.counts.sum() - membership.shape[1] * size
    block, each = np.repeat(np.arange(len(blocks)), blocks), data.counts.sum() / people
    group = membership.argmax(axis=1)

    def profile(x: np.ndarray) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
        """The deviance with m and s² at their best, its gradient, m and its covariance."""
        d = np.expm1(x)[block] / each
        inflation = np.eye(size) + zz * d
        solved = np.linalg.solve(inflation, np.concatenate([zz, zy[..., None]], axis=-1))
        zvz, zvy = solved[..., :-1], solved[..., -1]  # Z'V⁻¹Z and Z'V⁻¹y, by Woodbury
        information, totals = np.tensordot(membership.T, zvz, 1), membership.T @ zvy
        inverse = np.linalg.inv(information)
        means = np.einsum("gij,gj->gi", inverse, totals)
        residual = data.squares - np.sum(zy * d * zvy) - np.sum(means * totals)
        log_sizes = sum(np.linalg.slogdet(m)[1].sum() for m in (inflation, information))
        scores = zvy - np.einsum("pij,pj->pi", zvz, means[group])
        traces = np.einsum("pii->i", zvz) - np.einsum("pij,pji->i", zvz @ inverse[group], zvz)
        slopes = np.bincount(block, traces - df / residual * np.sum(scores**2, axis=0))
        deviance = log_sizes + df * np.log(residual / data.squares)
        return deviance / people, slopes * np.exp(x) / each / people, means, inverse * residual / df

    best = minimize(
        lambda x: profile(x)[:2],
        np.ones(len(blocks)),
        jac=True,
        method="L-BFGS-B",
        bounds=[(0, LARGEST_LOG_RATIO)] * len(blocks),
        options={"ftol": 0, "gtol": SLOPE_SOUGHT},
    ).x
    _, slopes, means, covariances = profile(best)
    # A variance may rest at zero with a slope that points below it.
    free = (best > 0) | (slopes < 0)
    return Fit(means, covariances, bool(np.all(np.abs(slopes[free]) < SLOPE_ACCEPTED)))
