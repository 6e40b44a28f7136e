"""How each dynamic fit compares with the data."""

from typing import cast

import pandas as pd

from conflab.fitting.predictions import fitted_people
from conflab.fitting.variant import Variant
from conflab.lab.dynamic import family
from conflab.lab.model_overview import adequacy_table, overview_table
from conflab.models.dynamic.expectation import expectation
from conflab.models.dynamic.model import DynamicModel
from conflab.models.offer import Settings


def adequacy(trials: pd.DataFrame, fits: pd.DataFrame, fit: Settings, seed: int) -> pd.DataFrame:
    models = Variant({**fit, "source": family.__name__.removeprefix("conflab.")}, None)
    expected = (
        (name, person, expectation(cast(DynamicModel, models[name]), values, models.prepare(own)))
        for name, people in fitted_people(trials, fits, models).items()
        for person, own, values in people
    )
    return adequacy_table(expected, seed)


def overview(fits: pd.DataFrame, comparison: pd.DataFrame, adequacy: pd.DataFrame) -> pd.DataFrame:
    table = overview_table(fits, comparison, adequacy, family.FAMILY.models).drop(columns="same_as")
    by_bic = comparison[comparison["criterion"] == "bic"].set_index("model")["winners"]
    table.insert(table.columns.get_loc("poor"), "winners_by_bic", table["model"].map(by_bic))
    return table
