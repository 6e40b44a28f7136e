"""Find the trials on which no response was given, whichever columns the study file names."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.lab.reading.clues import ANY_RESPONSES, OWN_RESPONSE, TIMED_OUT
from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.trials.columns import outcome
from conflab.trials.delimited import each_distinct
from conflab.trials.rows import NO_RESPONSE, code, label

BLANK = ("", *NO_RESPONSE)
# What programs and people write for a response that did not come.
TIMEOUT = re.compile(
    r"time[d _-]*out|too[ _-]*(slow|late)|late|slow|miss(ed|ing)?|omi(t|tted|ssion)|nr|no[ _-]*"
    r"(resp(onse)?|answer|key|press)|-1|-?9{2,}|-9|\."
)
# A time that never goes with a correct answer is a deadline if luck would do that this rarely.
LUCK = 1e-3
# With fewer distinct times than this, equal times say nothing.
FINE_TIMES = 20
FEW_RESPONSES, FEW_TRIALS = 20, 5
# Even a guess is right more often than this, so such trials had no response.
RARELY_RIGHT = 0.1
# Times within this share of the longest may all be one deadline.
JITTER = 0.97


def blank(rows: Rows, name: str) -> np.ndarray:
    """Whether each cell lacks a value."""
    text = rows.cells[name]
    words = text[rows.as_numbers(name).isna()].unique()
    lacking = [word for word in words if code(word) in BLANK]
    return text.isin(lacking).to_numpy() if lacking else np.zeros(len(text), bool)


def answers_of(trials: Rows, names: Mapping[str, str], settings: Settings) -> set[str]:
    """The responses that are known to be answers. Beside one other stimulus, null is one too."""
    answers = {label(answer, ["null"]) or "none" for answer in settings.get("answers", [])}
    if "stimulus" not in names:
        return answers
    shown = {label(cell, ["null"]) for cell in trials.cells[names["stimulus"]].unique()} - {""}
    return answers | (shown if len(shown) == 2 else shown - {"null"})


def with_withheld_answers(rows: Rows, names: Mapping[str, str], settings: Settings) -> Rows:
    """In a go/no-go task, an empty cell is an answer like any other. It is then called none."""
    if not any(label(answer, ["null"]) in BLANK for answer in settings.get("answers", [])):
        return rows
    own = [names[role] for role in ("stimulus", "response") if role in names]
    return rows.with_columns(
        {n: respelled(rows.cells[n], lambda c: "none" if code(c) in BLANK else c) for n in own}
    )


def unanswered(trials: Rows, names: Mapping[str, str], settings: Settings) -> np.ndarray:
    if choice := settings.get("options", {}).get("choice"):
        return blank(trials, choice)
    right = pd.Series(np.nan, trials.cells.index)
    if "correct" in names:
        right = each_distinct(trials.cells[names["correct"]], outcome, float)
    if "response" in names:
        return _by_response(trials, names, right, settings)
    if settings.get("no_response") == "none":
        return np.zeros(len(right), bool)
    silent, answered = _by_other_columns(trials, right)
    if right.notna().any():
        lacking = right.isna().to_numpy() & blank(trials, names["correct"])
        # A trial without an outcome may have no right answer, but then it is still rated.
        doubtful = lacking & (blank(trials, names["confidence"]) if "confidence" in names else True)
        if "decision_rt" in names:
            doubtful |= _by_time(trials, names["decision_rt"], right)
        silent |= doubtful & ~answered
    return silent


def _by_response(
    trials: Rows, names: Mapping[str, str], right: pd.Series, settings: Settings
) -> np.ndarray:
    answers, name = answers_of(trials, names, settings), names["response"]
    given = respelled(trials.cells[name], lambda cell: label(cell, answers))
    silent = given.isin(list({*BLANK, *_never_scored(right.groupby(given).mean())} - answers))
    if not (right[silent] == 1).any():
        return silent.to_numpy()
    # Someone who has outcomes but not one response did answer. Their responses were not saved.
    person = trials.cells[trials.who].cat.codes
    silent &= ~(
        silent.groupby(person).transform("all") & (right.groupby(person).transform("max") == 1)
    )
    scored = silent & (right == 1)
    if (
        scored.sum() >= FEW_TRIALS
        and right[silent].mean() > RARELY_RIGHT
        and "no_response" not in settings
    ):
        complaint = (
            f"is no response, but {scored.sum():,} such trials are scored as correct. If "
            "withholding is an answer, set answers: ['']. If they are timeouts all the same, list "
            "this column's value under 'no_response'"
        )
        trials.require(~scored, name, complaint)
    return silent.to_numpy()


def _by_other_columns(trials: Rows, right: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The trials that unnamed columns show to lack a response, and those shown to have one.

    A cell counts as no response only if the trials that have it are hardly ever scored as correct.
    """
    silent, answered = np.zeros((2, len(right)), bool)
    if TIMED_OUT in trials.cells:
        flagged = each_distinct(trials.cells[TIMED_OUT], outcome, float) == 1
        silent |= flagged.to_numpy() & (not (right[flagged].mean() > RARELY_RIGHT or flagged.all()))
    others = [name for name in ANY_RESPONSES if name in trials.cells and right.notna().any()]
    for name in [OWN_RESPONSE] if OWN_RESPONSE in trials.cells else others:
        given = respelled(trials.cells[name], code)
        # A file without this column says nothing.
        present = (given != "").groupby(trials.file_numbers).transform("any")
        accuracy = right.where(present).groupby(given).mean()
        real = accuracy.index[accuracy > RARELY_RIGHT]
        words = [cell for cell in accuracy.index if cell in BLANK or TIMEOUT.fullmatch(cell)]
        words += _never_scored(accuracy) + ["0"] * (set(real) == {"1", "2"})  # As in MATLAB.
        absent = present & given.isin([word for word in words if word not in real])
        # Any other column with such a name may just be empty on errors.
        if name == OWN_RESPONSE or (right[~absent] == 0).any():
            silent |= absent.to_numpy()
        answered |= (given.isin(real) & ~given.isin(BLANK)).to_numpy()
    return silent, answered


