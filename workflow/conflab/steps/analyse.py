"""Run an experiment's declared analyses."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.stats.analyses import analyse
from conflab.tables import Tables


def run(settings: Settings, trials: pd.DataFrame) -> Tables:
    return vars(analyse(trials, settings["analyses"]))
