"""Keep text in a CSV file from being run as a formula by a spreadsheet."""

import csv
import re
from itertools import islice
from pathlib import Path

# A cell may also start after a semicolon or tab, since spreadsheets split there in some locales.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_NUMBER = r"[+-](?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|inf)(?:;|\Z)"
_FORMULA = rf"(?='*(?!{_NUMBER})[=+@-])"
_UNGUARDED, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")

# Labels stay text, so that participant 007 is not 7.
LABEL_COLUMNS = ("experiment", "participant", "id", "printed", "level_a", "level_b")

Row = dict[str, str]


def guard(text: str) -> str:
    """`=1+1` as `'=1+1`. Numbers stay as they are."""
    return _UNGUARDED.sub("'", text)


def unguard(text: str) -> str:
    return _GUARDED.sub("", text) if "'" in text else text


def read_header(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [unguard(name) for name in next(csv.reader(file), [])]


def read_rows(path: Path, most: int | None = None) -> list[Row]:
    """A result table as text, for those who only show or compare it and so need no pandas."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = (map(unguard, line) for line in csv.reader(file))
        header = list(next(lines, []))
        return [dict(zip(header, line, strict=False)) for line in islice(lines, most)]
