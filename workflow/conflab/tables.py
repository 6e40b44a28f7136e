"""Result tables: on disk, as UTF-8 CSV at full precision, and taken apart or put together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.spreadsheet import LABEL_COLUMNS, guard, unguard

Tables = dict[str, pd.DataFrame]
# The csv module quotes a cell that holds any character of the line ending. This stand-in makes it
# quote semicolons and tabs too, at which a spreadsheet may otherwise split a label.
_LINE_END = ";\t\r\n\x1e"
# Large tables are read and written in pieces, since text takes several times their memory.
_ROWS_READ, _CELLS_WRITTEN = 100_000, 200_000
# From 3.1, pandas reads every float exactly by itself, and warns of this option.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}


def read_table(path: Path) -> pd.DataFrame:
    options = {"keep_default_na": False, "na_values": [""], "low_memory": False, **_EXACT}
    read = partial(pd.read_csv, path, dtype=dict.fromkeys(LABEL_COLUMNS, str), **options)
    with read(chunksize=_ROWS_READ) as reader:
        pieces = list(reader)
    # Where pieces disagree on more than whole or real numbers, only the whole can tell the type.
    kinds = {
        tuple(dtype.name.replace("int", "float") for dtype in piece.dtypes) for piece in pieces
    }
    table = pd.concat(pieces, ignore_index=True) if len(kinds) == 1 else read()
    return _map_text(table, unguard)


def write_table(table: pd.DataFrame, path: Path) -> None:
    table, rows = _map_text(table, guard), _CELLS_WRITTEN // (table.shape[1] + 1) + 1
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, len(table) or 1, rows):
            piece = table.iloc[start : start + rows]
            text = piece.to_csv(index=False, header=not start, lineterminator=_LINE_END)
            file.write(text.replace(_LINE_END, "\n"))


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Tables one below the other. Counts stay whole numbers where another table lacks them."""
    parts = list(tables)
    if len(parts) < 2:
        return parts[0].reset_index(drop=True) if parts else pd.DataFrame()
    everywhere = set(parts[0]).intersection(*parts)
    for index, part in enumerate(parts):
        counts = [name for name, dtype in part.dtypes.items() if dtype == "int64"]
        if lacking := set(counts) - everywhere:
            parts[index] = part.astype(dict.fromkeys(lacking, "Int64"))
    return pd.concat(parts, ignore_index=True)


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


def quantile_bins(
    values: pd.Series, group: pd.Series | np.ndarray, bins: int | np.ndarray
) -> pd.Series:
    """Bins from 0, of about equal size within each group. Equal values stay together."""
    own = values.groupby(group)
    return (own.rank() - 0.5) * bins // own.transform("count")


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
