"""A lab's files as one table of text: the rows that are trials, with their codes tidied."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.trials.delimited import (
    TextTable,
    each_distinct,
    folded,
    is_missing,
    limit_rows,
    to_number,
)
from conflab.trials.formats import DataFile

# A heading, or {"column": heading, "from": filter} for a value on a later row of the same trial.
Column = str | Mapping[str, Any]
Filter = Mapping[str, Sequence[str]]
# PsychoPy writes a key press as ['left'] or [0.53], and jsPsych a one-item survey as {"Q0":3}.
_WRAPPED = re.compile(r"""\[\s*(['"]?)([^,]*?)\1\s*\]|\{\s*"[^"]*"\s*:\s*("?)([^,]*?)\3\s*\}""")
# What those programs write where no response was given. As a condition, "none" is a name.
NO_RESPONSE = ("none", "undefined", "--")


def name_of(column: Column) -> str:
    if isinstance(column, str):
        return column
    rows = (f"{name} is {' or '.join(values)}" for name, values in column["from"].items())
    return f"{column['column']} (on the next row where {' and '.join(rows)})"


def headings_of(columns: Sequence[Column], settings: Mapping[str, Any]) -> list[str]:
    """Every heading that reading these columns takes."""
    own = ([c] if isinstance(c, str) else [c["column"], *c["from"]] for c in columns)
    filters = [*settings.get("keep", {}), *settings.get("drop", {})]
    return list(dict.fromkeys([*(heading for names in own for heading in names), *filters]))


def read_rows(
    files: Iterable[DataFile], columns: Sequence[Column], settings: Mapping[str, Any]
) -> TextTable:
    """The columns, indexed by file and row, after `keep`, `drop`, `recode` and `missing`."""
    parts, count = {}, 0
    for file in files:
        parts[str(file.path)] = file.read(headings_of(columns, settings)).cells
        limit_rows("The study", count := count + len(parts[str(file.path)]))
    cells = pd.concat(parts, names=["file", "row"])
    table = TextTable(file.path, cells)
    place = str(file.path) if len(parts) == 1 else f"{file.path} and the other files"
    starts = _matching(cells, settings.get("keep", {}), "keep", place)
    kept = starts.copy()
    for heading, values in settings.get("drop", {}).items():
        kept &= ~_matching(cells, {heading: values}, "drop", place)
    if not kept.any():
        raise InputError(f"{place}: 'keep' and 'drop' leave no rows. Loosen them.")
    chosen = {}
    for column in columns:
        heading = column if isinstance(column, str) else column["column"]
        text = cells[heading] if isinstance(column, str) else _later(cells, starts, column, place)
        chosen[name_of(column)] = _tidied(text[kept], heading, settings)
    return replace(table, cells=pd.DataFrame(chosen))


def unwrapped(text: str) -> str:
    found = text[:1] in "[{" and _WRAPPED.fullmatch(text)
    return (found[2] or found[4] or "") if found else text


def code(value: object) -> str:
    """One spelling for each value: 1.0 is 1, ['LEFT'] is left, and NaN is an empty cell."""
    text = unwrapped(folded(str(value)))
    number = to_number(text)
    return f"{number + 0:.15g}" if np.isfinite(number) else "" if is_missing(text) else text


def _matching(cells: pd.DataFrame, wanted: Filter, key: str, place: str) -> np.ndarray:
    """The rows that have one of the listed values in every named column."""
    matches = np.ones(len(cells), bool)
    for heading, values in wanted.items():
        codes = each_distinct(cells[heading], code)
        found = codes.unique()
        for value in values:
            if code(value) not in ("", *found):
                raise InputError(
                    f"{place}, column '{heading}': no row holds '{value}', which '{key}' names. "
                    + suggestion(value, cells[heading].unique()[:30])
                )
        matches &= codes.isin(list(map(code, values))).to_numpy()
    return matches


def _later(
    cells: pd.DataFrame, starts: np.ndarray, column: Mapping[str, Any], place: str
) -> pd.Series:
    """For each row that starts a trial, the first matching row's cell before the next trial."""
    file = cells.index.codes[0]
    trial = np.cumsum(starts | np.append(False, file[1:] != file[:-1]))
    matches = _matching(cells, column["from"], "from", place)
    first = cells[column["column"]][matches].groupby(trial[matches]).first()
    return first.reindex(trial, fill_value="").set_axis(cells.index)


def _tidied(text: pd.Series, heading: str, settings: Mapping[str, Any]) -> pd.Series:
    """Missing values become NA, which tells them from cells that were empty."""
    missing = settings.get("missing", [])
    if isinstance(missing, Mapping):
        missing = missing.get(heading, [])
    elif heading == settings.get("columns", {}).get("participant"):
        missing = []
    changes = {code(old): new for old, new in settings.get("recode", {}).get(heading, {}).items()}
    changes |= dict.fromkeys(map(code, missing), "NA")
    if not changes:
        return each_distinct(text, unwrapped)
    return each_distinct(text, lambda cell: changes.get(code(cell), unwrapped(cell)))
