"""Where a trial has a row for each screen, as in jsPsych and Gorilla, find the two that matter."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from conflab.lab.init.draft import Draft
from conflab.lab.init.headings import Fit
from conflab.lab.init.roles import MOST_CATEGORIES, best_column, outcomes
from conflab.lab.init.sample import Sample, combined
from conflab.lab.init.words import has, words

# Headings of columns that say what kind of screen a row is. The lab's own names come first.
SCREEN_COLUMNS = (
    *("task", "screen name", "screen", "trial part", "test part", "part", "phase", "stage"),
    *("event", "event type", "trial name", "trial tag", "tag", "label", "name", "type", "sender"),
    *("screen id", "task part", "display", "zone type", "response type", "trial type"),
    *("zone name", "component name", "object name"),
)
RATING = "confidence rating"
NO_ANSWER = "fixation feedback instruction instructions iti blank break welcome debrief preload"
MOST_KINDS = 40
Filter = dict[str, list[str]]


@dataclass(frozen=True)
class Screens:
    decisions: Sample
    # The same rows, unless ratings have rows of their own.
    ratings: Sample
    # For ratings under the same heading as the decisions, how well that column fits.
    shared: dict[str, Fit]


def find_screens(draft: Draft, sample: Sample) -> Screens:
    correct, response = (best_column(sample, role) for role in ("correct", "response"))
    confidence = best_column(sample, "confidence")
    if not (decided := correct or response):
        return Screens(sample, sample, {})
    columns = _screen_columns(sample)
    answered = sample.filled(decided)
    right = (outcomes(sample, correct) == 1).to_numpy() if correct else answered
    kinds = combined([np.zeros(len(sample), int), *map(sample.ids, columns)])
    rated = sample.filled(confidence) if confidence else np.zeros(len(sample), bool)
    if (rated & right).sum() > 0.5 * min(rated.sum(), right.sum()):
        trials = _of_kinds(kinds, right | rated)
        # Rows on which nothing was measured need no rule.
        if any(
            sample.filled(h)[~trials].any()
            for h in [response, best_column(sample, "decision_rt")]
            if h
        ):
            sample = _keep(draft, sample, columns, trials, ~trials)
        return Screens(sample, sample, {})

    named = _named(sample, columns, RATING)
    idle = _named(sample, columns, NO_ANSWER)
    decisions = _of_kinds(kinds, right & ~named & ~idle)
    if not decisions.any():
        return Screens(sample, sample, {})
    if correct and (decisions & ~answered).sum() > 0.3 * decisions.sum() and not confidence:
        # One plugin shows all the screens, so only the outcome and the prompt tell them apart.
        decisions &= answered
        prompts = [h for h in ["stimulus"] if h in sample.headings]
        named |= _named(sample.only(~decisions), prompts, RATING, sample)
        columns = [*columns, correct, *prompts]
        kinds = combined([kinds, decisions.astype(int), named.astype(int)])
    shared: dict[str, Fit] = {}
    if confidence:
        ratings, rows = rated, Filter()
    elif response and (ratings := _rating_rows(sample, response, kinds, decisions, named)).any():
        rows = _filter(sample, [h for h in columns if h != correct], ratings, ~ratings)
        one_kind = len(np.unique(kinds[ratings])) == 1 or ratings.sum() <= 1.05 * decisions.sum()
        clear = (
            named[ratings].all() and one_kind and not (_matching(sample, rows) & decisions).any()
        )
        shared = {response: Fit.SURE if clear else Fit.POSSIBLE}
    else:
        sample = _keep(draft, sample, columns, decisions, ~decisions)
        return Screens(sample, sample, {})
    if confidence and (labels := _filter(sample, columns, ratings, ~_of_kinds(kinds, ratings))):
        rows = labels if not (_matching(sample, labels) & decisions).any() else rows
    draft.later = {"confidence": rows, "confidence_rt": rows}
    kept = _keep(draft, sample, columns, decisions, ~decisions & ~_timed_out(sample, columns))
    return Screens(
        kept.only(kept.filled(decided) | ~ratings[_places(sample, kept)]),
        sample.only(ratings),
        shared,
    )


def _places(sample: Sample, part: Sample) -> np.ndarray:
    return sample.rows.cells.index.get_indexer(part.rows.cells.index)


def _screen_columns(sample: Sample) -> list[str]:
    names = {h: " ".join(words(h)) for h in sample.headings}
    found = [h for name in SCREEN_COLUMNS for h in names if names[h] == name]
    return [h for h in found if sample.levels(h, MOST_KINDS) and np.ptp(sample.ids(h)) > 0]


def _named(
    sample: Sample, columns: list[str], wanted: str, whole: Sample | None = None
) -> np.ndarray:
    """The rows, of the `whole` if it is given, that a label with one of these words marks."""
    whole = whole or sample
    found = np.zeros(len(whole), bool)
    for heading in columns:
        kinds = sample.levels(heading, MOST_KINDS)
        texts = zip(kinds, sample.spelt(heading, kinds), strict=True)
        own = whole.holds(heading, [kind for kind, text in texts if has(text, wanted)])
        # A label on most rows names the whole task, as in `confidence_task`.
        found |= own & (own.mean() < 0.75)
    return found


def _of_kinds(kinds: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """All the rows of the kinds that these rows have."""
    return np.isin(kinds, kinds[rows])


def _rating_rows(
    sample: Sample, response: str, kinds: np.ndarray, decisions: np.ndarray, named: np.ndarray
) -> np.ndarray:
    """Screens that come about as often as decisions, and whose responses are numbers."""
    numbers = sample.numbers(response).to_numpy()
    table = pd.DataFrame({"number": numbers, "filled": sample.filled(response)})[~decisions]
    each = table.groupby(kinds[~decisions]).agg(
        numbers=("number", "count"), values=("number", "nunique"), filled=("filled", "sum")
    )
    each = each[(each["values"] > 1) & (each["numbers"] > 0.7 * each["filled"])]
    found = np.isin(kinds, each.index[each["numbers"] > decisions.sum() / MOST_CATEGORIES])
    if not (found & named).any():
        return found
    found &= named
    # A slider may log each move. Gorilla marks where it ended.
    columns = _screen_columns(sample)
    for wanted in ("confidence", "end"):
        if (own := found & _named(sample, columns, wanted)).any():
            found = own
    moves = _named(sample, columns, "action")
    return found & ~moves if (found & ~moves).any() else found


def _timed_out(sample: Sample, columns: list[str]) -> np.ndarray:
    """Such a row stands in for a decision. If it is kept, a run counts it as no response."""
    found = _named(sample, columns, "timeout")
    for heading in (h for h in sample.headings if words(h) == ("timeout",)):
        found |= sample.holds(heading, ["1", "true"])
    return found


def _keep(
    draft: Draft, sample: Sample, columns: list[str], wanted: np.ndarray, unwanted: np.ndarray
) -> Sample:
    rows = _filter(sample, columns, wanted, unwanted)
    for heading, values in rows.items():
        draft.add("keep", heading, values)
    return sample.only(_matching(sample, rows))


def _filter(sample: Sample, columns: list[str], wanted: np.ndarray, unwanted: np.ndarray) -> Filter:
    """Few columns, with their values on the `wanted` rows, that shut the `unwanted` rows out."""
    values = {h: list(sample.only(wanted).values(h).unique()) for h in columns}
    passing = {h: sample.holds(h, values[h]) for h in columns if len(values[h]) <= MOST_KINDS}
    found: Filter = {}
    while passing:
        best = min(passing, key=lambda heading: (passing[heading] & unwanted).sum())
        if not (unwanted & ~passing[best]).any():
            break
        found[best] = sample.spelt(best, values[best])
        unwanted = unwanted & passing.pop(best)
    return found


def _matching(sample: Sample, rows: Filter) -> np.ndarray:
    return sample.rows.matching(rows, "keep")
