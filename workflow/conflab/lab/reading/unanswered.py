"""Find the trials on which no response was given, whichever columns the study file names."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.lab.reading.clues import ANY_RESPONSE, OWN_RESPONSE, TIMED_OUT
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
FEW_RESPONSES = 20


def blank(rows: Rows, name: str) -> np.ndarray:
    """Whether each cell lacks a value."""
    text = rows.cells[name]
    words = text[rows.as_numbers(name).isna()].unique()
    lacking = [word for word in words if code(word) in BLANK]
    return text.isin(lacking).to_numpy() if lacking else np.zeros(len(text), bool)


def answers_of(trials: Rows, names: Mapping[str, str], settings: Settings) -> set[str]:
    """The responses that are known to be answers. Beside one other stimulus, null is one too."""
    answers = {label(answer, ["null"]) for answer in settings.get("answers", [])}
    if "stimulus" not in names:
        return answers
    shown = {label(cell, ["null"]) for cell in trials.cells[names["stimulus"]].unique()} - {""}
    return answers | (shown if len(shown) == 2 else shown - {"null"})


def unanswered(trials: Rows, names: Mapping[str, str], settings: Settings) -> np.ndarray:
    if choice := settings.get("options", {}).get("choice"):
        return blank(trials, choice)
    right = pd.Series(np.nan, trials.cells.index)
    if "correct" in names:
        right = each_distinct(trials.cells[names["correct"]], outcome, float)
    if "response" in names:
        answers = answers_of(trials, names, settings)
        given = respelled(trials.cells[names["response"]], lambda cell: label(cell, answers))
        words = {*BLANK, *_never_scored(right.groupby(given).max())}
        return given.isin(list(words - answers)).to_numpy()
    silent, answered = _by_other_columns(trials, right)
    if right.notna().any():
        lacking = right.isna().to_numpy() & blank(trials, names["correct"])
        # A trial without an outcome may have no right answer, but then it is still rated.
        doubtful = lacking & (blank(trials, names["confidence"]) if "confidence" in names else True)
        if "decision_rt" in names:
            doubtful |= _by_time(trials, names["decision_rt"], right)
        silent |= doubtful & ~answered
    return silent


def _by_other_columns(trials: Rows, right: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The trials that unnamed columns show to lack a response, and those shown to have one.

    A cell counts as no response only if no trial that has it is scored as correct.
    """
    silent, answered = np.zeros((2, len(right)), bool)
    if TIMED_OUT in trials.cells:
        flagged = each_distinct(trials.cells[TIMED_OUT], outcome, float) == 1
        silent |= flagged.to_numpy() & (right[flagged].max() != 1) & (not flagged.all())
    name = OWN_RESPONSE if OWN_RESPONSE in trials.cells else ANY_RESPONSE
    if name not in trials.cells or (name == ANY_RESPONSE and right.isna().all()):
        return silent, answered
    given = respelled(trials.cells[name], code)
    # A file without this column says nothing.
    present = (given != "").groupby(trials.file_numbers).transform("any")
    best = right.where(present).groupby(given).max()
    words = [cell for cell in best.index if cell in BLANK or TIMEOUT.fullmatch(cell)]
    words += _never_scored(best)
    absent = present & given.isin([word for word in words if best[word] != 1])
    # Any other column of this name may just be empty on errors.
    if name == OWN_RESPONSE or (right[~absent] == 0).any():
        silent |= absent.to_numpy()
    return silent, (given.isin(best.index[best == 1]) & ~given.isin(BLANK)).to_numpy()


def _never_scored(best: pd.Series) -> list[str]:
    """Among a few responses, each with its best outcome, those that the program did not score."""
    return best.index[best.isna()].tolist() if best.count() and len(best) <= FEW_RESPONSES else []


def _by_time(trials: Rows, name: str, right: pd.Series) -> np.ndarray:
    """Trials with no time, a time of zero or a saved deadline, if none of a kind is correct."""
    times = trials.as_numbers(name)
    timed = (times > 0).groupby(trials.cells[trials.who].cat.codes).transform("any")
    found = np.zeros(len(times), bool)
    for kind in (timed & blank(trials, name), timed & (times <= 0)):
        found |= kind.to_numpy() & (right[kind].max() != 1)
    numbers, distinct = pd.factorize(times.where(times > 0), use_na_sentinel=False)
    counts, hits = np.bincount(numbers), np.bincount(numbers, right == 1)
    if len(distinct) >= FINE_TIMES:
        unlikely = len(distinct) * np.mean(right != 1) ** counts < LUCK
        heaped = (hits == 0) & (counts >= 3 * np.median(counts)) & (distinct > 0)
        found |= (heaped & (unlikely | (distinct == times.max())))[numbers]
    return found
