"""The trial table's columns, from rows that are all trials."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.names import covariate_columns, factor_names, measure_names
from conflab.lab.reading import factors, ratings
from conflab.lab.reading.choices import choices
from conflab.lab.reading.covariates import covariate
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.identity import Sittings
from conflab.lab.reading.scale_checks import check_direction, check_ranges
from conflab.lab.reading.table import Rows, Settings
from conflab.lab.reading.times import seconds
from conflab.stats.metacognition import MOST_RATINGS
from conflab.trials.columns import numbers
from conflab.trials.exclusions import RESPONSE_TIMES
from conflab.trials.options import PREFIX, read_options


def trial_table(
    rows: Rows,
    names: Mapping[str, str],
    person: pd.Series,
    sittings: Sittings,
    exceptions: Exceptions,
    settings: Settings,
) -> pd.DataFrame:
    """`names` gives each role's column."""
    trials, rated = pd.DataFrame({"participant": person}), None
    if "confidence" in names:
        rated = ratings.as_rated(rows, names["confidence"], exceptions, settings)
        check_ranges(names["confidence"], rated, sittings, exceptions, settings)
        trials = trials.assign(**ratings.confidence(rated, settings))
        if ratings.gives_response(settings):
            rows = ratings.with_sides(rows, rated, names, settings)
            names = {**names, "response": ratings.SIDE}
    for role in (role for role in RESPONSE_TIMES if role in names):
        given = np.ones(len(trials), bool)
        if role == "confidence_rt" and rated is not None:
            given = rated.notna().to_numpy()  # No rating has no time, whatever the program saved.
        own = sittings.only(given), exceptions.only(given)
        trials[role] = seconds(rows.only(given), role, names[role], *own, settings)
    trials = trials.assign(**choices(rows, names, settings))
    if "options" in settings:
        trials = _with_options(trials, rows, settings)
    for role in ("confidence", "correct", *RESPONSE_TIMES):
        if role in names and trials[role].isna().all():
            raise InputError(
                f"{rows.everywhere}, column '{names[role]}': no trial has a value. Check "
                f"'columns.{role}', and the rows that 'keep' and 'drop' leave."
            )
    if rated is not None:
        check_direction(names["confidence"], rated, trials, sittings, exceptions, settings)
    for heading, name in factor_names(settings).items():
        if name not in trials:
            trials[name] = factors.factor(rows, heading, person, settings)
    for heading, name in measure_names(settings).items():
        trials[name] = numbers(rows, heading)
    for heading, column in covariate_columns(settings).items():
        trials[column] = covariate(rows, heading, person)
    for heading, name in settings.get("predictors", {}).items():
        trials[name] = factors.predictor(rows, heading, settings)
    return trials.assign(**factors.conditions(rows, settings))


def _with_options(trials: pd.DataFrame, rows: Rows, settings: Settings) -> pd.DataFrame:
    options = read_options(rows, settings["options"], trials.get("correct"))
    trials = trials.join(options)
    trials[PREFIX + "report"] = _report(trials, ratings.scale_of(settings))
    if "correct" not in trials:
        trials["correct"] = options[PREFIX + "choice"].map({1: 1.0, 2: 0.0, 3: 0.0})
    return trials


def _report(trials: pd.DataFrame, scale: Sequence[float]) -> pd.Series:
    """Confidence as the models take it: a rating from 1, or on a finer scale a share of it."""
    confidence = trials.get("confidence:rating", trials["confidence"])
    if confidence.nunique() <= MOST_RATINGS:
        return confidence.rank(method="dense")
    return (confidence - scale[0]) / (scale[1] - scale[0])
