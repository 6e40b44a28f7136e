"""How each two-choice fit compares with the data."""

from collections.abc import Iterator
from typing import cast

import numpy as np
import pandas as pd

from conflab.fitting.predictions import fitted_people
from conflab.fitting.variant import Variant
from conflab.lab.model_overview import adequacy_table, overview_table
from conflab.lab.two_choice import family
from conflab.models.conditions import suffix
from conflab.models.offer import Settings
from conflab.models.two_choice import adequacy as checks
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel

CELLS = ("level", "stimulus", "response", "correct", "rating", "observed", "expected")


def built(fit: Settings) -> Variant:
    """The models of a fit's settings. The family is imported so that results depend on its code."""
    return Variant({**fit, "source": family.__name__.removeprefix("conflab.")}, None)


def adequacy(trials: pd.DataFrame, fits: pd.DataFrame, models: Variant, seed: int) -> pd.DataFrame:
    return adequacy_table(_expectations(trials, fits, models), seed)


def overview(fits: pd.DataFrame, comparison: pd.DataFrame, adequacy: pd.DataFrame) -> pd.DataFrame:
    return overview_table(fits, comparison, adequacy, family.FAMILY.models)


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
