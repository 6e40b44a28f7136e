"""Delimited text, Excel, Parquet and DataFrames as tables of text, for one set of checks."""

import csv
import io
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.trials import delimited
from conflab.trials.delimited import TextTable
from conflab.trials.encoding import as_text, read_bytes

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET_SIGNATURE = b"PAR1"
EVERY_SHEET = "*"


@dataclass(frozen=True)
class DataFile:
    path: Path
    headings: list[str]
    header_row: int  # 0 where the headings are not a row.
    cells: Callable[[Mapping[str, int]], TextTable]

    def positions(self, columns: Sequence[str]) -> dict[str, int]:
        found = delimited.find_columns(self.path, self.headings, columns, self.header_row)
        return dict(zip(columns, found, strict=True))

    def read(self, columns: Sequence[str]) -> TextTable:
        return self.cells(self.positions(columns))


def open_file(
    path: Path, wanted: Collection[str], sheet: str | None = None, *, guessing: bool = False
) -> DataFile:
    """The format is told from the content. `wanted` headings tell the header from a title."""
    return open_sheets(path, wanted, sheet, guessing=guessing)[0]


def open_sheets(
    path: Path, wanted: Collection[str], sheet: str | None = None, *, guessing: bool = False
) -> list[DataFile]:
    """As `open_file`. With EVERY_SHEET, each sheet that has the headings counts as a file."""
    raw = read_bytes(path)
    if raw.startswith(PARQUET_SIGNATURE):
        return [_parquet(path, raw)]
    is_workbook, every = raw.startswith(WORKBOOK_SIGNATURES), sheet == EVERY_SHEET
    texts = (
        _sheets(path, raw, None if every else sheet) if is_workbook else {"": as_text(path, raw)}
    )
    headers = {n: delimited.find_header(t, wanted, guessing=guessing) for n, t in texts.items()}
    keys = set(map(delimited.folded, wanted))
    hits = {n: len(keys & set(map(delimited.folded, h.headings))) for n, h in headers.items()}
    name, *rivals = [name for name in hits if hits[name] == max(hits.values())]
    if rivals and not every:
        raise InputError(
            f"{path}: the sheets {', '.join(map(repr, [name, *rivals]))} could each hold the "
            "trials. Name one, or '*' for all, as 'sheet' in the study file or with --sheet."
        )
    # A sheet with a misspelt heading must be refused, not passed over.
    chosen = [n for n in hits if 2 * hits[n] > hits[name]] if every and hits[name] else [name]
    places = {own: path / own if every else path for own in chosen}
    return [
        DataFile(
            place,
            header.headings,
            header.row,
            partial(delimited.read_body, place, texts[own], header),
        )
        for own, place in places.items()
        for header in [headers[own]]
    ]


def open_frame(frame: pd.DataFrame) -> DataFile:
    """Rows are named by their position, from 0."""
    path, headings = Path("the DataFrame"), [str(name).strip() for name in frame]
    delimited.limit_rows(path, len(frame))

    def cells(positions: Mapping[str, int]) -> TextTable:
        columns = {name: frame.iloc[:, position] for name, position in positions.items()}
        texts = {name: list(map(_text, c.astype(str).fillna(""))) for name, c in columns.items()}
        return delimited.text_table(path, texts, {n: headings[p] for n, p in positions.items()}, 0)

    return DataFile(path, headings, 0, cells)


def _sheets(path: Path, raw: bytes, wanted: str | None) -> dict[str, bytes]:
    """Each sheet that has cells, or the one wanted, as CSV with the sheet's own row numbers."""
    from python_calamine import CalamineError, CalamineWorkbook

    texts = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        if wanted is not None and wanted not in book.sheet_names:
            hint = suggestion(wanted, book.sheet_names)
            raise InputError(f"{path} has no sheet '{wanted}'. {hint}")
        for name in book.sheet_names if wanted is None else [wanted]:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            if rows := cells.to_python(skip_empty_area=False):
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(map(_row, rows))
                texts[name] = text.getvalue().encode()
    except CalamineError as error:
        raise InputError(f"{path} is not a readable workbook ({error}). Save it again.") from None
    return texts or {"": b""}


def _row(cells: Sequence[Any]) -> list[str]:
    return [" ".join(c.split()) if isinstance(c, str) else _text(str(c)) for c in cells]


def _text(cell: str) -> str:
    """Participant 7 is stored as 7.0 in a workbook, or in any column that has gaps."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].lstrip("-").isdigit() else cell


def _parquet(path: Path, raw: bytes) -> DataFile:
    from arro3.core import DataType
    from arro3.io import read_parquet

    def unreadable(error: Exception) -> InputError:
        return InputError(f"{path} cannot be read as Parquet ({error}). Export it again.")

    def cells(positions: Mapping[str, int]) -> TextTable:
        batches, rows = [], 0
        columns: dict[str, list[str]] = {name: [] for name in positions}
        try:
            for batch in read_parquet(io.BytesIO(raw)):
                batches.append([batch.column(position) for position in positions.values()])
                delimited.limit_rows(path, rows := rows + batch.num_rows)
            for arrays in batches:
                for column, array in zip(columns.values(), arrays, strict=True):
                    column += [_text(c or "") for c in array.cast(DataType.string()).to_pylist()]
        except InputError:
            raise
        except Exception as error:  # The library raises no class of its own.
            raise unreadable(error) from None
        return delimited.text_table(
            path, columns, {n: headings[p] for n, p in positions.items()}, 1
        )

    try:
        schema = read_parquet(io.BytesIO(raw)).schema
    except Exception as error:
        raise unreadable(error) from None
    # A nested column has no text of its own, so it is treated as one without a heading.
    nested = map(DataType.is_nested, schema.types)
    headings = ["" if own else n.strip() for n, own in zip(schema.names, nested, strict=True)]
    return DataFile(path, headings, 0, cells)
