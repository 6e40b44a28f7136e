"""Put the experiments' tables one below the other."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.tables import Tables


def run(settings: Settings, parts: pd.DataFrame) -> Tables:
    """An input of several tables is already stacked when it reaches a step."""
    return {"table": parts}
