"""t tests of weighted sums of cell means, with their effect sizes and Bayes factors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pingouin

from conflab.stats.anova import ROUNDING
from conflab.stats.cells import complete_grid
from conflab.stats.evidence import Difference
from conflab.stats.null_results import bayes_factor
from conflab.stats.welch import welch_df

COLUMNS = ("n", "estimate", "ci_low", "ci_high", "t", "df", "p", "d_z", "d", "bf10")
# Factors, each with the weights of its levels.
Weights = Mapping[str, Mapping[Any, float]]


def contrast_test(
    cells: pd.DataFrame, within: Weights, between: Weights | None = None
) -> dict[str, Any]:
    """Test against zero the sum of cell means, each times the product of its levels' weights.

    `cells` is a table of `cell_means`. Everyone counts who has each cell whose weight is not zero.
    Without `between`, people are one sample, and two levels give the paired t test. Otherwise each
    group has its own variance, and two groups give Welch's test.
    """
    between = between or {}
    weights = {
        factor: {level: weight for level, weight in sorted(own.items()) if weight}
        for factor, own in {**between, **within}.items()
    }
    for factor in between:
        cells = cells[cells[factor].isin(weights[factor])]
    everyone = cells["participant"].unique().tolist()
    for factor in within:
        cells = cells[cells[factor].isin(weights[factor])]
    if any(cells[factor].nunique() < len(own) for factor, own in weights.items()) or cells.empty:
        return {"n": 0, "note": "nobody has a value at one of the levels"}
    grid = complete_grid(cells, list(within), everyone, list(between))
    row = {"n": len(grid.means), "dropped": ";".join(map(str, grid.dropped))}
    if grid.group_sizes.min() < 2:
        among = " of a group" * bool(between)
        return row | {"note": f"fewer than two participants{among} have the cells that it needs"}
    terms = grid.means.reshape(len(grid.means), -1) * _products([weights[f] for f in within])
    scores = terms.sum(axis=1)
    if np.abs(scores - grid.by_group(scores)[grid.groups]).max() <= ROUNDING * np.abs(terms).max():
        return row | {"note": "the contrast does not vary between participants"}
    if not between:
        return row | _one_sample(scores)
    samples = [scores[grid.groups == group] for group in range(len(grid.group_sizes))]
    return row | _of_groups(samples, _products([weights[factor] for factor in between]))


def _products(weights: Sequence[Mapping[Any, float]]) -> np.ndarray:
    """The weight of each combination of levels, with the last factor changing fastest."""
    products: np.ndarray = np.ones(1)
    for own in weights:
        products = np.kron(products, list(own.values()))
    return products


def _one_sample(scores: np.ndarray) -> dict[str, float]:
    mean = Difference.from_zero(scores)
    test = mean.described() | mean.t_test()
    d_z = pingouin.compute_effsize(scores, [0])
    return test | {"d_z": d_z, "bf10": bayes_factor(test["t"], len(scores))}


def _of_groups(samples: Sequence[np.ndarray], weights: np.ndarray) -> dict[str, float]:
    """For `d` and `bf10`, the groups with positive weights are one side and the rest the other."""
    sizes, means, variances = np.array([(len(x), x.mean(), x.var(ddof=1)) for x in samples]).T
    se = np.sqrt(weights**2 @ (variances / sizes))
    df = float(welch_df(variances, weights, sizes))
    contrast = Difference(weights @ means, se, df, tuple(map(len, samples)))
    test = contrast.described() | contrast.t_test()
    shares = weights / weights[weights > 0].sum()
    # The size of the one group whose mean would be as precise as the side's.
    sides = [1 / np.sum((shares**2 / sizes)[side]) for side in (shares > 0, shares < 0)]
    pooled_sd = np.sqrt(np.average(variances, weights=sizes - 1))
    return test | {"d": shares @ means / pooled_sd, "bf10": bayes_factor(test["t"], *sides)}
