"""A linear mixed model with correlated random slopes, fitted by REML.

A participant's trials are y = X β + Z b + e, with their own b ~ N(0, σ² D) and e ~ N(0, σ² I). So y
has the covariance σ² V, with V = I + Z D Z'. The fit needs only each participant's cross-products,
so its cost does not grow with the trials, as it does in a general library.

D = S L L' S. The diagonal S has one standard deviation for each term, such as a factor, and L L' is
the shape: how a term's columns differ in variance, and how all columns correlate. A few people
cannot determine a large shape, so a penalty can draw it towards the identity.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize

# Of the deviance for each participant. Estimates are then within 0.01 standard errors of lme4's.
SLOPE_SOUGHT = 1e-3
# Of a term's SD to its sampling error. Larger ratios would change no weight, and would cost digits.
LARGEST_RATIO = 200
# A share of the residual variance about X β that is added to σ². It keeps σ² above rounding error
# when a measure repeats within each participant's cells.
LEAST_NOISE = 1e-6


@dataclass(frozen=True)
class CrossProducts:
    """Z'Z, Z'W and W'W for each participant, where W is X with y as a last column."""

    zz: np.ndarray
    zw: np.ndarray
    ww: np.ndarray
    trials: int

    @classmethod
    def of(cls, people: Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> Self:
        """From each participant's X, Z and y, which have a row for each trial."""
        products, trials = [], 0
        for x, z, y in people:
            w = np.column_stack([x, y])
            products.append((z.T @ z, z.T @ w, w.T @ w))
            trials += len(y)
        zz, zw, ww = map(np.array, zip(*products, strict=True))
        return cls(zz, zw, ww, trials)


@dataclass(frozen=True)
class Fit:
    coefficients: np.ndarray  # β
    residual_variance: float  # σ²
    sds: np.ndarray  # The diagonal of S
    shape_root: np.ndarray  # L

    @property
    def root(self) -> np.ndarray:
        """S L, which times its transpose is D."""
        return self.sds[:, None] * self.shape_root


def fit_reml(data: CrossProducts, terms: Sequence[int], shrinkage: float) -> Fit:
    """`terms` counts each random term's columns in Z.

    The penalty weighs as much as `shrinkage` participants for each column of Z. At 0 the model is
    lme4's. X must have full rank, and must not fit y exactly.
    """
    people, size = data.zz.shape[:2]
    term, below = np.repeat(np.arange(len(terms)), terms), np.tril_indices(size, -1)
    prior = shrinkage * size
    # These units give the deviance about the same curvature in every parameter.
    sampling_error = np.sqrt(
        people * np.divide(terms, np.bincount(term, data.zz.sum(0).diagonal()))
    )
    stretch = np.sqrt(np.multiply(terms, people / (people + prior)))

    def unpack(parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """S, its derivative, and L. A standard deviation may pass through zero."""
        spread, diagonal, rest = np.split(parameters, [len(terms), len(terms) + size])
        shape_root = np.diag(np.exp(diagonal))
        shape_root[below] = rest
        sds = np.sinh(spread / stretch) * sampling_error
        return sds[term], np.cosh(spread / stretch) * sampling_error / stretch, shape_root

    def penalised(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        sds, sd_slopes, shape_root = unpack(parameters)
        deviance, by_root, _, _ = _profile(data, sds[:, None] * shape_root)
        diagonal = shape_root.diagonal()
        penalty = np.sum(shape_root**2) - 2 * np.log(diagonal).sum() - size
        by_shape = sds[:, None] * by_root + 2 * prior * shape_root
        slopes = [
            np.bincount(term, np.sum(by_root * shape_root, axis=1)) * sd_slopes,
            by_shape.diagonal() * diagonal - 2 * prior,
            by_shape[below],
        ]
        weight = people + prior
        return (deviance + prior * penalty) / weight, np.concatenate(slopes) / weight

    # The size of D belongs in S, so L is kept small. Its diagonal may come close to zero.
    bounds = [(-limit, limit) for limit in np.arcsinh(LARGEST_RATIO) * stretch]
    bounds += [(-8, 2)] * size + [(-8, 8)] * len(below[0])
    start = np.zeros(len(bounds))
    start[: len(terms)] = 1.5 * stretch
    best = minimize(
        penalised,
        start,
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        options={"ftol": 0, "gtol": SLOPE_SOUGHT},
    )
    sds, _, shape_root = unpack(best.x)
    _, _, coefficients, variance = _profile(data, sds[:, None] * shape_root)
    return Fit(coefficients, variance, sds, shape_root)


def woodbury(zz: np.ndarray, root: np.ndarray) -> tuple[np.ndarray, float]:
    """Each participant's T in V⁻¹ = I - Z T Z', and the sum of their ln |V|, for D = root root'.

    D is never inverted, so it may be singular.
    """
    inflation = np.eye(len(root)) + root.T @ zz @ root
    return root @ np.linalg.inv(inflation) @ root.T, np.linalg.slogdet(inflation)[1].sum()


def _profile(data: CrossProducts, root: np.ndarray) -> tuple[float, np.ndarray, np.ndarray, float]:
    """The REML deviance with β and σ² at their best, its gradient in `root`, β and σ²."""
    t, log_size = woodbury(data.zz, root)
    explained, columns = t @ data.zw, data.zw.shape[-1]
    total = data.ww.sum(axis=0)
    wvw = total - data.zw.reshape(-1, columns).T @ explained.reshape(-1, columns)
    inverse = np.linalg.inv(wvw[:-1, :-1])
    coefficients = inverse @ wvw[:-1, -1]
    to_residual, df = np.append(-coefficients, 1), data.trials - len(coefficients)
    squares = to_residual @ (wvw + LEAST_NOISE * total) @ to_residual
    deviance = log_size - np.linalg.slogdet(inverse)[1] + df * np.log(squares / total[-1, -1])

    zvw = data.zw - data.zz @ explained
    # The gradient in D is the sum of Z'V⁻¹Z less what the residuals and the fit of β account for.
    fitted = np.outer(to_residual, to_residual) * df / squares
    fitted[:-1, :-1] += inverse
    by_d = (data.zz - data.zz @ t @ data.zz - zvw @ fitted @ zvw.mT).sum(axis=0)
    return deviance, 2 * by_d @ root, coefficients, squares / df
