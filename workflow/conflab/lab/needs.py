"""The analyses that a lab can get, and what each needs of its trials."""

from collections.abc import Mapping
from math import prod
from typing import Any

import pandas as pd

from conflab.lab.conditions import difficulty_steps, metacognition_designs
from conflab.lab.contrasts import has_contrasts
from conflab.lab.design import factors_of
from conflab.lab.scale_meaning import probabilities
from conflab.stats.strata import has_two_answers

ANALYSES = {
    "descriptives": "exclusions and descriptives",
    "anova": "ANOVA with Tukey's tests",
    "simple_effects": "simple effects",
    "contrasts": "contrasts and t tests",
    "mixed_model": "the mixed model",
    "scale_use": "the use of the confidence scale",
    "metacognition": "the type-2 ROC area",
    "calibration": "overconfidence, the Brier score and calibration",
    "meta_d": "d′, meta-d′, M-ratio and the ROC",
    "metacognition_anova": "ANOVA of metacognition",
    "difficulty_slopes": "confidence against difficulty",
    "dominance": "the dominance tests",
    "context": "the context test",
    "patterns": "the 13 patterns",
}
# Its cost grows with the cube of this.
MOST_MIXED_MODEL_CELLS = 64
TWO_LEVELS = "a factor with two levels, or the key 'contrasts'"
MEANING = (
    "the key 'metacognition.probabilities', with what the scale's ends mean: [0.5, 1] if they are "
    "a guess between two answers and certainty, or [0, 1] if the low end is surely wrong"
)


def unmet_needs(trials: pd.DataFrame, study: Mapping[str, Any]) -> dict[str, str]:
    """Each analysis with what it lacks, which is nothing if it can be run."""
    within, between = factors_of(study)
    factors = [*between, *within]
    rated = {"confidence": "confidence" in trials, "correct": "correct" in trials}
    rating = {f"the column '{name}'": found for name, found in rated.items()}
    two = has_two_answers(trials)
    two_stimuli = rating | {"a 'stimulus' or 'response' column, and exactly two answers": two}
    meaning = {MEANING: probabilities(trials, study) is not None} if all(rated.values()) else {}
    factorial = {"a factor under 'within' or 'between'": bool(factors)}
    complete = dict(factorial)
    if within and _complete_participants(trials, within, between) < 2:
        counts = trials[within].astype("category").value_counts().sort_index()
        rarest = ", ".join(f"{f} {v}" for f, v in zip(within, counts.idxmin(), strict=True))
        need = "at least 2 participants with trials in every cell, so remove a factor or 'drop' "
        complete[f"{need}a level (the rarest cell, {rarest}, has {counts.min():,} trials)"] = False
    cells = prod(trials[factor].nunique() for factor in factors)
    small = {f"at most {MOST_MIXED_MODEL_CELLS} cells": cells <= MOST_MIXED_MODEL_CELLS}
    designs = metacognition_designs(trials, study) if all(rated.values()) else within
    compared = {"a factor that does not tell the answer": bool(between or designs)}
    compared = compared if factors else factorial
    steps = (difficulty_steps(trials, study) or {}).get("texts", [])
    graded = {"the key 'difficulty', with a column that varies": len(steps) > 1}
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
        "contrasts": {TWO_LEVELS: has_contrasts(trials, study)},
        "mixed_model": factorial | small,
        "scale_use": {"the column 'confidence'": rated["confidence"]},
        "metacognition": rating,
        "calibration": rating | meaning,
        "meta_d": two_stimuli,
        "metacognition_anova": rating | compared,
        "difficulty_slopes": {"the column 'confidence'": rated["confidence"]} | graded,
        "dominance": two_stimuli,
        "context": two_stimuli | blocks,
        "patterns": {"at least 2 participants": trials["participant"].nunique() > 1},
    }
    return {name: "; ".join(n for n, met in own.items() if not met) for name, own in needs.items()}


def _complete_participants(trials: pd.DataFrame, within: list[str], between: list[str]) -> int:
    cells = trials[["participant", *between, *within]].dropna().drop_duplicates()
    return int((cells.groupby("participant").size() == prod(cells[within].nunique())).sum())
