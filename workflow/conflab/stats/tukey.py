"""Tukey's test of every pair of means, within and between participants."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtr, stdtr

from conflab.stats.anova import ROUNDING, effect_test
from conflab.stats.cells import CellGrid
from conflab.stats.welch import welch_df

COLUMNS = (
    *("effect", "level_a", "level_b", "difference", "n", "means"),
    *("error", "ms_error", "df", "q", "p_tukey", "correction", "p", "note"),
)
# Pairs' own errors vary apart, which the studentized range does not allow for: among 8 means of 8
# people it rejects 10% of true nulls. With at least this many df for each mean beyond the first, it
# stays below 6.5%. With fewer, Bonferroni's correction takes its place.
LEAST_DF_PER_MEAN = 3.5


def tukey_hsd(grid: CellGrid, effect: Sequence[str], *, pooled: bool = False) -> pd.DataFrame:
    """Every pair of the effect's marginal means, in which groups count equally.

    `difference` is b minus a. Each pair has its own error, and each group its own variance.
    `pooled` takes the effect's ANOVA error instead. That assumes sphericity and equal spreads, and
    is far too small for the cells of an interaction, which also differ by the main effects.
    """
    factors = grid.between | grid.levels
    effect = [factor for factor in factors if factor in effect]
    test = effect_test(grid, effect)
    if "ms_error" not in test:
        return pd.DataFrame(columns=COLUMNS)
    cells = product(*(factors[factor] for factor in effect))
    labels = np.array([":".join(map(str, cell)) for cell in cells])
    a, b = np.array(list(combinations(range(len(labels)), 2))).T
    averaged = tuple(axis for axis, factor in enumerate(grid.levels, 1) if factor not in effect)
    scores = grid.means.mean(axis=averaged).reshape(len(grid.means), -1)
    shares = _group_shares(grid, effect)
    means = (shares @ grid.by_group(scores)).ravel()
    # For each mean: its column of `scores`, and each group's share in it.
    rows, columns = np.divmod(np.arange(len(means)), scores.shape[1])
    shares = shares[rows]
    if pooled:
        cells_in_score = grid.means[0].size / scores.shape[1]
        each = test["ms_error"] / cells_in_score * (shares**2 @ (1 / grid.group_sizes))
        variance = each[a] + each[b]
        error = {"error": "pooled", "ms_error": test["ms_error"], "df": test["df2"], "n": test["n"]}
    else:
        variance, error = _own_errors(grid, scores, (shares[a], shares[b]), columns[a], columns[b])
    pairs = {"level_a": labels[a], "level_b": labels[b], "difference": means[b] - means[a]}
    q = np.abs(pairs["difference"]) / np.sqrt(variance / 2)
    table = {"effect": test["effect"], **pairs, "means": len(means), "q": q, **error}
    table |= _adjusted_p(q, len(means), np.broadcast_to(error["df"], q.shape), pooled)
    return pd.DataFrame({column: table.get(column, np.nan) for column in COLUMNS})


def _group_shares(grid: CellGrid, effect: Sequence[str]) -> np.ndarray:
    """Shaped (combinations of the effect's between levels, groups)."""
    shares = np.ones((1, 1))
    for factor, levels in grid.between.items():
        own = np.eye(len(levels))
        shares = np.kron(shares, own if factor in effect else own.mean(axis=0, keepdims=True))
    return shares


def _own_errors(
    grid: CellGrid,
    scores: np.ndarray,
    shares: tuple[np.ndarray, np.ndarray],
    a: np.ndarray,
    b: np.ndarray,
) -> tuple[np.ndarray, dict[str, Any]]:
    """The variance of each pair's difference, and the columns that describe it.

    `a` and `b` are the pairs' columns of `scores`, and `shares` their shares of the groups, shaped
    (pairs, groups). A group enters one of a pair's means, both alike, or neither.
    """
    sizes, weights = grid.group_sizes, np.maximum(*shares)
    in_a, in_b = (own > 0 for own in shares)
    residuals = scores - grid.by_group(scores)[grid.groups]
    own = (residuals[grid.groups == group] for group in range(len(sizes)))
    counts = np.maximum(sizes, 2)
    covariances = np.stack([r.T @ r for r in own], axis=-1) / (counts - 1)
    variances = in_a * covariances[a, a] + in_b * covariances[b, b]
    variances -= 2 * in_a * in_b * covariances[a, b]
    constant = variances.sum(axis=1) <= ROUNDING * covariances.max()
    alone = (weights[:, sizes < 2] > 0).any(axis=1)
    variances[constant | alone] = np.nan
    note = np.where(constant, "the difference does not vary between participants", "")
    return np.sum(weights**2 * variances / sizes, axis=1), {
        "n": (weights > 0) @ sizes,
        "error": "Games-Howell" if grid.between else "separate",
        "df": welch_df(variances, weights, counts).round(9) if grid.between else sizes[0] - 1,
        "note": np.where(alone, "a group has one participant with every cell", note),
    }


def _adjusted_p(q: np.ndarray, means: int, df: np.ndarray, pooled: bool) -> dict[str, np.ndarray]:
    p = np.full(len(q), np.nan)
    for own in np.unique(df[np.isfinite(q)]):
        p[df == own] = studentized_range_tail(q[df == own], means, own)
    few = (df < LEAST_DF_PER_MEAN * (means - 1)) & (means > 2 and not pooled)
    bonferroni = np.minimum(len(q) * 2 * stdtr(df, -q / np.sqrt(2)), 1)
    correction = np.where(np.isnan(q), "", np.where(few, "Bonferroni", "Tukey"))
    return {"p_tukey": p, "correction": correction, "p": np.where(few, bonferroni, p)}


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
