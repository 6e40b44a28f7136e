"""The mixed model of `reml` for ordered outcomes, fitted by Laplace's approximation.

The log odds that a trial's outcome lies above cut k are α_k + x β + z b. Two outcomes have one cut,
which is logistic regression. A participant's b is `root` times their own u ~ N(0, I).

With logits, the probability of the outcome between two cuts is a product:

    P(above the lower cut) × P(not above the upper cut) × (1 - exp(-gap)),   gap = α_lower - α_upper

So a trial is one or two yes-or-no rows, and a term that depends on the cuts alone. At the optimum,
those rows are restated as a weighted linear model, which `jackknife` tests like any other.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import approx_fprime, minimize
from scipy.sparse import csr_array
from scipy.special import expit, logit

from conflab.stats.reml import CrossProducts, Fit

# The gradient at which the search ends, in about standard errors, and the most that is accepted.
SLOPE_SOUGHT, SLOPE_ACCEPTED = 3e-3, 0.1
# Newton's method ends after a step this small, in log odds. What is left is about its square.
SMALL_STEP, MOST_STEPS = 1e-4, 200
# A mean weight below this in some direction means that the outcome there is never in doubt.
LEAST_WEIGHT = 1e-8
# Where the search for each SD starts, in log odds.
FIRST_SD = 0.3
# In about standard errors. At a variance of zero, some directions of `root` have no curvature.
CURVATURE_STEP, LEAST_CURVATURE = 0.01, 0.05


class NoEstimate(Exception):
    """The likelihood has no maximum that could be found. The message says why."""


@dataclass(frozen=True)
class _Rows:
    """The yes-or-no rows, in order of participant."""

    x: np.ndarray  # A column for each cut, then the predictors.
    z: np.ndarray
    blocks: csr_array  # `z`, with columns of its own for each participant.
    above: np.ndarray
    starts: np.ndarray  # Each participant's first row.
    differences: np.ndarray  # From the coefficients to the gaps: (gaps, columns of x)
    between: np.ndarray  # The trials whose outcome lies in each gap: (participants, gaps)
    pooled_cuts: np.ndarray  # The α that fit if nothing else matters.

    @classmethod
    def of(cls, x: np.ndarray, z: np.ndarray, y: np.ndarray, person: np.ndarray) -> Self:
        cuts, people, size = y.max(), person[-1] + 1, z.shape[1]
        trial, is_upper = np.nonzero(np.column_stack([y > 0, y < cuts]))
        x = np.column_stack([np.eye(cuts)[y[trial] - 1 + is_upper], x[trial]])
        z, owner = z[trial], person[trial]
        places = (owner[:, None] * size + np.arange(size)).ravel()
        blocks = csr_array((z.ravel(), places, np.arange(len(z) + 1) * size))
        counts = np.bincount(person * (cuts + 1) + y, minlength=people * (cuts + 1))
        counts = counts.reshape(people, -1)
        return cls(
            *(x, z, blocks, 1.0 - is_upper, np.searchsorted(owner, np.arange(people))),
            differences=-np.diff(np.eye(cuts, x.shape[1]), axis=0),
            between=counts[:, 1:-1],
            pooled_cuts=-logit(counts.sum(axis=0).cumsum()[:-1] / len(y)),
        )

    def summed(self, values: np.ndarray) -> np.ndarray:
        """Each participant's Z' values."""
        return (self.blocks.T @ values).reshape(len(self.starts), -1, *values.shape[1:])

    def gap_terms(self, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each gap's ln(1 - exp(-gap)), its slope, and minus its curvature.

        A parabola continues it far below any gap that fits, so that a search may cross the cuts.
        """
        gaps = self.differences @ coefficients
        safe = np.clip(gaps, -np.diff(self.pooled_cuts) / 20, 300)
        slope, beyond = 1 / np.expm1(safe), gaps - safe
        weight = slope * (1 + slope)
        value = -np.log1p(slope) + slope * beyond - weight * beyond**2 / 2
        return value, slope - weight * beyond, weight


