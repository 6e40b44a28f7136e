"""Tukey's HSD test, within and between participants."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtr

from conflab.stats.anova import ROUNDING, effect_test
from conflab.stats.cells import CellGrid

COLUMNS = ("effect", "level_a", "level_b", "difference", "n", "means", "ms_error", "df", "q", "p")


def tukey_hsd(grid: CellGrid, effect: Sequence[str], *, pooled: bool = True) -> pd.DataFrame:
    """Every pair of the effect's marginal means. `difference` is b minus a.

    `pooled` tests each against the effect's own ANOVA error term, and so assumes sphericity.
    Otherwise each pair has its own error, as it always does in an effect with a between factor.
    """
    factors = grid.between | grid.levels
    effect = [factor for factor in factors if factor in effect]
    test = effect_test(grid, effect)
    if "ms_error" not in test:
        return pd.DataFrame(columns=COLUMNS)
    averaged = [axis for axis, factor in enumerate(grid.levels, 1) if factor not in effect]
    cells = product(*(factors[factor] for factor in effect))
    labels = np.array([":".join(map(str, cell)) for cell in cells])
    a, b = np.array(list(combinations(range(len(labels)), 2))).T
    if pooled and not grid.between:
        means, error, df = (
            grid.means.mean(axis=(0, *averaged)).ravel(),
            test["ms_error"],
            test["df2"],
        )
        variance = error * len(means) / grid.means.size
    else:
        scores = grid.means.mean(axis=tuple(averaged)).reshape(len(grid.means), -1)
        means, covariance, df = _marginal_means(grid, effect, scores)
        variance = (covariance[a, a] + covariance[b, b]) / 2 - covariance[a, b]
        # A pair whose difference is the same in everyone has no test.
        error, variance = np.nan, np.where(variance > ROUNDING * covariance.max(), variance, np.nan)
        if pooled and not set(effect) & set(grid.between):
            error, df, sizes = test["ms_error"], test["df2"], grid.group_sizes
            variance = error * len(means) / grid.means[0].size * np.mean(1 / sizes) / len(sizes)
    q = np.abs(means[b] - means[a]) / np.sqrt(variance)
    values = (
        *(test["effect"], labels[a], labels[b], means[b] - means[a], test["n"], len(means)),
        *(error, df, q, studentized_range_tail(q, len(means), df)),
    )
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))


def _marginal_means(
    grid: CellGrid, effect: Sequence[str], scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, int]:
    """The means, in which groups count equally, with their covariance and its df."""
    means, sizes = grid.by_group(scores), grid.group_sizes
    residuals, df = scores - means[grid.groups], len(scores) - len(sizes)
    weights = np.ones((1, 1))
    for factor, levels in grid.between.items():
        own = np.eye(len(levels))
        weights = np.kron(weights, own if factor in effect else own.mean(axis=0, keepdims=True))
    covariance = np.kron(weights / sizes @ weights.T, residuals.T @ residuals / df)
    return (weights @ means).ravel(), covariance, df


def studentized_range_tail(q: np.ndarray, means: int, df: float) -> np.ndarray:
    """P(Q > q), by the trapezoid rule, which converges geometrically on these smooth integrands.

    scipy.stats.studentized_range takes a second to load and integrates one value at a time, to an
    absolute tolerance that leaves small p-values wrong.
    """
    scale, weights = np.ones(1), np.ones(1)
    if np.isfinite(df):
        low, high = 0.5 * np.log(chdtri(df, np.array([1 - 1e-15, 1e-15])) / df)
        scale = np.exp(np.linspace(low, high, max(64, round(640 / df))))
        log_density = df * (np.log(scale) - scale**2 / 2)
        weights = np.exp(log_density - log_density.max())
    largest, step = np.linspace(-8, 16, 161, retstep=True)
    below = ndtr(largest)
    density = step * means * np.exp(-(largest**2) / 2) / np.sqrt(2 * np.pi) * below ** (means - 1)

    def tail(value: float) -> float:
        # Given the largest mean, the chance that another lies more than the range below it.
        far = np.minimum(ndtr(largest - value * scale[:, None]) / below, 1 - 1e-16)
        return weights @ -np.expm1((means - 1) * np.log1p(-far)) @ density / weights.sum()

    return np.minimum([tail(value) for value in q], 1)
