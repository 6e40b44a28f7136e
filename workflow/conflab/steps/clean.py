"""Apply an experiment's exclusion rules."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.errors import InputError
from conflab.tables import Tables
from conflab.trials.exclusions import clean


def run(settings: Settings, trials: pd.DataFrame, left_out: pd.DataFrame) -> Tables:
    try:
        left = clean(trials, settings["exclude"], settings["confidence_scale"], left_out)
    except InputError as error:
        raise InputError(f"Experiment {settings['experiment']}: {error}") from None
    return {"trials": left.trials, "exclusions": left.log, "exclusion_summary": left.summary}
