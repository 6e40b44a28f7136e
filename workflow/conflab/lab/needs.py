"""Needs that several analyses have, each with whether a study meets it."""

from math import prod

from conflab.lab.analysis import Lab
from conflab.stats.strata import has_two_answers

TWO_ANSWERS = "a 'stimulus' or 'response' column, and exactly two answers"


def columns(lab: Lab, *names: str) -> dict[str, bool]:
    return {f"the column '{name}'": name in lab.trials for name in names}


def scored_ratings(lab: Lab) -> dict[str, bool]:
    return columns(lab, "confidence", "correct")


def two_stimuli(lab: Lab) -> dict[str, bool]:
    return scored_ratings(lab) | {TWO_ANSWERS: has_two_answers(lab.trials)}


def a_factor(lab: Lab) -> dict[str, bool]:
    return {"a factor under 'within' or 'between'": bool(lab.within or lab.between)}


def complete_cells(lab: Lab) -> dict[str, bool]:
    cells = lab.trials[["participant", *lab.between, *lab.within]].dropna().drop_duplicates()
    complete = cells.groupby("participant").size() == prod(cells[lab.within].nunique())
    if not lab.within or complete.sum() >= 2:
        return a_factor(lab)
    counts = lab.trials[lab.within].astype("category").value_counts().sort_index()
    rarest = ", ".join(f"{f} {v}" for f, v in zip(lab.within, counts.idxmin(), strict=True))
    return {
        "at least 2 participants with trials in every cell, so remove a factor or 'drop' "
        f"a level (the rarest cell, {rarest}, has {counts.min():,} trials)": False
    }
