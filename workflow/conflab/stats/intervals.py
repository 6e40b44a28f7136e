"""Error bars for designs with repeated measures, from everyone who has each cell."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.skewed import mean_interval
from conflab.stats.evidence import margin


def within_means(
    cells: pd.DataFrame,
    within: Sequence[str],
    between: Sequence[str] = (),
    value: str = "mean",
    *,
    skewed: bool = False,
) -> pd.DataFrame:
    """Each cell's mean over everyone who has it, with a 95% interval.

    An `interval` that is `within` participants compares the cells of one group. It is the
    `ordinary` one of the mean if the group has no second cell with two participants. If the
    values are `skewed`, the ordinary one reaches further on the side of their long tail.
    """
    by = [*between, *within]
    each = cells.groupby(["participant", *by], observed=True)[value].mean().dropna().reset_index()
    each = each.assign(_all=0)
    own = each.groupby(by or "_all", observed=True)
    table = own[value].agg(n="size", mean="mean", sd="std", sem="sem")
    group = each.groupby(list(between) or "_all", observed=True).ngroup()
    person = each.groupby([group, "participant"]).ngroup()
    sem, df = _within_errors(*(np.asarray(x) for x in (each[value], own.ngroup(), group, person)))
    repeated = np.isfinite(sem)
    sem, mean = np.where(repeated, sem, table["sem"]), table["mean"].to_numpy()
    half = margin(sem, np.where(repeated, df, table["n"] - 1))
    table = table.assign(sem=sem, ci_low=mean - half, ci_high=mean + half)
    if skewed and not repeated.all():
        limits = np.array([mean_interval(values) for _, values in own[value]])
        table.loc[~repeated, ["ci_low", "ci_high"]] = limits[~repeated]
    table["interval"] = np.where(repeated, "within", "ordinary")
    return table.reset_index(drop=not by)


def as_proportions(means: pd.DataFrame) -> pd.DataFrame:
    """Near floor or ceiling, an interval would otherwise reach past what a proportion can be."""
    return means.assign(ci_low=means["ci_low"].clip(0, 1), ci_high=means["ci_high"].clip(0, 1))


def _within_errors(
    values: np.ndarray, cell: np.ndarray, group: np.ndarray, person: np.ndarray
) -> np.ndarray:
    """The standard error and df of each cell's distance from the mean of its group's J cells.

    The variance is the sum of each person's squared influence on that distance, times J / (J − 1).
    With complete cells this is exactly Cousineau's (2005) and Morey's (2008). A person who lacks a
    cell moves the other cells' means and not that one, and the interval widens accordingly.
    """
    sizes, groups = np.bincount(cell), group[np.unique(cell, return_index=True)[1]]
    usable = (sizes > 1) & (np.bincount(groups, sizes > 1)[groups] > 1)
    errors = np.full((2, len(sizes)), np.nan)
    if not usable.any():
        return errors
    values, cell, person = (column[usable[cell]] for column in (values, cell, person))
    cell, n, groups = (np.cumsum(usable) - 1)[cell], sizes[usable], groups[usable]
    count = np.bincount(groups)[groups]
    on_cell = (values - (np.bincount(cell, values) / n)[cell]) / np.sqrt(n * (n - 1))[cell]
    on_all = np.bincount(person, on_cell)[person] / count[cell]
    base = np.bincount(groups[cell], on_all**2 / np.bincount(person)[person])[groups]
    # Summed over a cell's people, `change` turns the group's `base` into that cell's variance.
    change = np.bincount(cell, (on_cell - on_all) ** 2 - on_all**2)
    variance = np.maximum(base + change, 0) * count / (count - 1)

    def weighted(terms: np.ndarray, power: int) -> np.ndarray:
        """In its own distance, a cell weighs J − 1 times as much as each other cell."""
        return np.bincount(groups, terms)[groups] + ((count - 1) ** power - 1) * terms

    def satterthwaite(variances: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):  # No value may vary at all.
            return weighted(variances, 2) ** 2 / weighted(variances**2 / (n - 1), 4)

    # A few people give a rough variance, so the df are also found as if all cells had the same one.
    df = np.fmin(satterthwaite(np.bincount(cell, on_cell**2)), satterthwaite(1 / n))
    errors[:, usable] = np.sqrt(variance), np.fmin(df, n - 1)
    return errors
