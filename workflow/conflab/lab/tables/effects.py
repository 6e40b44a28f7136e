"""Simple effects of every analysis and measure."""

import pandas as pd

from conflab.stats import simple_effects as simple
from conflab.tables import labelled


def simple_effects(cells: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    keys = ["analysis", "measure"]
    parts = {
        key: simple.simple_effects(own, within, between)
        for key, own in cells.groupby(keys, sort=False)
    }
    return labelled(parts, *keys)
