"""Repeated-measures ANOVA for any number of factors, within and between participants.

Each effect is tested on its own orthonormal contrasts of the cell means. Their covariance gives
the error term, Greenhouse-Geisser's epsilon and Mauchly's W alike, so one derivation serves every
design. With groups of unequal size, each counts equally: these are Type III sums of squares.

`F`, `p` and `p_gg` pool the groups' errors, as other software does, which fails if a small group is
more spread. An effect is judged by `p_corrected`, for which each group has its own covariance.
Without groups, that is `p_gg`.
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
from conflab.stats.welch import cautious_df

COLUMNS = (
    *("effect", "n", "df1", "df2", "F", "p", "eta_p2", "epsilon", "p_gg"),
    *("F_corrected", "df1_corrected", "df2_corrected", "p_corrected", "correction"),
    *("mauchly_w", "p_mauchly", "ms_error", "dropped", "note"),
)
# Spread below this share of the data's size is rounding error, in any unit.
ROUNDING = 1e-12


def repeated_measures_anova(grid: CellGrid) -> pd.DataFrame:
    """A row for each main effect and interaction. `note` explains any value left empty."""
    rows = [effect_test(grid, effect) for effect in effects_of([*grid.between, *grid.levels])]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"df1": "Int64", "df2": "Int64"})


def effects_of(factors: Sequence[str]) -> list[tuple[str, ...]]:
    """The main effects, and then the interactions."""
    return [e for size in range(1, len(factors) + 1) for e in combinations(factors, size)]


def effect_test(
    grid: CellGrid, effect: Sequence[str], *, at_least_pooled: bool = False
) -> dict[str, Any]:
    """With `at_least_pooled`, the corrected test's error is never below the pooled one."""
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
    # The effect's sum of squares is this quadratic form of the groups' mean scores.
    form = contrasts.T @ np.linalg.solve(contrasts / sizes @ contrasts.T, contrasts)
    ss_effect, ss_error = max(np.sum(means * (form @ means)), 0), np.sum(residuals**2)
    row |= {"df1": df1, "df2": df2}
    if ss_error <= ROUNDING**2 * np.sum(grid.means**2):
        return row | {"note": "the effect does not vary between participants"}
    f_ratio = (ss_effect / df1) / (ss_error / df2)
    spectrum = np.linalg.svd(residuals, compute_uv=False) ** 2
    epsilon = spectrum.sum() ** 2 / (within_df * np.sum(spectrum**2))
    if len(sizes) > 1:
        most = f_ratio if at_least_pooled else np.inf
        corrected = _with_own_errors(ss_effect, form, residuals, grid, most)
    else:
        correction = "Greenhouse-Geisser" if within_df > 1 else ""
        corrected = _corrected(f_ratio, df1 * epsilon, df2 * epsilon, correction)
    return row | {
        "F": f_ratio,
        "p": fdtrc(df1, df2, f_ratio),
        "eta_p2": ss_effect / (ss_effect + ss_error),
        "epsilon": epsilon,
        "p_gg": fdtrc(df1 * epsilon, df2 * epsilon, f_ratio),
        "ms_error": ss_error / df2,
        **_mauchly(spectrum, within_df, n - len(sizes), cells=grid.means[0].size),
        **corrected,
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


def _with_own_errors(
    ss_effect: float, form: np.ndarray, residuals: np.ndarray, grid: CellGrid, most: float
) -> dict[str, Any]:
    """Box's approximation with a covariance for each group, after Brunner, Dette and Munk (1997).

    The sum of squares is divided by its expectation under the null hypothesis. Each of the two is
    taken as a chi-square with its mean and variance. For two groups this is Welch's statistic.
    """
    sizes, within_df = grid.group_sizes, residuals.shape[1]
    if sizes.min() < 2:
        return {"note": "a group has one participant with every cell, so its spread is unknown"}
    own = (residuals[grid.groups == group] for group in range(len(sizes)))
    # Of each group's mean scores, flattened, so that a dot product is the trace of a product.
    covariances = np.array([(r.T @ r).ravel() / (len(r) * (len(r) - 1)) for r in own])
    expected = np.diag(form) @ covariances[:, :: within_df + 1].sum(axis=1)
    variances = form**2 * (covariances @ covariances.T)
    df1 = expected**2 / variances.sum()
    df2 = expected**2 / np.sum(np.diag(variances) / (sizes - 1))
    df2 = min(df2, within_df * cautious_df(np.diag(form), sizes))
    correction = "Welch" if within_df == 1 else "Welch and Greenhouse-Geisser"
    return _corrected(min(ss_effect / expected, most), df1, df2, correction)


def _corrected(f_ratio: float, df1: float, df2: float, correction: str) -> dict[str, Any]:
    test = {"F": f_ratio, "df1": df1, "df2": df2, "p": fdtrc(df1, df2, f_ratio)}
    return {f"{name}_corrected": value for name, value in test.items()} | {"correction": correction}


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
