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
    rows = pd.DataFrame({"group": group, "cell": own.ngroup(), "value": each[value]})
    errors = _within_errors(rows.assign(person=each.groupby([group, "participant"]).ngroup()))
    errors = errors.reindex(range(len(table))).set_axis(table.index)
    repeated = errors["sem"].notna()
    table["sem"] = errors["sem"].where(repeated, table["sem"])
    half = margin(table["sem"], errors["df"].where(repeated, table["n"] - 1))
    table = table.assign(ci_low=table["mean"] - half, ci_high=table["mean"] + half)
    if skewed and not repeated.all():
        limits = np.array([mean_interval(values) for _, values in own[value]])
        table.loc[~repeated, ["ci_low", "ci_high"]] = limits[~repeated]
    table["interval"] = np.where(repeated, "within", "ordinary")
    return table.reset_index(drop=not by)


def as_proportions(means: pd.DataFrame) -> pd.DataFrame:
    """Near floor or ceiling, an interval would otherwise reach past what a proportion can be."""
    return means.assign(ci_low=means["ci_low"].clip(0, 1), ci_high=means["ci_high"].clip(0, 1))


def _within_errors(rows: pd.DataFrame) -> pd.DataFrame:
    """The `sem` and `df` of each cell's distance from the mean of its group's J cells.

    The variance is the sum of each person's squared influence on that distance, times J / (J − 1).
    With complete cells this is exactly Cousineau's (2005) and Morey's (2008). A person who lacks a
    cell moves the other cells' means and not that one, and the interval widens accordingly.
    """
    rows = rows[rows.groupby("cell")["value"].transform("size") > 1]
    rows = rows.assign(cells=rows.groupby("group")["cell"].transform("nunique")).query("cells > 1")
    values = rows.groupby("cell")["value"]
    n = values.transform("size")
    on_cell = (rows["value"] - values.transform("mean")) / np.sqrt(n * (n - 1))
    on_all = on_cell.groupby(rows["person"]).transform("sum") / rows["cells"]
    everyone = (on_all**2).where(~rows["person"].duplicated(), 0).groupby(rows["group"])
    # Summed over a cell's people, `change` turns the group's `base` into that cell's variance.
    rows = rows.assign(change=(on_cell - on_all) ** 2 - on_all**2, base=everyone.transform("sum"))
    by_cell = rows.groupby("cell")
    cells = by_cell[["group", "cells", "base"]].first().assign(n=by_cell.size())
    count = cells["cells"]
    variance = (cells["base"] + by_cell["change"].sum()).clip(lower=0) * count / (count - 1)
    # A few people give a rough variance, so the df are also found as if all cells had the same one.
    own = (on_cell**2).groupby(rows["cell"]).sum()
    df = np.fmin(_satterthwaite(own, cells), _satterthwaite(1 / cells["n"], cells))
    return pd.DataFrame({"sem": np.sqrt(variance), "df": np.fmin(df, cells["n"] - 1)})


def _satterthwaite(variances: pd.Series, cells: pd.DataFrame) -> pd.Series:
    """The df of each cell's distance, in which it weighs J − 1 times as much as each other cell."""

    def weighted(terms: pd.Series, power: int) -> pd.Series:
        total = terms.groupby(cells["group"]).transform("sum")
        return total + ((cells["cells"] - 1) ** power - 1) * terms

    return weighted(variances, 2) ** 2 / weighted(variances**2 / (cells["n"] - 1), 4)
