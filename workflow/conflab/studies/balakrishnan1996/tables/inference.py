"""The AB tests and the context test, on each data set."""

from typing import Any

import pandas as pd

from conflab.stats.context import context_tests
from conflab.stats.dominance import dominance_tests
from conflab.studies.balakrishnan1996.design import comparisons
from conflab.studies.balakrishnan1996.tables.curves import DATA_SET


def dominance(trials: pd.DataFrame, permutations: int, seed: int) -> pd.DataFrame:
    """Blocks are taken together, as in the paper's Figures 5 and 9."""
    table = dominance_tests(trials, DATA_SET, permutations, seed)
    first = ["experiment", "participant", "test", "statistic", "p"]
    return table[list(dict.fromkeys([*first, *table]))]


def context(trials: pd.DataFrame, settings: dict[str, Any], seed: int) -> pd.DataFrame:
    chosen = comparisons(trials["block"].unique())
    return context_tests(trials, DATA_SET, chosen, seed=seed, **settings)
