"""Result tables: on disk, as UTF-8 CSV at full precision, and taken apart or put together."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.spreadsheet import LABEL_COLUMNS, guard, unguard

# The csv module quotes a cell that holds any character of the line ending. This stand-in makes it
# quote semicolons and tabs too, at which a spreadsheet may otherwise split a label.
_LINE_END = ";\t\r\n\x1e"
_CELLS_AT_ONCE = 200_000


def read_table(path: Path) -> pd.DataFrame:
    labels = dict.fromkeys(LABEL_COLUMNS, str)
    read = partial(pd.read_csv, path, dtype=labels, keep_default_na=False, na_values=[""])
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
            table = read()
    except pd.errors.DtypeWarning:
        # Its pieces disagree on a column's type. Read at once, it takes three times the memory.
        table = read(low_memory=False)
    return _map_text(table, unguard)


def write_table(table: pd.DataFrame, path: Path) -> None:
    table, rows = _map_text(table, guard), _CELLS_AT_ONCE // (table.shape[1] + 1) + 1
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, len(table) or 1, rows):
            piece = table.iloc[start : start + rows]
            text = piece.to_csv(index=False, header=not start, lineterminator=_LINE_END)
            file.write(text.replace(_LINE_END, "\n"))


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Tables one below the other. Counts stay whole numbers where another table lacks them."""
    parts = [
        table.astype(dict.fromkeys(table.select_dtypes("int64").columns, "Int64"))
        for table in tables
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def labelled(parts: Mapping[Any, pd.DataFrame], *labels: str) -> pd.DataFrame:
    """Tables one below the other, with their keys in the first columns."""
    table = pd.concat(parts, names=[*labels, None])
    return table.reset_index(list(labels)).reset_index(drop=True)


def leading(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """The table with these columns first."""
    return table[list(dict.fromkeys([*columns, *table]))]


def groups(table: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    """Each group's labels and rows, in order of appearance. An empty label is a label too."""
    require_columns(table, by)
    for key, rows in table.groupby(list(by), sort=False, dropna=False) if by else [((), table)]:
        yield dict(zip(by, key, strict=True)), rows


def matching(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows that have these values in these columns."""
    return table[(table[list(values)] == list(values.values())).all(axis="columns")]


def require_columns(trials: pd.DataFrame, columns: Iterable[str]) -> None:
    for column in columns:
        if column not in trials:
            raise InputError(f"The trials have no column '{column}'. {suggestion(column, trials)}")


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    """Apply `change` to the column names and to each distinct text."""
    table = table.rename(columns=lambda name: change(name) if isinstance(name, str) else name)
    for name, column in table.select_dtypes(exclude=["number", "bool"]).items():
        texts = [value for value in set(np.asarray(column, object)) if isinstance(value, str)]
        if changed := {text: change(text) for text in texts if change(text) != text}:
            table[name] = column.astype(object).replace(changed)
    return table
