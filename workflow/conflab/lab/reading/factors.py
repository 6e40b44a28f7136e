"""The levels of the design's factors, and what the patterns and the context test need to know."""

import pandas as pd

from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.trials import columns as parse
from conflab.trials.delimited import folded, to_number
from conflab.trials.rows import label

# Words for a missing value that may also be a condition's name.
TWO_MEANINGS = ("null", "na", "n/a")
# On fewer trials than this share of a usual level's, such a word marks a gap.
LIKE_A_LEVEL = {"null": 0.1, "na": 0.5, "n/a": 0.5}
# A factor that is empty this often, but never on a person's first trial, is written once a block.
MOSTLY = 0.7


def factor(trials: Rows, heading: str, person: pd.Series, settings: Settings) -> pd.Series:
    between = heading in settings["between"]
    words = _words_that_are_levels(trials, heading, person if between else None, settings)
    values = parse.levels(trials, heading, words)
    if between:
        return _constant(trials, heading, values, person)
    empty = trials.cells[heading] == ""
    if empty.mean() > MOSTLY and not empty[~person.duplicated()].any():
        complaint = (
            f"is one of {empty.sum():,} empty cells. If a level is written only where it begins, "
            "list the column under 'fill_down'. If these trials have none, list '' under 'missing'"
        )
        trials.require(~empty, heading, complaint)
    return values


def predictor(trials: Rows, heading: str, settings: Settings) -> pd.Series:
    """A column that only a formula uses: numbers, or else levels."""
    return parse.levels(trials, heading, _words_that_are_levels(trials, heading, None, settings))


def conditions(trials: Rows, settings: Settings) -> dict[str, pd.Series]:
    found, ranks = {}, {}
    for heading, order in settings.get("levels", {}).items():
        words = set(map(folded, order)) & set(TWO_MEANINGS)
        places = {label(level, words): float(place) for place, level in enumerate(order)}
        labels = respelled(trials.cells[heading], lambda cell, words=words: label(cell, words))  # type: ignore[misc]
        complaint = "is not listed under 'levels'. Add it there"
        trials.require(labels.isin(["", *places]), heading, complaint)
        ranks[heading] = labels.astype(object).map(places)
    if difficulty := settings.get("difficulty"):
        heading = difficulty["column"]
        if (values := ranks.get(heading)) is None:
            values = parse.numbers(trials, heading, "Give the levels' order under 'levels'")
            values = parse.merged_by_precision(values)
        found["patterns:difficulty"] = values if difficulty["harder"] == "higher" else 0 - values
    if pressure := settings.get("time_pressure"):
        heading = pressure["column"]
        pressed = trials.matching({heading: pressure["pressed"]}, "time_pressure.pressed")
        known = parse.levels(
            trials, heading, _words_that_are_levels(trials, heading, None, settings)
        )
        found["patterns:time_pressure"] = pd.Series(pressed, known.index, float).where(
            known.notna()
        )
    for key in ("block", "strength"):
        if heading := settings.get("context", {}).get(key):
            words = _words_that_are_levels(trials, heading, None, settings)
            found[f"context:{key}"] = parse.levels(trials, heading, words)
    return found


def _words_that_are_levels(
    trials: Rows, heading: str, person: pd.Series | None, settings: Settings
) -> set[str]:
    """Among named levels, a frequent null is one more. A frequent NA could be either."""
    if listed := set(map(folded, settings.get("levels", {}).get(heading, []))) & set(TWO_MEANINGS):
        return listed
    text = respelled(trials.cells[heading], lambda cell: label(cell, TWO_MEANINGS))
    if not text.cat.categories.isin(TWO_MEANINGS).any():
        return set()
    doubtful = text.isin(TWO_MEANINGS)
    if person is not None:  # A group may be written on just one of a person's rows.
        doubtful &= ~(~doubtful & (text != "")).groupby(person).transform("any")
    counts = text[~text.isin(["", *TWO_MEANINGS])].astype(object).value_counts()
    if all(
        level in ("true", "false") or to_number(level) == to_number(level) for level in counts.index
    ):
        return set()
    own = text[doubtful].astype(object).value_counts()
    frequent = {word for word, count in own.items() if count >= LIKE_A_LEVEL[word] * counts.mean()}
    complaint = (
        "may be a level or a missing value. List it with the others under 'levels', or list it "
        "under 'missing'"
    )
    trials.require(~(doubtful & text.isin(list(frequent - {"null"}))), heading, complaint)
    return frequent


def _constant(trials: Rows, heading: str, values: pd.Series, person: pd.Series) -> pd.Series:
    remedy = (
        "a between factor has one level for each person. List it under 'within', or tell the "
        "people apart by their identifiers or with 'same_id'"
    )
    return one_for_each_person(trials, heading, values, person, "'{}'", remedy)


def one_for_each_person(
    trials: Rows, heading: str, values: pd.Series, person: pd.Series, shown: str, remedy: str
) -> pd.Series:
    """A value that is written once for a person holds for all their trials. Two are refused.

    `shown` is the format of a value in the message, which ends with `remedy`.
    """
    first = values.groupby(pd.factorize(person)[0]).transform("first")
    same = (values == first) | values.isna()
    if not same.all():
        row = same.idxmin()
        earlier = f"{shown.format(first[row])} in an earlier row of participant {person[row]}"
        trials.require(same, heading, f"differs from {earlier}, but {remedy}")
    return first
