"""Tukey's test as the paper ran it, against each effect's pooled error, beside our own."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from conflab.significance import ALPHA
from conflab.stats.cells import complete_grid
from conflab.stats.tukey import tukey_hsd
from conflab.tables import groups, matching, stack

PAIR = ["analysis", "measure", "effect", "level_a", "level_b"]
COLUMNS = [*PAIR, "n", "means", "ms_error", "df", "q", "p_pooled", "p_own", "verdict_changes"]


def pooled_tukey(
    cells: pd.DataFrame, own: pd.DataFrame, analyses: Mapping[str, Mapping[str, Any]]
) -> pd.DataFrame:
    """A row for each pair of `own`, an experiment's Tukey tests."""
    parts = []
    for labels, pairs in groups(own, ["analysis", "measure", "effect"]):
        means = matching(cells, analysis=labels["analysis"], measure=labels["measure"])
        grid = complete_grid(means, analyses[labels["analysis"]]["factors"])
        pooled = tukey_hsd(grid, labels["effect"].split(":"), pooled=True)
        # The pairs come in the same order. Their labels may not: a saved 2 can be read as 2.0.
        kept = {column: pairs[column].to_numpy() for column in PAIR}
        parts.append(pooled.assign(**kept, p_pooled=pooled["p"], p_own=pairs["p"].to_numpy()))
    table = stack(parts).reindex(columns=COLUMNS)
    return table.assign(verdict_changes=(table["p_pooled"] < ALPHA) != (table["p_own"] < ALPHA))
