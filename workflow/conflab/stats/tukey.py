"""Tukey's HSD test within participants."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtr

from conflab.stats.anova import effect_test
from conflab.stats.cells import CellGrid

COLUMNS = ("effect", "level_a", "level_b", "difference", "n", "means", "ms_error", "df", "q", "p")


def tukey_hsd(grid: CellGrid, effect: Sequence[str]) -> pd.DataFrame:
    """Every pair of the effect's marginal means, against that effect's own ANOVA error term.

    `difference` is b minus a. The error term is pooled over pairs, so the test assumes sphericity.
    """
    effect = [factor for factor in grid.levels if factor in effect]
    test = effect_test(grid, effect)
    if "ms_error" not in test:
        return pd.DataFrame(columns=COLUMNS)
    averaged = [axis for axis, factor in enumerate(grid.levels, 1) if factor not in effect]
    means = grid.means.mean(axis=(0, *averaged)).ravel()
    cells = product(*(grid.levels[factor] for factor in effect))
    labels = np.array([":".join(map(str, cell)) for cell in cells])
    a, b = np.array(list(combinations(range(len(means)), 2))).T
    q = np.abs(means[b] - means[a]) / np.sqrt(test["ms_error"] * len(means) / grid.means.size)
    values = (
        *(test["effect"], labels[a], labels[b], means[b] - means[a], test["n"], len(means)),
        *(test["ms_error"], test["df2"], q, studentized_range_tail(q, len(means), test["df2"])),
    )
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))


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
