"""Read delimited text as people save it, and say where a value is wrong."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion

SEPARATORS = ",;\t| "
MISSING = ("", "na", "nan", "n/a", "null")
# A title or notes above the header are looked past, up to this many lines.
HEADER_SEARCH_LINES = 50


@dataclass(frozen=True)
class TextTable:
    """Cells as stripped text, under the names asked for, indexed by their line in the file."""

    path: Path
    cells: pd.DataFrame

    def labels(self, column: str) -> pd.Series:
        text = self.cells[column]
        self.require(text != "", column, "is empty. Fill it in, or delete the row")
        return text

    def numbers(
        self, column: str, low: float = -np.inf, high: float = np.inf, *, optional: bool = False
    ) -> pd.Series:
        """Numbers with a decimal point or comma. `optional` lets missing values through as NaN."""
        text = self.cells[column]
        missing = text.str.lower().isin(MISSING)
        plain = text.mask(missing).str.replace(",", ".")
        readable = np.isfinite(pd.to_numeric(plain, errors="coerce"))
        self.require(readable | (missing & optional), column, "is not a number. Correct the cell")
        values = plain.astype(float)  # Rounds correctly, which to_numeric does not.
        inside = values.between(low, high) | missing
        self.require(inside, column, f"is outside {low:g} to {high:g}. Check the value and unit")
        return values

    def codes(self, column: str, meanings: Mapping[float, object]) -> pd.Series:
        """What each numeric code stands for."""
        values = self.numbers(column)
        allowed = ", ".join(f"{code:g}" for code in meanings)
        self.require(values.isin(list(meanings)), column, f"is no known code. Use one of {allowed}")
        return values.map(meanings)

    def require(self, valid: pd.Series, column: str, complaint: str) -> None:
        """Refuse the first row that is not `valid`."""
        if not valid.all():
            line = valid.index[~valid.to_numpy(dtype=bool)][0]
            value = self.cells.at[line, column]
            raise InputError(f"{self.path}, column '{column}', row {line}: '{value}' {complaint}.")


def read_delimited(path: Path, columns: Sequence[str], text: str | None = None) -> TextTable:
    """The named columns of a file, whatever its separator and its headings' case.

    `text` is the file's content, for a caller that had to unpack it.
    """
    if text is None:
        # The columns we read hold numbers and codes; a stray byte elsewhere must not stop them.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    wanted = [column.casefold() for column in columns]
    lines = io.StringIO(text, newline=None).readlines()
    start, separator, headings = _find_header(lines, wanted)
    for column, heading in zip(columns, wanted, strict=True):
        if headings.count(heading) != 1:
            _refuse_header(path, column, headings, start + 1)
    positions = [headings.index(heading) for heading in wanted]
    rows = {}
    reader = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            line = start + 1 + reader.line_num
            if any(cell.strip() for cell in row[len(headings) :]):
                raise InputError(
                    f"{path}, row {line}: {len(row)} cells under {len(headings)} headings. "
                    f"Put quotes around values that contain '{separator}'."
                )
            if any(cell.strip() for cell in row):
                rows[line] = [row[i].strip() if i < len(row) else "" for i in positions]
    except csv.Error as error:
        raise InputError(f"{path}, row {start + 1 + reader.line_num}: {error}.") from None
    if not rows:
        raise InputError(f"{path} has no rows below its headings.")
    return TextTable(path, pd.DataFrame(rows.values(), list(rows), list(columns), dtype=str))


def _find_header(lines: list[str], wanted: list[str]) -> tuple[int, str, list[str]]:
    """The line and the separator that give the most wanted headings."""
    candidates = [
        (number, separator, [cell.strip().casefold() for cell in cells])
        for number, line in enumerate(lines[:HEADER_SEARCH_LINES] or [""])
        for separator in SEPARATORS
        for cells in csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True)
    ]
    return max(candidates, key=lambda found: (len(set(wanted) & set(found[2])), -found[0]))


def _refuse_header(path: Path, column: str, headings: list[str], line: int) -> NoReturn:
    if column.casefold() in headings:
        raise InputError(f"{path}, row {line}: two columns are headed '{column}'. Rename one.")
    if any("\0" in heading for heading in headings):
        raise InputError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.")
    hint = suggestion(column.casefold(), headings) if any(headings) else "The file is empty."
    raise InputError(f"{path}, row {line}: there is no column '{column}'. {hint}")
