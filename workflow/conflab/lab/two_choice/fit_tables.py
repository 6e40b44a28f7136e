"""How each two-choice fit compares with the data."""

from collections.abc import Iterator
from typing import cast

import numpy as np
import pandas as pd

from conflab.fitting.predictions import fitted_people
from conflab.fitting.variant import Variant
from conflab.lab.two_choice import family
from conflab.models.offer import Settings
from conflab.models.two_choice import adequacy as checks
from conflab.models.two_choice.catalogue import MODELS
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.layout import suffix
from conflab.models.two_choice.model import TwoChoiceModel
from conflab.seeds import stable_rng
from conflab.significance import ALPHA

ADEQUACY = ("participant", "model", "statistic", "misfit", "p", "misplaced")
CELLS = ("level", "stimulus", "response", "correct", "rating", "observed", "expected")


def built(fit: Settings) -> Variant:
    """The models of a fit's settings. The family is imported so that results depend on its code."""
    return Variant({**fit, "source": family.__name__.removeprefix("conflab.")}, None)


def adequacy(trials: pd.DataFrame, fits: pd.DataFrame, models: Variant, seed: int) -> pd.DataFrame:
    """A row for each fit. With a small `p`, chance does not explain its distance from the data."""
    rows = [
        (person, name, *vars(checks.adequacy(found, stable_rng(seed, person, name))).values())
        for name, person, found in _expectations(trials, fits, models)
    ]
    table = pd.DataFrame(rows, columns=ADEQUACY)
    verdicts = [table["p"].isna(), table["p"] <= ALPHA]
    return table.assign(fit=np.select(verdicts, ["untestable", "poor"], "adequate"))


def overview(fits: pd.DataFrame, comparison: pd.DataFrame, adequacy: pd.DataFrame) -> pd.DataFrame:
    """A row for each model, the best by summed AIC first."""

    def spelt(names: str) -> str:
        return ", ".join(MODELS[name].label for name in names.split(";") if name)

    same = (
        fits.reindex(columns=["model", "same_as"]).groupby("model", sort=False)["same_as"].first()
    )
    by_aic = comparison[comparison["criterion"] == "aic"].set_index("model")
    tested = adequacy[adequacy["fit"] != "untestable"]
    own = tested.assign(poor=tested["fit"] == "poor").groupby("model")
    columns = {
        "label": same.index.map(spelt),
        "aic_above_best": by_aic["total"] - by_aic["total"].min(),
        "winners": by_aic["winners"],
        "poor": own["poor"].sum().reindex(same.index, fill_value=0),
        "tested": own.size().reindex(same.index, fill_value=0),
        "misfit": own["misfit"].median(),
        "same_as": same.dropna().map(spelt),
        "assumes": [MODELS[name].assumes for name in same.index],
    }
    return (
        pd.DataFrame(columns, same.index).sort_values("aic_above_best", kind="stable").reset_index()
    )


def predicted_cells(trials: pd.DataFrame, fits: pd.DataFrame, models: Variant) -> pd.DataFrame:
    """Each fit's `observed` and `expected` trials in each cell.

    `level` runs from 1, the hardest. With a scaled strength it is the participant's quartile.
    `stimulus` and `response` are 0 or 1.
    """
    design, parts = design_of(models), []
    names = np.array([suffix(cell)[1:-1] for cell in design.conditions])
    for name, person, found in _expectations(trials, fits, models):
        row, response, rating = np.indices(found.observed.shape).reshape(3, -1)
        condition, level = np.divmod(found.stratum[row], design.level_count)
        stimulus = found.stimulus[row]
        cells = [
            1 + level + found.strength_bin[row],
            stimulus,
            response,
            1 * (stimulus == response),
        ]
        cells += [1 + rating, found.observed.ravel(), found.expected.ravel()]
        parts.append([np.full(len(row), person), np.full(len(row), name), names[condition], *cells])
    columns = ["participant", "model", "condition", *CELLS]
    stacked = dict(zip(columns, map(np.concatenate, zip(*parts, strict=True)), strict=False))
    table = pd.DataFrame(stacked, columns=columns)
    return table if design.factors else table.drop(columns="condition")


def _expectations(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Variant
) -> Iterator[tuple[str, str, checks.Expectation]]:
    for name, people in fitted_people(trials, fits, models).items():
        model = cast(TwoChoiceModel, models[name])
        for person, own, values in people:
            yield name, person, checks.expectation(model, values, models.prepare(own))


def design_of(models: Variant) -> Design:
    return cast(TwoChoiceModel, next(iter(models.values()))).design
