"""Whether a lab's trials can be analysed at all, and the names of its factors and measures."""

from collections.abc import Mapping
from math import prod
from typing import Any

import pandas as pd

from conflab.errors import InputError
from conflab.lab.names import MEASURES, factor_names, measure_names

MOST_LEVELS = 100
MOST_CELLS = 10_000
# Participants times cells. Each is a row of several tables.
MOST_CELL_MEANS = 20_000_000


def factors_of(study: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The names of the within factors, and of the between factors."""
    names = factor_names(study)
    return [names[h] for h in study["within"]], [names[h] for h in study["between"]]


def measures_of(trials: pd.DataFrame, study: Mapping[str, Any]) -> list[str]:
    """The usual measures that the trials have, then those that the study file adds."""
    usual = [measure for measure, column in MEASURES.items() if column in trials]
    return [*usual, *measure_names(study).values()]


def check_design(trials: pd.DataFrame, study: Mapping[str, Any], place: str) -> None:
    """`place` names the data, and says whether exclusions have been applied."""
    names, people = factor_names(study), trials["participant"].nunique()
    sizes = {h: trials[names[h]].nunique() for h in [*study["between"], *study["within"]]}
    if sizes and people < 2:
        raise InputError(
            f"{place}: there is 1 participant, and comparing conditions takes at least 2. Check "
            "'columns.participant' and 'data', or empty 'within' and 'between'."
        )
    for heading, size in sizes.items():
        if size > MOST_LEVELS:
            raise InputError(
                f"{place}, column '{heading}': {size:,} levels, and the limit for a factor is "
                f"{MOST_LEVELS}. Bin the column, or remove it from the factors."
            )
        if size < 2:
            raise InputError(
                f"{place}, column '{heading}': a factor needs at least 2 levels, and this has "
                f"{size}. Remove it from the factors."
            )
    cells = prod(sizes.values())
    if cells > MOST_CELLS or cells * people > MOST_CELL_MEANS:
        raise InputError(
            f"{place}: the factors make {cells:,} cells for each of {people:,} participants. The "
            f"limits are {MOST_CELLS:,} cells and {MOST_CELL_MEANS:,} in all. Remove a factor."
        )
    within, between = factors_of(study)
    for heading in study["within"]:
        if trials.groupby("participant")[names[heading]].nunique().max() < 2:
            raise InputError(
                f"{place}, column '{heading}': no participant has more than one level. "
                "List it under 'between', not 'within'."
            )
    if between:
        counts = trials.groupby(between)["participant"].nunique()
        if counts.min() < 2 or len(counts) < cells // prod(trials[f].nunique() for f in within):
            few = counts.idxmin() if counts.min() < 2 else "of one combination of levels"
            raise InputError(
                f"{place}, column '{study['between'][0]}': the group {few} has fewer than 2 "
                "participants. Leave it out with 'drop', or remove the factor from 'between'."
            )
