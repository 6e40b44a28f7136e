"""Repeated-measures ANOVA for any number of factors, within and between participants.

Each effect is tested on its own orthonormal contrasts of the cell means. Their covariance gives
the error term, Greenhouse-Geisser's epsilon and Mauchly's W alike, so one derivation serves every
design. With groups of unequal size, each counts equally: these are Type III sums of squares.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import helmert
from scipy.special import chdtrc, fdtrc

from conflab.stats.cells import CellGrid

COLUMNS = (
    *("effect", "n", "df1", "df2", "F", "p", "eta_p2", "epsilon", "p_gg"),
    *("mauchly_w", "p_mauchly", "ms_error", "dropped", "note"),
)
# Spread below this share of the data's size is rounding error, in any unit.
ROUNDING = 1e-12


def repeated_measures_anova(grid: CellGrid) -> pd.DataFrame:
    """A row for each main effect and interaction. `note` explains any value left empty."""
    factors = [*grid.between, *grid.levels]
    effects = [e for size in range(1, len(factors) + 1) for e in combinations(factors, size)]
    rows = [effect_test(grid, effect) for effect in effects]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"df1": "Int64", "df2": "Int64"})


def effect_test(grid: CellGrid, effect: Sequence[str]) -> dict[str, Any]:
    n = len(grid.means)
    row: dict[str, Any] = {
        "effect": ":".join(effect),
        "n": n,
        "dropped": ";".join(map(str, grid.dropped)),
    }
    if n < 2:
        return row | {"note": "fewer than two participants have every cell"}
    if any(len((grid.levels | grid.between)[factor]) < 2 for factor in effect):
        return row | {"note": "a factor has only one level"}
    sizes = grid.group_sizes
    if sizes.min() < 1 or n <= len(sizes):
        return row | {"note": "a group has too few participants with every cell"}
    scores = _contrast_scores(grid, effect)
    means, across = grid.by_group(scores), _bases(grid.between, effect)
    contrasts: np.ndarray = reduce(np.kron, [np.ones((1, 1)), *across])
    within_df = scores.shape[1]
    df1, df2 = within_df * len(contrasts), within_df * (n - len(sizes))
    residuals = scores - means[grid.groups]
    ss_effect, ss_error = _sum_of_squares(means, contrasts, sizes), np.sum(residuals**2)
    row |= {"df1": df1, "df2": df2}
    if ss_error <= ROUNDING**2 * np.sum(grid.means**2):
        return row | {"note": "the effect does not vary between participants"}
    f_ratio = (ss_effect / df1) / (ss_error / df2)
    spectrum = np.linalg.svd(residuals, compute_uv=False) ** 2
    epsilon = spectrum.sum() ** 2 / (within_df * np.sum(spectrum**2))
    return row | {
        "F": f_ratio,
        "p": fdtrc(df1, df2, f_ratio),
        "eta_p2": ss_effect / (ss_effect + ss_error),
        "epsilon": epsilon,
        "p_gg": fdtrc(df1 * epsilon, df2 * epsilon, f_ratio),
        "ms_error": ss_error / df2,
        **_mauchly(spectrum, within_df, n - len(sizes), cells=grid.means[0].size),
    }


def _contrast_scores(grid: CellGrid, effect: Sequence[str]) -> np.ndarray:
    """Each participant's scores on the effect's orthonormal contrasts: (participants, df)."""
    return reduce(
        lambda scores, basis: np.tensordot(scores, basis, axes=(1, 1)),
        _bases(grid.levels, effect),
        grid.means,
    ).reshape(len(grid.means), -1)


def _bases(factors: Mapping[str, list[Any]], effect: Sequence[str]) -> list[np.ndarray]:
    """For each factor, its contrasts if it is part of the effect, and otherwise its average."""
    return [
        helmert(len(levels), full=True)[slice(1, None) if factor in effect else slice(1)]
        for factor, levels in factors.items()
    ]


def _sum_of_squares(means: np.ndarray, contrasts: np.ndarray, sizes: np.ndarray) -> float:
    """Of the hypothesis that these contrasts of the groups' mean scores are zero."""
    if len(sizes) == 1:
        return sizes[0] * np.sum(means**2)
    estimates = contrasts @ means
    return np.sum(estimates * np.linalg.solve(contrasts / sizes @ contrasts.T, estimates))


def _mauchly(spectrum: np.ndarray, d: int, n: int, cells: int) -> dict[str, Any]:
    """Mauchly's test for `d` contrasts and `n` error df, with the second-order term as in R."""
    if d == 1:
        return {"note": "sphericity always holds with one degree of freedom"}
    if n < d or spectrum.min() <= ROUNDING * spectrum.max():
        return {"note": "Mauchly's test is undefined: the contrasts' covariance is singular"}
    log_w = np.sum(np.log(spectrum / spectrum.mean()))
    rho = 1 - (2 * d**2 + d + 2) / (6 * d * n)
    omega = (d + 2) * (d - 1) * (d - 2) / (288 * (n * d * rho) ** 2)
    omega *= 2 * d**3 + 6 * d**2 + 3 * cells + 2
    chi_square, df = max(-n * rho * log_w, 0), d * (d + 1) / 2 - 1
    first, second = chdtrc(df, chi_square), chdtrc(df + 4, chi_square)
    return {"mauchly_w": np.exp(log_w), "p_mauchly": min(first + omega * (second - first), 1)}
