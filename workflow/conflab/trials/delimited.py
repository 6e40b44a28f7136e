"""Read delimited text as people save it, and say where a value is wrong."""

import csv
import difflib
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.trials.encoding import as_text, read_bytes

SEPARATORS = ",;\t| "
MISSING = ("", "na", "nan", "n/a", "null", "#n/a")
# A title or notes above the header are looked past, up to this many lines.
HEADER_SEARCH_LINES = 50
MAX_ROWS = 20_000_000
LARGEST_WHOLE = 1e15
# Columns read to the right of the last heading, to notice a row that is too long.
OVERFLOW = 3
# What 1234 looks like with a thousands separator, and 1.234 with a decimal comma.
_MAYBE_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class MissingColumn(InputError):
    """A file lacks a column that was asked for."""


class NoRows(InputError):
    """A file has headings and nothing else."""


@dataclass(frozen=True)
class TextTable:
    """Cells as stripped text, under the names asked for, indexed by their row in the file."""

    path: Path
    cells: pd.DataFrame

    def labels(self, column: str) -> pd.Series:
        text = self.cells[column]
        self.require(text != "", column, "is empty. Fill it in, or delete the row")
        return text

    def as_numbers(self, column: str) -> pd.Series:
        """NaN for each cell that is no number."""
        return each_distinct(self.cells[column], to_number, float)

    def numbers(
        self, column: str, low: float = -np.inf, high: float = np.inf, *, optional: bool = False
    ) -> pd.Series:
        """Numbers with a decimal point or comma. `optional` lets missing values through as NaN."""
        text = self.cells[column]
        values = self.as_numbers(column)
        missing = text.isin([cell for cell in text[values.isna()].unique() if is_missing(cell)])
        readable = np.isfinite(values) | (missing & optional)
        self.require(readable, column, "is not a number. Correct the cell")
        self.refuse_thousands(column, values)
        inside = values.between(low, high) | missing
        self.require(inside, column, f"is outside {low:g} to {high:g}. Check the value and unit")
        return values

    def whole_numbers(self, column: str) -> pd.Series:
        """From 0 up. Here 2,581 has a thousands separator, and is not 2.581."""
        values = self.numbers(column, 0, LARGEST_WHOLE)
        complaint = "is not a whole number. Correct it, or remove any thousands separator"
        self.require(values % 1 == 0, column, complaint)
        return values.astype(int)

    def codes(self, column: str, known: Mapping[float, object] | Iterable[int]) -> pd.Series:
        """What each numeric code stands for or, if `known` only lists them, the code itself."""
        meanings = known if isinstance(known, Mapping) else {code: code for code in known}
        values = self.numbers(column)
        allowed = ", ".join(f"{code:g}" for code in meanings)
        self.require(values.isin(list(meanings)), column, f"is no known code. Use one of {allowed}")
        return values.map(meanings)

    def words(self, column: str, known: Collection[str]) -> pd.Series:
        """One of the `known` words, in their spelling whatever its case in the file."""
        spellings = {folded(word): word for word in known}
        words = each_distinct(self.labels(column), lambda text: spellings.get(folded(text)), object)
        self.require(words.notna(), column, f"is unknown. Use one of {', '.join(known)}")
        return words.astype(str)

    def require_unique(self, keys: pd.DataFrame, column: str) -> None:
        """Refuse a trial that occurs twice. The last of `keys` is its number, from `column`."""
        scope = " and ".join(keys.columns[:-1])
        self.require(~keys.duplicated(), column, f"occurs twice for this {scope}. Delete one row")

    def require(self, valid: pd.Series, column: str, complaint: str) -> None:
        """Refuse the first row that is not `valid`."""
        if not valid.all():
            place = valid.index[np.argmin(valid.to_numpy(dtype=bool))]
            path, row = self.locate(place, column)
            value = self.cells.at[place, column][:80]
            raise InputError(f"{path}, column '{column}', row {row}: '{value}' {complaint}.")

    def locate(self, place: Any, column: str) -> tuple[object, int]:
        """The file and the row that a cell came from."""
        return self.path, place

    def refuse_thousands(self, column: str, values: pd.Series) -> None:
        """The cell 1,234 may be 1234 if its column has 987, or if any column has 0.5.

        It is 1.234 all the same if another cell of its column shows the comma to be decimal.
        """
        text = self.cells[column]
        distinct = text.unique().tolist()
        for mark, other in (",.", ".,"):
            if not all(_GROUPED.fullmatch(cell) for cell in distinct if mark in cell):
                continue
            unclear = [cell for cell in distinct if mark in cell and _MAYBE_GROUPED.fullmatch(cell)]
            if unclear and ((values[~text.isin(unclear)] >= 100).any() or self._is_decimal(other)):
                complaint = "has a thousands separator or a decimal mark. Save the column "
                self.require(~text.isin(unclear), column, complaint + "without the former")

    def _is_decimal(self, mark: str) -> bool:
        """Whether some cell has this mark where it cannot separate thousands."""
        fraction = re.compile(rf"[+-]?\d+[{mark}]\d+")
        cells = (cell for _, text in self.cells.items() for cell in text.unique())
        return any(fraction.fullmatch(cell) and not _GROUPED.fullmatch(cell) for cell in cells)


