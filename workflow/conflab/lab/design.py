"""Whether a lab's trials can be analysed at all, and which analyses they allow."""

from collections.abc import Mapping
from math import prod
from typing import Any

import pandas as pd

from conflab.errors import InputError
from conflab.lab.names import MEASURES, factor_names

MOST_LEVELS = 100
MOST_CELLS = 10_000
# Participants times cells. Each is a row of several tables.
MOST_CELL_MEANS = 20_000_000
# Its cost grows with the cube of this.
MOST_MIXED_MODEL_CELLS = 64


def factors_of(study: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The names of the within factors, and of the between factors."""
    names = factor_names(study)
    return [names[h] for h in study["within"]], [names[h] for h in study["between"]]


def measures_of(trials: pd.DataFrame) -> list[str]:
    return [measure for measure, column in MEASURES.items() if column in trials]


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


def unmet_needs(trials: pd.DataFrame, study: Mapping[str, Any]) -> dict[str, str]:
    """Each analysis with what it lacks, which is nothing if it can be run."""
    within, between = factors_of(study)
    factors = [*between, *within]
    rated = {"confidence": "confidence" in trials, "correct": "correct" in trials}
    rating = {f"the column '{name}'": found for name, found in rated.items()}
    two = "stimulus" in trials and "response" in trials and trials["stimulus"].nunique() == 2
    two_stimuli = rating | {"a 'stimulus' or 'response' column with exactly two values": two}
    factorial = {"a factor under 'within' or 'between'": bool(factors)}
    complete = dict(factorial)
    if within and _complete_participants(trials, within, between) < 2:
        counts = trials[within].astype("category").value_counts().sort_index()
        rarest = ", ".join(f"{f} {v}" for f, v in zip(within, counts.idxmin(), strict=True))
        need = "at least 2 participants with trials in every cell, so remove a factor or 'drop' "
        complete[f"{need}a level (the rarest cell, {rarest}, has {counts.min():,} trials)"] = False
    cells = prod(trials[factor].nunique() for factor in factors)
    small = {f"at most {MOST_MIXED_MODEL_CELLS} cells": cells <= MOST_MIXED_MODEL_CELLS}
    blocks = {"the key 'context', with the column of blocks": "context" in study}
    if "context" in study and all(two_stimuli.values()):
        rows = trials.dropna(subset=["stimulus", "response", "confidence"])
        shown = rows.groupby(["participant", "context:block"])["stimulus"].nunique()
        blocks["a participant who rated both stimuli in each of two blocks"] = bool(
            ((shown == 2).groupby("participant").sum() > 1).any()
            and trials["confidence"].nunique() > 1
        )
    needs = {
        "descriptives": {},
        "anova": complete,
        "simple_effects": complete | {"two factors": len(factors) > 1 or not factors},
        "mixed_model": complete | small,
        "calibration": rating,
        "meta_d": two_stimuli,
        "metacognition_anova": rating | complete,
        "dominance": two_stimuli,
        "context": two_stimuli | blocks,
        "patterns": {"at least 2 participants": trials["participant"].nunique() > 1},
        "options": {"the key 'options', with each option's value or position": "options" in study},
        "dual_decision": {"the key 'dual_decision', for that task": "dual_decision" in study},
    }
    return {name: "; ".join(n for n, met in own.items() if not met) for name, own in needs.items()}


def _complete_participants(trials: pd.DataFrame, within: list[str], between: list[str]) -> int:
    cells = trials[["participant", *between, *within]].dropna().drop_duplicates()
    return int((cells.groupby("participant").size() == prod(cells[within].nunique())).sum())
