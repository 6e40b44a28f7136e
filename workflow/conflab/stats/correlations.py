"""Rank correlations across participants, with intervals and a correction for their number."""

import numpy as np
import pandas as pd
import pingouin

from conflab.stats.simple_effects import holm

COLUMNS = ("covariate", "measure", "n", "r_s", "ci_low", "ci_high", "df", "p")
# With fewer, the t approximation to Spearman's test rejects too often.
FEWEST = 8


def correlations(covariates: pd.DataFrame, measures: pd.DataFrame) -> pd.DataFrame:
    """Of each covariate with each measure. Both tables have the same row for each participant."""
    rows = [
        {"covariate": covariate, "measure": measure} | _spearman(x, y)
        for covariate, x in covariates.items()
        for measure, y in measures.items()
    ]
    table = pd.DataFrame(rows, columns=[*COLUMNS, "note"]).astype({"p": float})
    corrected = {"p_holm": holm(table["p"].to_numpy()), "family": table["p"].count()}
    return table.assign(**corrected, note=table.pop("note"))


def within_groups(x: pd.Series, y: pd.Series, group: pd.Series) -> float:
    """The correlation of the ranks once each group's mean rank is taken from them."""
    both = pd.DataFrame({"x": x, "y": y, "group": group}).dropna()
    ranks = both[["x", "y"]].rank()
    left = ranks - ranks.groupby(both["group"]).transform("mean")
    return left["x"].corr(left["y"]) if len(left) >= FEWEST and left.any().all() else np.nan


def _spearman(x: pd.Series, y: pd.Series) -> dict[str, float | str]:
    known = x.notna() & y.notna()
    x, y, n = x[known], y[known], int(known.sum())
    if n < FEWEST:
        return {"n": n, "note": f"fewer than {FEWEST} participants have both values"}
    if min(x.nunique(), y.nunique()) < 2:
        return {"n": n, "note": "one of the two is the same for everyone"}
    r, p = pingouin.corr(x, y, method="spearman").iloc[0][["r", "p_val"]]
    # pingouin's interval is Pearson's, with the variance 1 / (n - 3). Bonett and Wright (2000)
    # multiply that by 1 + r² / 2 for ranks, which is the same as having fewer people.
    worth = 3 + (n - 3) / (1 + r**2 / 2)
    low, high = np.nan, np.nan
    if not np.isclose(abs(r), 1):  # At 1 the interval would have no width.
        low, high = pingouin.compute_esci(r, worth, eftype="r", decimals=12)
    return {"n": n, "r_s": r, "ci_low": low, "ci_high": high, "df": n - 2, "p": p, "note": ""}
