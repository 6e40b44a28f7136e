"""The 13 patterns in people, beside those in the model."""

import pandas as pd

from conflab.stats.patterns import pattern_table


def patterns(model: pd.DataFrame, own: pd.DataFrame, duds: pd.DataFrame) -> pd.DataFrame:
    duds = duds.assign(experiment="comay2023_" + duds["experiment"])
    people = [
        pattern_table(trials).assign(experiment=name, simulated=trials["simulated"].any())
        for table in (own, duds)
        for name, trials in table.groupby("experiment", sort=False)
    ]
    return pd.concat([model, *people])
