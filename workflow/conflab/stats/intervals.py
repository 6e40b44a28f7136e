"""Error bars for designs with repeated measures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.stats.evidence import margin


def within_means(
    cells: pd.DataFrame, within: Sequence[str], between: Sequence[str] = (), value: str = "mean"
) -> pd.DataFrame:
    """Means with within-participant 95% intervals, after Cousineau (2005) and Morey (2008).

    Each participant's own mean is replaced by their group's, and the variance that this removes is
    put back. Only those with every cell count. If fewer than two have, or with no `within`,
    everyone counts and the `interval` is the ordinary one.
    """
    by = [*between, *within]
    each = cells.groupby(["participant", *by], observed=True)[value].mean().dropna().reset_index()
    count = len(each[list(within)].drop_duplicates()) if within else 1
    complete = each[each.groupby("participant")[value].transform("size") == count]
    repeated, spread = count > 1 and len(complete) >= 2 * count, each[value]
    if repeated:
        each = complete
        own = each.groupby("participant")[value].transform("mean")
        spread = (each[value] - own) * np.sqrt(count / (count - 1))
    groups = each.assign(_spread=spread, _all=0).groupby(by or "_all", observed=True)
    table = groups.agg(
        n=(value, "size"), mean=(value, "mean"), sd=(value, "std"), sem=("_spread", "sem")
    )
    half = margin(table["sem"], table["n"] - 1)
    table = table.assign(ci_low=table["mean"] - half, ci_high=table["mean"] + half)
    return table.assign(interval="within" if repeated else "ordinary").reset_index(drop=not by)
