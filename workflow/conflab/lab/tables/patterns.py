"""The 13 patterns."""

import pandas as pd

from conflab.lab.names import EXPERIMENT, MEASURES
from conflab.stats.patterns import pattern_table
from conflab.tables import leading

KEYS = {"levels of difficulty": "difficulty", "time pressure": "time_pressure"}


def patterns(trials: pd.DataFrame) -> pd.DataFrame:
    """A factor that happens to be called `difficulty` is not used: its direction is unknown."""
    names = {column: column for column in ("participant", *MEASURES.values())}
    names |= {f"patterns:{key}": key for key in KEYS.values()}
    table = pattern_table(trials.filter(names).rename(columns=names))
    for words, key in KEYS.items():
        unset = table["note"].fillna("").astype(str).str.contains(words)
        if f"patterns:{key}" not in trials:
            table.loc[unset, "note"] += f" Set '{key}' in the study file."
    return leading(table.assign(experiment=EXPERIMENT), "experiment")
