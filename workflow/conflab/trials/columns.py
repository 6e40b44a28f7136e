"""From a lab's text cells to measures and labels."""

from collections.abc import Callable, Collection, Mapping

import numpy as np
import pandas as pd

from conflab.trials.delimited import TextTable, each_distinct, folded, is_missing, to_number
from conflab.trials.rows import NO_RESPONSE, code, identifier, label

RIGHT = ("1", "true", "t", "correct", "yes", "y", "wahr", "vrai", "verdadero")
WRONG = ("0", "false", "f", "incorrect", "error", "wrong", "no", "n", "falsch", "faux", "falso")
OUTCOMES = dict.fromkeys(RIGHT, 1.0) | dict.fromkeys(WRONG, 0.0)
OR_MISSING = "or list the code under 'missing'"
# A word in a column of numbers is a slip if it is rarer than this, and otherwise a level.
STRAY_SHARE = 0.005
# A column with more distinct numbers than this has no levels to merge.
MOST_MERGED = 200


def numbers(table: TextTable, column: str, remedy: str = "Correct or 'recode' it") -> pd.Series:
    """NaN where a value is missing."""
    text = table.cells[column]
    values = table.as_numbers(column)
    words = text[values.isna()].unique()
    absent = text.isin([w for w in words if is_missing(w) or w.casefold() in NO_RESPONSE])
    table.require(np.isfinite(values) | absent, column, f"is not a number. {remedy}, {OR_MISSING}")
    table.refuse_thousands(column, values)
    return values


def outcomes(table: TextTable, column: str) -> pd.Series:
    text = table.cells[column]
    known = each_distinct(text, lambda cell: code(cell) in (*OUTCOMES, "", *NO_RESPONSE), bool)
    complaint = (
        "says neither correct (1, TRUE) nor error (0, FALSE). Correct or 'recode' it, or list the "
        "code under 'no_response' or 'missing'"
    )
    table.require(known, column, complaint)
    return each_distinct(text, outcome, float)


def outcome(cell: str) -> float:
    return OUTCOMES.get(code(cell), np.nan)


def levels(table: TextTable, column: str, words: Collection[str] = ()) -> pd.Series:
    """Numbers if all are numbers, and otherwise text in each level's commonest spelling.

    `words` are levels that would otherwise be taken for missing values, such as null.
    """
    text = table.cells[column]
    codes = {cell: label(cell, words) for cell in text.unique()}
    values = each_distinct(text, lambda cell: to_number(codes.get(cell, "")), float)
    numeric = np.isfinite(values) | text.isin([cell for cell in codes if not codes[cell]])
    if (~numeric).sum() <= max(1, STRAY_SHARE * len(text)) < np.isfinite(values).sum():
        table.require(
            numeric, column, f"is text among numbers. Correct or 'recode' it, {OR_MISSING}"
        )
    if numeric.all():
        table.refuse_thousands(column, values)
        return whole_if_possible(merged_by_precision(values))
    if set(codes.values()) <= {"true", "false", ""}:
        truths = {"true": True, "false": False}
        return each_distinct(text, lambda c: truths.get(codes.get(c, ""), np.nan)).infer_objects()
    return commonest_spelling(text, codes)


def participants(table: TextTable, column: str) -> pd.Series:
    """Identifiers stay text, so 007 is not 7. P1 and p1 are one person, and so are 7 and 7.0."""
    text = table.labels(column)
    plain = {cell: identifier(cell) for cell in text.unique()}
    # Among names, NA may be someone's initials.
    words = [cell for cell in plain if not plain[cell].isdigit()]
    if words and all(map(is_missing, words)):
        table.require(~text.isin(words), column, "names nobody. Fill it in, or delete the row")
    return commonest_spelling(text, {cell: folded(plain[cell]) for cell in plain}, identifier)


def commonest_spelling(
    text: pd.Series, codes: Mapping[str, str], tidy: Callable[[str], str] = str
) -> pd.Series:
    """Cells with one code get one spelling. An empty code is a missing value."""
    counts = dict(text.value_counts(sort=False).items())
    rising = sorted(codes, key=lambda cell: (counts[cell], cell))
    spellings = {codes[cell]: " ".join(tidy(cell).split()) for cell in rising if codes[cell]}
    return each_distinct(text, lambda cell: spellings.get(codes.get(cell, ""))).astype(str)


def merged_by_precision(values: pd.Series) -> pd.Series:
    """0.100000001490116 is 0.1 saved in single precision, and the same level."""
    distinct = values.dropna().unique()
    if len(distinct) > MOST_MERGED:
        return values
    short = {value: float(f"{value:.6g}") for value in distinct if value % 1}
    same = {v: s for v, s in short.items() if v != s and s in distinct and abs(v / s - 1) < 2e-7}
    return values.replace(same) if same else values


def whole_if_possible(values: pd.Series) -> pd.Series:
    whole = ((values % 1 == 0) & (values.abs() < 2**53)).all()
    return values.astype("int64") if whole else values