def fit_laplace(
    x: np.ndarray, z: np.ndarray, y: np.ndarray, person: np.ndarray
) -> tuple[CrossProducts, Fit, np.ndarray]:
    """The linear model that stands for the optimum, and the fit, whose coefficients are α and β.

    The third result is the covariance that the coefficients gain because `root` is estimated.
    `y` and `person` count from 0 and skip no number, and `person` is sorted. `x` has no intercept.
    The columns of `x` and of `z` should be uncorrelated and have a mean square of 1.
    """
    rows, size = _Rows.of(x, z, y, person), z.shape[1]
    start, lower = _pooled_fit(rows), np.tril_indices(size)
    likelihood = _Likelihood(rows)
    # These units give the likelihood about the same curvature in every parameter.
    likelihood(start, FIRST_SD * np.eye(size))
    data = likelihood.linearised(start)
    unit = np.linalg.cholesky(np.linalg.inv(likelihood.information(data)))
    sampling = len(rows.starts) / data.zz.sum(axis=0).diagonal()
    root_unit = np.sqrt((FIRST_SD**2 + sampling) / len(rows.starts))[lower[0]]

    def unpack(parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        root = FIRST_SD * np.eye(size)
        root[lower] += root_unit * parameters[len(start) :]
        return start + unit @ parameters[: len(start)], root

    def objective(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        value, by_coefficients, by_root = likelihood(*unpack(parameters))
        return value, np.append(by_coefficients @ unit, by_root[lower] * root_unit)

    options = {"ftol": 0, "gtol": SLOPE_SOUGHT, "maxcor": 30, "maxiter": 1000}
    first = np.zeros(len(start) + len(root_unit))
    best = minimize(objective, first, jac=True, method="L-BFGS-B", options=options)
    if not np.abs(objective(best.x)[1]).max() < SLOPE_ACCEPTED:
        raise NoEstimate("the fit did not converge; try fewer terms")
    coefficients, root = unpack(best.x)
    data = likelihood.linearised(coefficients)
    information = unit.T @ likelihood.information(data) @ unit
    curvature = approx_fprime(
        best.x[len(start) :],
        lambda spreads: objective(np.append(best.x[: len(start)], spreads))[1],
        CURVATURE_STEP,
    )
    added = unit @ _passed_on(information, curvature) @ unit.T
    return data, Fit(coefficients, 1.0, np.ones(size), root), added


def _passed_on(information: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    """The covariance that the error in `root` passes on to the coefficients.

    A linear model has none. In log odds near ceiling, a larger spread of slopes needs a larger mean
    slope to give the same errors. `curvature` is the gradient's slope by each entry of `root`.
    """
    across, own = np.split(curvature, [len(information)])
    moves = np.linalg.solve(information, across)
    sizes, axes = np.linalg.eigh((own + own.T) / 2 - across.T @ moves)
    return moves @ axes / np.maximum(sizes, LEAST_CURVATURE) @ (moves @ axes).T


class _Likelihood:
    """Minus the log-likelihood. It keeps its last state, and each call starts from those modes."""

    def __init__(self, rows: _Rows) -> None:
        self.rows = rows
        self.modes = np.zeros((len(rows.starts), rows.z.shape[1]))

    def __call__(
        self, coefficients: np.ndarray, root: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """Its value, and its gradients in the coefficients and in `root`."""
        rows = self.rows
        self._find_modes(rows.x @ coefficients, root)
        inverse = np.linalg.inv(self.curvature)
        self.covariance = root @ inverse @ root.T  # Of each participant's b, given their trials.
        gap_value, gap_slope, _ = rows.gap_terms(coefficients)
        trials = np.sum(np.logaddexp(0, self.odds) - rows.above * self.odds)
        people = np.sum(self.modes**2) + np.linalg.slogdet(self.curvature)[1].sum()
        value = trials + people / 2 - rows.between.sum(axis=0) @ gap_value

        # The curvature's determinant changes with a row's log odds, directly and through the modes.
        spread = np.einsum("ij,ij->i", rows.blocks @ np.concatenate(self.covariance), rows.z)
        self.direct = spread * self.weights * (0.5 - self.chances)
        moved = np.einsum("pij,pj->pi", inverse, rows.summed(self.direct) @ root)
        residuals = rows.above - self.chances
        by_odds = self.direct - residuals - self.weights * (rows.blocks @ (moved @ root.T).ravel())
        by_root = rows.summed(by_odds).T @ self.modes + rows.summed(residuals).T @ moved
        by_root += (self.zz @ root @ inverse).sum(axis=0)
        by_gaps = rows.between.sum(axis=0) * gap_slope @ rows.differences
        return value, by_odds @ rows.x - by_gaps, by_root

    def linearised(self, coefficients: np.ndarray) -> CrossProducts:
        """A linear model with unit errors that has each participant's gradient and information."""
        rows, scale = self.rows, np.sqrt(np.maximum(self.weights, LEAST_WEIGHT**2))
        y = scale * self.odds + (rows.above - self.chances - self.direct) / scale
        parts = (scale[:, None] * rows.x, scale[:, None] * rows.z, y)
        data = CrossProducts.of(zip(*(np.split(p, rows.starts[1:]) for p in parts), strict=True))
        _, slope, weight = rows.gap_terms(coefficients)
        gaps = np.column_stack([rows.differences, rows.differences @ coefficients + slope / weight])
        return replace(data, ww=data.ww + gaps.T * (rows.between * weight)[:, None] @ gaps)

    def information(self, data: CrossProducts) -> np.ndarray:
        return (data.ww - data.zw.mT @ self.covariance @ data.zw).sum(axis=0)[:-1, :-1]

    def _find_modes(self, fixed: np.ndarray, root: np.ndarray) -> None:
        """Each participant's most probable u, by Newton's method."""
        rows, largest = self.rows, np.inf
        for _ in range(MOST_STEPS):
            self.odds = fixed + rows.blocks @ (self.modes @ root.T).ravel()
            self.chances = expit(self.odds)
            self.weights = self.chances * (1 - self.chances)
            self.zz = rows.summed(self.weights[:, None] * rows.z)
            self.curvature = np.eye(len(root)) + root.T @ self.zz @ root
            if largest < SMALL_STEP:
                return
            slope = rows.summed(rows.above - self.chances) @ root - self.modes
            step = np.linalg.solve(self.curvature, slope[..., None])[..., 0]
            sizes = np.maximum.reduceat(np.abs(rows.blocks @ (step @ root.T).ravel()), rows.starts)
            self.modes, largest = self.modes + step * _damping(sizes)[:, None], sizes.max()


def _pooled_fit(rows: _Rows) -> np.ndarray:
    """The coefficients if people were all alike. They are finite unless the outcomes separate."""
    coefficients = np.append(rows.pooled_cuts, np.zeros(rows.x.shape[1] - len(rows.pooled_cuts)))
    between = rows.between.sum(axis=0)
    for _ in range(MOST_STEPS):
        chances = expit(rows.x @ coefficients)
        _, slope, weight = rows.gap_terms(coefficients)
        information = rows.x.T * (chances * (1 - chances)) @ rows.x
        information += rows.differences.T * (between * weight) @ rows.differences
        if np.linalg.eigvalsh(information)[0] < LEAST_WEIGHT * len(chances):
            break
        gradient = (rows.above - chances) @ rows.x + between * slope @ rows.differences
        step = np.linalg.solve(information, gradient)
        size = np.abs(rows.x @ step).max()
        coefficients = coefficients + step * _damping(size)
        if size < SMALL_STEP:
            return coefficients
    raise NoEstimate(
        "the predictors tell some outcomes with certainty, as when nobody errs in a condition, so "
        "the log odds are infinite; leave out that condition or term"
    )


def _damping(change: np.ndarray) -> np.ndarray:
    """The share of a Newton step that is sure to improve a logistic likelihood.

    `change` is the most by which the whole step would move any row's log odds.
    """
    change = np.maximum(change, np.finfo(float).eps)
    return np.log1p(change) / change