class Header(NamedTuple):
    row: int
    separator: str
    headings: list[str]


def read_delimited(path: Path, columns: Sequence[str]) -> TextTable:
    """The named columns of a file, whatever its encoding, separator and headings' case."""
    text = as_text(path, read_bytes(path))
    header = find_header(text, columns)
    positions = find_columns(path, header.headings, columns, header.row)
    return read_body(path, text, header, dict(zip(columns, positions, strict=True)))


def limit_rows(place: object, rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            f"{place} has more than {MAX_ROWS:,} rows, which is the limit. Analyse it in parts."
        )


def find_header(text: bytes, wanted: Collection[str], *, guessing: bool = False) -> Header:
    """The row and the separator that give the most wanted headings.

    When `guessing`, a title may hold wanted words too, so being as wide as the data comes first.
    """
    names = set(map(folded, wanted))
    lines = [
        line[:100_000].decode(errors="ignore")
        for line in islice(io.BytesIO(text), 2 * HEADER_SEARCH_LINES)
    ]

    def candidates(separator: str) -> Iterator[tuple[tuple[int, ...], Header]]:
        rows = [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            for line in lines or [""]
        ]
        widths = Counter(len(row) for row in rows if any(row)).most_common(1)
        width = widths[0][0] if widths else 0
        for number, row in enumerate(rows[:HEADER_SEARCH_LINES], start=1):
            keys = set(map(folded, row)) - {""}
            full = 1 < width <= len(row) + 1 and len(keys) > width / 2
            hits = len(names & keys)
            rank = (full, hits, separator != " ") if guessing else (hits, full, separator != " ")
            yield (*rank, -number, len(row)), Header(number, separator, [c.strip() for c in row])

    found: list[tuple[tuple[int, ...], Header]] = []
    for separator in SEPARATORS:
        found += candidates(separator)
        if not guessing and max(found)[0][0] == len(names) > 1:
            break
    return max(found)[1]


def find_columns(
    path: Path, headings: Sequence[str], columns: Sequence[str], row: int = 0
) -> list[int]:
    """Each column's position. Letter case counts only where two headings differ in nothing else."""
    place, positions = f"{path}, row {row}" if row else str(path), []
    keys = list(map(folded, headings))
    for column in columns:
        found = [i for i, heading in enumerate(headings) if heading == column]
        found = found or [i for i, key in enumerate(keys) if key == folded(column)]
        if len(found) > 1:
            raise InputError(f"{place}: two columns are headed '{column}'. Rename one.")
        if not found:
            nearest = difflib.get_close_matches(folded(column), keys, n=1)
            like = headings[keys.index(nearest[0])] if nearest else column
            hint = suggestion(like, filter(None, headings)) if any(keys) else "The file is empty."
            raise MissingColumn(f"{place}: there is no column '{column}'. {hint}")
        positions += found
    return positions


