"""The marks by which the two-choice models differ, in the data and under each fitted model.

A model's value is what it expects for the very choices that each participant made, so the two
differ only in the ratings.
"""

import numpy as np
import pandas as pd

# As each reads after "the".
SIGNATURES = {
    "error_slope": "change in the rating of errors with each easier level",
    "correct_slope": "change in the rating of correct choices with each easier level",
    "gap": "rating of correct choices less that of errors",
    "gap_asymmetry": "gap between the ratings of correct choices and errors after the second "
    "response, less that after the first",
    "sure_errors": "share of errors that got the top rating",
}
COLUMNS = ["signature", "model", "n", "observed", "sem", "predicted"]
FIT = ["participant", "model"]


def given_choices(cells: pd.DataFrame) -> pd.DataFrame:
    """`predicted_cells`, with the expected trials of each choice scaled to the observed ones."""
    choice = [key for key in (*FIT, "condition", "level", "stimulus", "response") if key in cells]
    totals = cells.groupby(choice)[["observed", "expected"]].transform("sum")
    scaled = cells["expected"] * totals["observed"] / totals["expected"]
    return cells.assign(expected=scaled.fillna(0))


def signatures(cells: pd.DataFrame) -> pd.DataFrame:
    """Means over the participants who have each signature, and the data's standard error."""
    if cells.empty:
        return pd.DataFrame(columns=COLUMNS)
    cells = given_choices(cells)
    each = {
        "observed": _of_each_fit(cells, "observed"),
        "predicted": _of_each_fit(cells, "expected"),
    }
    own = pd.DataFrame(each).dropna().groupby(["signature", "model"], sort=False)
    table = own["observed"].agg(n="size", observed="mean", sem="sem")
    return table.assign(predicted=own["predicted"].mean()).reset_index()[COLUMNS]


def _of_each_fit(cells: pd.DataFrame, count: str) -> pd.Series:
    fit, fits = pd.MultiIndex.from_frame(cells[FIT]).factorize()
    rating, level, second = (cells[name].to_numpy() for name in ("rating", "level", "response"))
    right, wrong = (cells[count].to_numpy() * (cells["correct"].to_numpy() == x) for x in (1, 0))

    def mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        total = np.bincount(fit, weights)
        return np.bincount(fit, weights * values) / np.where(total > 0, total, np.nan)

    def slope(weights: np.ndarray) -> np.ndarray:
        distance = level - mean(level, weights)[fit]
        spread = mean(distance**2, weights)
        return mean(distance * rating, weights) / np.where(spread > 1e-9, spread, np.nan)

    def gap(among: np.ndarray | int) -> np.ndarray:
        return mean(rating, right * among) - mean(rating, wrong * among)

    values = [slope(wrong), slope(right), gap(1), gap(second) - gap(1 - second)]
    values.append(mean(rating == rating.max(), wrong))
    columns = pd.Index(list(SIGNATURES), name="signature")
    return pd.DataFrame(np.column_stack(values), fits.set_names(FIT), columns).stack()