def _never_scored(accuracy: pd.Series) -> list[str]:
    """Among a few responses, each with its accuracy, those that the program did not score."""
    few = accuracy.count() and len(accuracy) <= FEW_RESPONSES
    return accuracy.index[accuracy.isna()].tolist() if few else []


def _by_time(trials: Rows, name: str, right: pd.Series) -> np.ndarray:
    """Trials with no time, a time of zero or a saved deadline, if none of a kind is correct."""
    times = trials.as_numbers(name)
    timed = (times > 0).groupby(trials.cells[trials.who].cat.codes).transform("any")
    found = np.zeros(len(times), bool)
    for kind in (timed & blank(trials, name), timed & (times <= 0)):
        found |= kind.to_numpy() & (right[kind].max() != 1)
    # Some labs keep only the times of correct trials.
    if (right[found] == 0).any() and not (right[~found] == 0).any():
        found &= (right != 0).to_numpy()
    numbers, distinct = pd.factorize(times.where(times > 0), use_na_sentinel=False)
    counts, hits = np.bincount(numbers), np.bincount(numbers, right == 1)
    if len(distinct) >= FINE_TIMES:
        wrong = np.mean(right != 1)
        unlikely = len(distinct) * wrong**counts < LUCK
        heaped = (hits == 0) & (counts >= 3 * np.median(counts)) & (distinct > 0)
        found |= (heaped & (unlikely | (distinct == times.max())))[numbers]
        # A deadline may be saved with a frame's jitter, as a crowd of errors after the last hit.
        last = ((times > times[right == 1].max()) & (times >= JITTER * times.max())).to_numpy()
        found |= last & (wrong ** last.sum() < LUCK**2)
    return found