def read_body(path: Path, text: bytes, header: Header, positions: Mapping[str, int]) -> TextTable:
    """The rows below the header. Those that are empty in every column read are left out."""
    limit_rows(path, text.count(b"\n") - header.row)
    width, body = len(header.headings), io.BytesIO(text)
    for _ in range(header.row):
        body.readline()
    beyond = list(range(width, width + OVERFLOW))
    numbered = header.separator.join(map(str, range(width + OVERFLOW))).encode()
    try:
        raw = pd.read_csv(
            io.BytesIO(numbered + b"\n" + memoryview(text)[body.tell() :]),
            sep=header.separator,
            usecols=[*set(positions.values()), *beyond],
            index_col=False,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        opened = re.search(r"inside string starting at row (\d+)", str(error))
        place = f"{path}, row {header.row + int(opened[1])}" if opened else str(path)
        problem = "a quotation mark is never closed" if opened else str(error).strip()
        raise InputError(f"{place}: {problem}. Correct the file.") from None
    for position in beyond:
        if len(long := np.flatnonzero(raw.pop(str(position)).to_numpy() != "")):
            raise InputError(
                f"{path}, row {header.row + 1 + long[0]}: more cells than the {width} headings. "
                f"Put quotes around values that contain '{header.separator}'."
            )
    cells = {name: raw[str(position)].to_numpy() for name, position in positions.items()}
    del raw  # So that each column is freed as text_table replaces it.
    notes = _qualtrics_notes(text, body.tell(), header)
    cells = {name: column[notes:] for name, column in cells.items()}
    headings = {name: header.headings[position] for name, position in positions.items()}
    return text_table(path, cells, headings, header.row + 1 + notes)


def _qualtrics_notes(text: bytes, start: int, header: Header) -> int:
    """How many rows below the headings hold each question's text, and its ImportId."""
    lines = io.StringIO(text[start : start + 2**17].decode(errors="ignore"))
    rows = list(islice(csv.reader(lines, delimiter=header.separator, skipinitialspace=True), 10))
    for number, row in enumerate(rows, start=1):
        if any(cell.startswith('{"ImportId"') for cell in row):
            return number
    # In a workbook, and in older exports, there is only the text.
    labels = {folded(cell).replace(" ", "") for cell in rows[0]} if rows else set()
    return int({"startdate", "enddate"} <= labels)


def text_table(
    path: Path, cells: dict[str, Any], headings: Mapping[str, str], first_row: int
) -> TextTable:
    """Strip the columns in `cells`, in place, and leave out empty rows and repeated headers."""
    for name, column in cells.items():
        cells[name] = np.fromiter(map(str.strip, column), object, len(column))
    kept = np.logical_or.reduce([column != "" for column in cells.values()])
    repeats = np.flatnonzero(kept) if len(cells) > 1 else np.arange(0)
    for name, column in cells.items():
        heading = headings[name].casefold()
        spellings = [cell for cell in set(column[repeats]) if cell.casefold() == heading]
        repeats = repeats[np.isin(column[repeats], spellings)]
    kept[repeats] = False
    if not kept.any():
        raise NoRows(f"{path} has no rows below its headings.")
    rows = first_row + np.flatnonzero(kept)
    for name, column in cells.items():
        cells[name] = pd.array(column[kept], dtype=str, copy=False)
    return TextTable(path, pd.DataFrame(cells, rows, copy=False))


def each_distinct(text: pd.Series, function: Callable[[str], Any], dtype: type = object) -> Any:
    """`function` of each cell, called once for each distinct text."""
    if isinstance(text.dtype, pd.CategoricalDtype):
        codes, distinct = text.cat.codes.to_numpy(), text.cat.categories.to_numpy()
    else:
        codes, distinct = pd.factorize(np.asarray(text, dtype=object))
    values: np.ndarray = np.fromiter(map(function, distinct), dtype, len(distinct))
    return pd.Series(values[codes], text.index, dtype, text.name)


def to_number(text: str) -> float:
    """NaN for anything that is not a number."""
    try:
        return np.nan if "_" in text else float(text.replace(",", "."))
    except ValueError:
        if grouped := _GROUPED.fullmatch(text):
            return to_number(text.replace(grouped[1], ""))
        return to_number("-" + text[1:]) if text.startswith("−") else np.nan


def is_missing(text: str) -> bool:
    return text.casefold() in MISSING


def folded(text: str) -> str:
    """Without differences of case, spacing, or the way in which an accent is encoded."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
