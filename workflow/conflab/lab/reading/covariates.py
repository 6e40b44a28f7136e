"""Numbers that describe a participant, such as a questionnaire's score."""

import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.factors import one_for_each_person
from conflab.lab.reading.table import Rows
from conflab.trials.columns import numbers


def covariate(trials: Rows, heading: str, person: pd.Series) -> pd.Series:
    """Where it is written once for a person, it holds for all their trials."""
    values = numbers(trials, heading, "Recode it as numbers, or list the column under 'between'")
    remedy = (
        "a covariate has one value for each person. Correct it, or remove the column from "
        "'covariates'"
    )
    first = one_for_each_person(trials, heading, values, person, "{:g}", remedy)
    if first.nunique() < 2:
        raise InputError(
            f"{trials.everywhere}, column '{heading}': a covariate must differ between "
            "participants, and this does not. Remove it from 'covariates'."
        )
    return first
