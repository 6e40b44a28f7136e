"""Compare one variant's models in one experiment."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.comparison import compare_models
from conflab.tables import Tables


def run(settings: Settings, fits: pd.DataFrame) -> Tables:
    return {"comparison": compare_models(fits, settings["reference"])}
