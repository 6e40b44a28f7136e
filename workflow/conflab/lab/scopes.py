"""The rows and measures of the table `metacognition`, which several analyses read.

`designs` are lists of within factors. `scope` is `all` for all of a participant's trials, `cell`
for a cell of the first design, and `factor` for a level of a factor that is compared by itself.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

MEASURES = (
    *("hit_rate", "false_alarm_rate", "d_prime", "criterion", "meta_d", "m_ratio", "auroc2"),
    *("zroc_slope", "overconfidence", "brier"),
)
# A ratio of two SDs, for which 1/2 and 2 are equally far from 1. Its logarithm is analysed.
RATIO = "zroc_slope"
# These depend on how the counts of ratings are padded, and so are computed in two ways.
PADDED = ("meta_d", "m_ratio")
Designs = list[list[str]]
NAMES = {"d_prime": "d′", "meta_d": "meta-d′", "m_ratio": "M-ratio", "auroc2": "type-2 ROC area"}


def scopes(designs: Designs) -> list[tuple[str, list[str]]]:
    return [("all", []), *(("factor" if n else "cell", by) for n, by in enumerate(designs))]


def factors_in(designs: Designs) -> list[str]:
    return [factor for by in designs for factor in by]


def rows_of(table: pd.DataFrame, scope: str, by: list[str]) -> pd.DataFrame:
    return table[table["scope"] == scope].dropna(subset=by)


def measures_by_scope(
    each: pd.DataFrame, designs: Designs
) -> Iterator[tuple[str, list[str], str, pd.DataFrame]]:
    """The rows of each scope, with each measure in turn as their `mean`."""
    for scope, by in scopes(designs):
        rows = rows_of(each, scope, by)
        for measure in (measure for measure in MEASURES if measure in each):
            mean = rows[measure].astype(float)
            yield scope, by, measure, rows.assign(mean=np.log(mean) if measure == RATIO else mean)


def repadded(cells: pd.DataFrame, measure: str) -> pd.DataFrame:
    """The cells with their `mean` under the second padding, which is spread like the ratings."""
    # Rounded, or a test of people with equal values would find effects in the search's own error.
    other = cells["m_ratio_repadded"].round(3) * (cells["d_prime"] if measure == "meta_d" else 1)
    return cells.assign(mean=other.fillna(cells["mean"]))
