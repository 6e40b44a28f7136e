"""The spellings of a cell, and which cells a study file's values stand for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.trials.delimited import folded, is_missing, to_number

# A heading, or {"column": heading, "from": filter} for a value on a later row of the same trial.
Column = str | Mapping[str, Any]
Filter = Mapping[str, Sequence[str]]
# PsychoPy writes a key press as ['left'] or [0.53], and jsPsych a one-item survey as {"Q0":3}.
_WRAPPED = re.compile(r"""\[\s*(['"]?)([^,]*?)\1\s*\]|\{\s*"[^"]*"\s*:\s*("?)([^,]*?)\3\s*\}""")
# What those programs write where no response was given. As a condition, "none" is a name.
NO_RESPONSE = ("none", "undefined", "--")


def heading_of(column: Column) -> str:
    return column if isinstance(column, str) else column["column"]


def name_of(column: Column) -> str:
    """What messages call a column. It tells apart two roles that share a heading."""
    if isinstance(column, str):
        return column
    rows = " and ".join(f"{name} is {' or '.join(own)}" for name, own in column["from"].items())
    side = "last" if column.get("earlier") else "next"
    return f"{column['column']} (on the {side} row where {rows or 'it is filled'})"


def unwrapped(text: str) -> str:
    found = text[:1] in "[{" and _WRAPPED.fullmatch(text)
    return (found[2] or found[4] or "") if found else text


def code(value: object) -> str:
    """One spelling for each value: 1.0 is 1, ['LEFT'] is left, and NaN is an empty cell."""
    text = unwrapped(folded(str(value)))
    number = to_number(text)
    return f"{number + 0:.15g}" if np.isfinite(number) else "" if is_missing(text) else text


def label(value: object, words: Collection[str] = ()) -> str:
    """Like `code`, for a column in which these `words`, such as null, are not missing values."""
    return text if (text := folded(str(value))) in words else code(value)


def identifier(text: str) -> str:
    """A spreadsheet may save participant 7 as 7.0."""
    return text[:-2] if text.endswith((".0", ",0")) and text[:-2].isdigit() else text


def standing_for(
    values: Iterable[str], cells: pd.Index, *, people: bool = False
) -> dict[str, np.ndarray]:
    """For each of a study file's values, which of these distinct cells it means.

    7 means 7.0 and 007 too, and NA means an empty cell too. But if the cell occurs as typed, an
    identifier or a word for a missing value means that cell alone.
    """
    texts = np.array(list(map(unwrapped, cells)), object)
    numbers = np.fromiter(map(to_number, texts), float, len(texts))
    wordy = np.ones(len(texts), bool) if people else ~np.isfinite(numbers)
    typed, coded = np.full((2, len(texts)), None)
    typed[wordy] = [folded(identifier(text)) for text in texts[wordy]]
    coded[wordy] = list(map(code, texts[wordy]))
    found = {}
    for value in values:
        exact = typed == folded(identifier(value))
        if value and exact.any() and (people or is_missing(value)):
            found[value] = exact
        else:
            found[value] = (coded == code(value)) | (numbers == to_number(code(value)))
    return found
