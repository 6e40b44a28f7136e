"""Which of the columns in models/offer.py a lab's trials have, and how each is coded."""

from typing import Any

import pandas as pd

from conflab.lab.conditions import DIFFICULTY, difficulty_steps
from conflab.lab.levels import ordered
from conflab.lab.needs import TWO_ANSWERS
from conflab.models.offer import Settings
from conflab.stats.metacognition import BINS, CUT_RATING, rating_steps
from conflab.stats.strata import as_condition, has_two_answers
from conflab.trials.options import PREFIX
from conflab.trials.rows import code

# What a lab is told to add when a family needs one of these columns.
REMEDIES = {
    **dict.fromkeys(("stimulus", "response"), TWO_ANSWERS),
    "rating": "the column 'confidence', with at least two values",
    "level": "the key 'difficulty', with a column that varies",
    "time_pressure": "the key 'time_pressure'",
    **dict.fromkeys(("block", "signal"), "the key 'context'"),
    **dict.fromkeys(
        (PREFIX + name for name in ("alternatives", "choice", "report")),
        "the key 'options', with each option's value or position",
    ),
    **dict.fromkeys(
        ("strength_1", "strength_2", "correct_1", "correct_2"),
        "the key 'dual_decision', for that task",
    ),
}


def available_columns(trials: pd.DataFrame, study: Settings) -> dict[str, dict[str, Any]]:
    """Every column that a family could ask for, as `fitting.coding` makes it."""
    coded = ("stimulus", "response", "rating", "level", "time_pressure", "block", "signal")
    found: dict[str, dict[str, Any]] = {n: {"source": n} for n in trials if n not in coded}

    def add(name: str, source: str, values: Any, **more: Any) -> None:
        found[name] = {"source": source, "values": list(map(code, values)), **more}

    if "correct" in trials:
        add("correct", "correct", [0, 1])
    if has_two_answers(trials):
        reference = code(study.get("context", {}).get("reference"))
        stimuli = sorted(trials["stimulus"].dropna().unique())
        stimuli.sort(key=lambda stimulus: code(stimulus) != reference)
        add("stimulus", "stimulus", stimuli)
        add("response", "response", stimuli)
    if "confidence" in trials and trials["confidence"].nunique() > 1:
        if (steps := rating_steps(trials, study["confidence_scale"])) is None:
            bins = study.get("metacognition", {}).get("bins", BINS)
            found["rating"] = {"source": "confidence", "bins": bins, "first": 1}
        else:
            add("rating", CUT_RATING if CUT_RATING in trials else "confidence", steps, first=1)
    # In a detection task the level tells the answer (zero means absent), so it is not modelled.
    graded = "correct" in trials and _varies(trials, DIFFICULTY)
    if graded and trials[DIFFICULTY].equals(as_condition(trials, DIFFICULTY)):
        levels = difficulty_steps(trials, study) or {}
        found["level"] = {"source": DIFFICULTY, "bins": len(levels["texts"]), "falling": True}
        if levels["codes"]:
            add("level", DIFFICULTY, levels["codes"][::-1])
    if _varies(trials, "patterns:time_pressure"):
        add("time_pressure", "patterns:time_pressure", [0, 1])
    if _varies(trials, "context:block"):
        add("block", "context:block", ordered(trials["context:block"]))
        if "context:strength" in trials and "stimulus" in found:
            signals = trials.loc[trials["stimulus"] == stimuli[1], "context:strength"]
            add("signal", "context:strength", ordered(signals), absent=0)
    return found


def most_answers(trials: pd.DataFrame) -> int:
    """How many answers a trial can have, as far as the trials show."""
    if PREFIX + "alternatives" in trials:
        return int(trials[PREFIX + "alternatives"].max())
    return max(2, trials["stimulus"].nunique() if "stimulus" in trials else 0)


def _varies(trials: pd.DataFrame, column: str) -> bool:
    return column in trials and trials.groupby("participant")[column].nunique().max() > 1
