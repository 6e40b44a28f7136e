"""`correct`, `stimulus` and `response`. Between two stimuli, any two give the third."""

from collections.abc import Mapping

import pandas as pd

from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.lab.reading.unanswered import TIMEOUT, answers_of
from conflab.trials import columns as parse
from conflab.trials.rows import NO_RESPONSE, label

# With fewer correct trials than this, a real answer may never have been right.
ENOUGH_TO_TELL = 10


def choices(trials: Rows, names: Mapping[str, str], settings: Settings) -> dict[str, pd.Series]:
    """For trials that all have a response."""
    answers = answers_of(trials, names, settings)
    roles = [role for role in ("stimulus", "response") if role in names]
    found = {role: parse.levels(trials, names[role], answers) for role in roles}
    codes = {r: respelled(trials.cells[names[r]], lambda cell: label(cell, answers)) for r in roles}
    stimuli = set(codes["stimulus"].unique()) - {""} if "stimulus" in codes else set()
    if "correct" in names:
        found["correct"] = parse.outcomes(trials, names["correct"])
    if len(codes) == 2:
        found |= _scored(trials, names, codes, found.get("correct"), answers, settings)
    if "response" in codes and "correct" in names:
        _refuse_strays(trials, names["response"], codes["response"], found["correct"], answers)
    # With a third answer, an error does not say which answer was given.
    declared = {label(answer, answers) or "none" for answer in settings.get("answers", [])}
    if "correct" not in found or (declared - stimuli and len(declared | stimuli) != 2):
        return found
    for given, derived in (("stimulus", "response"), ("response", "stimulus")):
        two = found[given].dropna().unique() if given in found else []
        if len(two) == 2 and (given == "stimulus" or derived not in found):
            other = found[given].map({two[0]: two[1], two[1]: two[0]})
            inferred = found[given].where(found["correct"] == 1, other)
            found[derived] = inferred.mask(found["correct"].isna())
    return found


def _scored(
    trials: Rows,
    names: Mapping[str, str],
    codes: Mapping[str, pd.Series],
    correct: pd.Series | None,
    answers: set[str],
    settings: Settings,
) -> dict[str, pd.Series]:
    """Check `correct` against stimulus and response, or work it out from them."""
    shown = codes["stimulus"]
    given = codes["response"].cat.set_categories(shown.cat.categories)
    known = codes["response"].isin(list(answers))
    agree = (shown == given).astype(float).where(known & (shown != ""))
    if correct is not None:
        complaint = (
            f"contradicts '{names['stimulus']}' and '{names['response']}'. Correct the row or, "
            "if responses have other codes than stimuli, remove 'columns.response'"
        )
        trials.require(agree + correct != 1, names["correct"], complaint)
        return {}
    if "choice" in settings.get("options", {}):
        return {}
    complaint = (
        f"is none of the stimuli ({', '.join(sorted(answers)[:10])}). If it means no response, "
        "list it under 'missing', and if it is a wrong answer, under 'answers'. If the codes "
        "differ, use 'recode' or name a column as 'correct'"
    )
    trials.require(known, names["response"], complaint)
    return {"correct": agree}


def _refuse_strays(
    trials: Rows, name: str, given: pd.Series, correct: pd.Series, answers: set[str]
) -> None:
    """A response that is never right may be a wrong option, or the code for a timeout."""
    best = correct.groupby(given).max()
    real = answers & set(best.index) | set(best.index[best == 1])
    third = len(real) == 2 and (bool(answers) or correct.sum() >= ENOUGH_TO_TELL)
    # Counterbalanced keys are more than two responses, but still choose between two stimuli.
    third |= len(answers) == 2 and len(real) >= 2
    strays = [
        cell
        for cell in set(best.index) - real - {"", *NO_RESPONSE}
        if third or TIMEOUT.fullmatch(cell)
    ]
    complaint = (
        "is never the right answer. If it means no response, add missing: {response: [...]} "
        "with it to the study file. If it is a wrong option, list it under 'answers'"
    )
    trials.require(~given.isin(strays), name, complaint)
