"""The AB tests and the context test, on each data set."""

from typing import Any

import pandas as pd

from conflab.stats.context import context_tests
from conflab.stats.dominance import dominance_tests
from conflab.studies.balakrishnan1996.design import DATA_SET, comparisons
from conflab.tables import leading


def dominance(trials: pd.DataFrame, permutations: int, seed: int) -> pd.DataFrame:
    """Blocks are taken together, as in the paper's Figures 5 and 9."""
    table = dominance_tests(trials, DATA_SET, permutations, seed)
    return leading(table, "experiment", "participant", "test", "statistic", "p")


def context(trials: pd.DataFrame, settings: dict[str, Any], seed: int) -> pd.DataFrame:
    chosen = comparisons(trials["block"].unique())
    return context_tests(trials, DATA_SET, chosen, seed=seed, **settings)
