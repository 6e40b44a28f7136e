"""From a lab's text cells to measures and labels."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.trials.delimited import TextTable, each_distinct, folded, is_missing, to_number
from conflab.trials.rows import NO_RESPONSE, code

RIGHT = ("1", "true", "t", "correct", "yes", "y", "wahr", "vrai", "verdadero")
WRONG = ("0", "false", "f", "incorrect", "error", "wrong", "no", "n", "falsch", "faux", "falso")
OUTCOMES = dict.fromkeys(RIGHT, 1.0) | dict.fromkeys(WRONG, 0.0)
OR_MISSING = "or list the code under 'missing'"
# A word in a column of numbers is a slip if it is rarer than this, and otherwise a level.
STRAY_SHARE = 0.005
# A median response time outside these seconds was given in another unit.
USUAL_SECONDS = (0.02, 120)


def numbers(table: TextTable, column: str, remedy: str = "Correct it") -> pd.Series:
    """NaN where a value is missing."""
    text = table.cells[column]
    values = each_distinct(text, to_number, float)
    words = text[values.isna()].unique()
    absent = text.isin([w for w in words if is_missing(w) or w.casefold() in NO_RESPONSE])
    table.require(np.isfinite(values) | absent, column, f"is not a number. {remedy}, {OR_MISSING}")
    table.refuse_thousands(column, values)
    return values


def confidence(table: TextTable, column: str, scale: Sequence[float]) -> pd.Series:
    values, (low, high) = numbers(table, column), scale
    complaint = f"is outside the scale of {low:g} to {high:g}. Correct it or 'confidence_scale', "
    table.require(values.between(low, high) | values.isna(), column, complaint + OR_MISSING)
    return values


def seconds(table: TextTable, column: str, unit: str, *, negative: bool) -> pd.Series:
    values = numbers(table, column)
    complaint = f"is a negative time. Correct it, set 'exclude.min_rt', {OR_MISSING}"
    table.require(~(values < 0) | negative, column, complaint)
    times = values / 1000 if unit == "ms" else values
    median = times[times > 0].median()
    if median < USUAL_SECONDS[0] or median > USUAL_SECONDS[1]:
        raise InputError(
            f"{table.path}, column '{column}': the median time is {values[times > 0].median():g} "
            f"{unit}, which is no response time. Check 'rt_unit' in the study file."
        )
    return times


def outcomes(table: TextTable, column: str) -> pd.Series:
    codes = each_distinct(table.cells[column], code)
    known = codes.isin([*OUTCOMES, "", *NO_RESPONSE])
    complaint = "says neither correct (1, TRUE) nor error (0, FALSE). Correct or 'recode' it, "
    table.require(known, column, complaint + OR_MISSING)
    return codes.map(OUTCOMES).astype(float)


def levels(table: TextTable, column: str) -> pd.Series:
    """Numbers if all are numbers, and otherwise text in each level's commonest spelling."""
    text = table.cells[column]
    codes = each_distinct(text, code)
    values = each_distinct(codes, to_number, float)
    numeric = np.isfinite(values) | (codes == "")
    if (~numeric).sum() <= max(1, STRAY_SHARE * len(text)) < np.isfinite(values).sum():
        table.require(
            numeric, column, f"is text among numbers. Correct or 'recode' it, {OR_MISSING}"
        )
    if numeric.all():
        table.refuse_thousands(column, values)
        return whole_if_possible(values)
    if codes.isin(["true", "false", ""]).all():
        return codes.map({"true": True, "false": False})
    return commonest_spelling(text, codes).where(codes != "")


def participants(table: TextTable, column: str) -> pd.Series:
    """Identifiers stay text, so 007 is not 7. P1 and p1 are one person, and so are 7 and 7.0."""

    def plain(text: str) -> str:
        return text[:-2] if text.endswith((".0", ",0")) and text[:-2].isdigit() else text

    text = each_distinct(table.labels(column), plain)
    # Among names, NA may be someone's initials.
    words = [label for label in text.unique() if not label.isdigit()]
    if words and all(map(is_missing, words)):
        table.require(~text.isin(words), column, "names nobody. Fill it in, or delete the row")
    return commonest_spelling(text, each_distinct(text, folded))


def commonest_spelling(text: pd.Series, codes: pd.Series) -> pd.Series:
    counts = text.value_counts().sort_index().sort_values(kind="stable")
    code_of = codes[~text.duplicated()].set_axis(text.drop_duplicates())
    return codes.map({code_of[spelling]: " ".join(spelling.split()) for spelling in counts.index})


def whole_if_possible(values: pd.Series) -> pd.Series:
    whole = ((values % 1 == 0) & (values.abs() < 2**53)).all()
    return values.astype("int64") if whole else values
