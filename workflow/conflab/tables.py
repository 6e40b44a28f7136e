"""Result tables on disk: UTF-8 CSV at full precision."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from conflab.spreadsheet import LABEL_COLUMNS, guard, unguard

# The csv module quotes a cell that holds any character of the line ending. This stand-in makes it
# quote semicolons and tabs too, at which a spreadsheet may otherwise split a label.
_LINE_END = ";\t\r\n\x1e"


def read_table(path: Path) -> pd.DataFrame:
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys(LABEL_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    return _map_text(table, unguard)


def write_table(table: pd.DataFrame, path: Path) -> None:
    text = _map_text(table, guard).to_csv(index=False, lineterminator=_LINE_END)
    path.write_text(text.replace(_LINE_END, "\n"), encoding="utf-8", newline="")


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Tables one below the other. Counts stay whole numbers where another table lacks them."""
    parts = [
        table.astype(dict.fromkeys(table.select_dtypes("int64").columns, "Int64"))
        for table in tables
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    """Apply `change` to the column names and to each distinct text."""
    table = table.rename(columns=lambda name: change(name) if isinstance(name, str) else name)
    for name, column in table.select_dtypes(exclude=["number", "bool"]).items():
        texts = {value for value in column.to_numpy(object) if isinstance(value, str)}
        if changed := {text: change(text) for text in texts if change(text) != text}:
            table[name] = column.astype(object).replace(changed)
    return table
