"""Compare the tables of two results folders, as after a rerun on another machine."""

import csv
import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.verify import Problem, Verdict, result_files, withheld
from conflab.spreadsheet import LABEL_COLUMNS, read_header, read_rows


@dataclass(frozen=True)
class Tolerance:
    """Two numbers agree if they meet either bound. Text and whole numbers must be equal."""

    relative: float
    absolute: float
    ignored: Collection[str] = ()

    def accepts(self, column: str, first: str, second: str) -> bool:
        if first == second or column in self.ignored:
            return True
        if column in LABEL_COLUMNS or (first + second).replace("-", "").isdigit():
            return False
        try:
            a, b = float(first), float(second)
        except ValueError:
            return False
        return math.isclose(a, b, rel_tol=self.relative, abs_tol=self.absolute)


def compare(first: Path, second: Path, tolerance: Tolerance, additions: bool = False) -> Verdict:
    """Figures are compared through the numbers that they plot.

    With `additions`, `first` may have tables and columns that `second` lacks.
    """
    ours, theirs = _tables(first), _tables(second)
    left_out = (ours ^ theirs) & (withheld(first) | withheld(second))
    verdict = Verdict(
        notes=[f"{len(left_out)} trial-level tables are not in the archive."] if left_out else []
    )
    demo = {name for name in ours ^ theirs if name.startswith("demo/")}
    if demo and ours & theirs and not any(name.startswith("demo/") for name in ours & theirs):
        verdict.notes.append("Only one folder holds the demo, so it was not compared.")
        left_out |= demo
    if additions and (added := ours - theirs - left_out):
        verdict.notes.append(f"{len(added)} tables are only in {first}, and were not compared.")
        left_out |= added
    for name in sorted((ours | theirs) - left_out):
        verdict.checked += 1
        if name not in ours & theirs:
            verdict.problems.append(
                Problem("missing", name, f"not in {second if name in ours else first}")
            )
        elif checksum(first / name) != checksum(second / name):
            try:
                detail = _difference(first / name, second / name, tolerance, additions)
            except (UnicodeDecodeError, csv.Error):
                detail = "one of the two is not a UTF-8 CSV table"
            if detail:
                verdict.problems.append(Problem("differs", name, detail))
    return verdict


def _tables(folder: Path) -> set[str]:
    tables = {name for name in result_files(folder) if name.endswith(".csv")}
    if not tables:
        raise InputError(f"{folder} holds no tables. Name a results folder.")
    return tables


def _difference(first: Path, second: Path, tolerance: Tolerance, additions: bool) -> str:
    own, wanted = set(read_header(first)), set(read_header(second))
    if columns := wanted - own if additions else wanted ^ own:
        return f"only one has the column {min(columns)!r}"
    ours, theirs = read_rows(first), read_rows(second)
    if len(ours) != len(theirs):
        return f"{len(ours)} rows against {len(theirs)}"
    cells = [
        (line, column, one.get(column, ""), other.get(column, ""))
        for line, (one, other) in enumerate(zip(ours, theirs, strict=True), start=2)
        if one != other
        for column in (other if additions else one | other)
        if not tolerance.accepts(column, one.get(column, ""), other.get(column, ""))
    ]
    if not cells:
        return ""
    line, column, a, b = cells[0]
    more = f", and {len(cells) - 1} more" if len(cells) > 1 else ""
    return f"row {line}, column {column!r}: {a!r} against {b!r}{more}"
