"""Read the columns that a study needs from each of its files, and set aborted runs aside."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.table import FILE, Rows, Settings, categories
from conflab.trials.delimited import MissingColumn, NoRows, folded, limit_rows
from conflab.trials.formats import DataFile, open_frame, open_sheets
from conflab.trials.rows import heading_of

# A file without the measures is an aborted run if it has at most this share of a person's rows.
ABORTED_SHARE = 0.25
# In the headings of a wide file, this stands for the trial's number.
NUMBER = "#"
# From a file's headings to further columns to read where they exist, each by a name of ours.
Clues = Callable[[tuple[str, ...]], Mapping[str, int]]


def gather(
    data: Sequence[Path] | pd.DataFrame, headings: Sequence[str], clues: Clues, settings: Settings
) -> tuple[Rows, dict[str, int]]:
    """The rows, and each aborted file with the number of its own."""
    parts: dict[str, pd.DataFrame] = {}
    faulty: dict[str, tuple[int, InputError]] = {}
    count, wanted = 0, [heading for heading in headings if heading != FILE]
    files: Iterable[DataFile] = (
        [open_frame(data)]
        if isinstance(data, pd.DataFrame)
        else (file for path in data for file in open_sheets(path, wanted, settings.get("sheet")))
    )
    for file in files:
        try:
            read = _long if settings.get("wide") else _plain
            parts[str(file.path)] = cells = read(file, wanted, clues)
            limit_rows("The study", count := count + len(cells))
        except (MissingColumn, NoRows) as error:
            faulty[str(file.path)] = _rows_if_aborted(file, error, settings), error
    who = settings["columns"].get("participant", FILE)
    if faulty:
        _refuse_unless_short(faulty, parts, who)
    return stacked(parts, who), {name: rows for name, (rows, _) in faulty.items()}


def stacked(parts: Mapping[str, pd.DataFrame], who: str) -> Rows:
    """The cells of each file, by its path, as one table."""
    sizes = list(map(len, parts.values()))
    numbers = np.repeat(np.arange(len(parts), dtype=np.int32), sizes)
    joined = {FILE: categories(_stems(list(parts))).take(numbers)}
    for name in dict.fromkeys(name for part in parts.values() for name in part):
        pieces = [np.asarray(p[name]) if name in p else np.full(len(p), "") for p in parts.values()]
        joined[name] = categories(np.concatenate(pieces, dtype=object))
    rows = np.concatenate([part.index for part in parts.values()])
    return Rows(Path(next(iter(parts))), pd.DataFrame(joined), list(parts), numbers, rows, who)


def _plain(file: DataFile, headings: Sequence[str], clues: Clues) -> pd.DataFrame:
    return file.cells({**file.positions(headings), **clues(tuple(file.headings))}).cells


def _long(file: DataFile, headings: Sequence[str], clues: Clues) -> pd.DataFrame:
    """A row for each trial, from a row for each person with numbered columns."""
    numbered: dict[str, dict[int, str]] = {}
    for heading in (h for h in headings if NUMBER in h and h != NUMBER):
        pattern = re.compile(r"(\d+)".join(map(re.escape, folded(heading).split(NUMBER, 1))))
        found = ((pattern.fullmatch(folded(own)), own) for own in file.headings)
        numbered[heading] = {int(match[1]): own for match, own in found if match}
        if not numbered[heading]:
            raise MissingColumn(f"{file.path}: no heading is '{heading}' with a number for the #.")
    if not numbered:
        raise InputError("'wide' needs # for the trial's number in a heading, as in '#_rating'.")
    shared = [heading for heading in headings if NUMBER not in heading]
    wide = _plain(file, [*shared, *(h for own in numbered.values() for h in own.values())], clues)
    trials = sorted({trial for own in numbered.values() for trial in own})
    limit_rows(file.path, len(wide) * len(trials))
    long = wide[shared].iloc[np.repeat(np.arange(len(wide)), len(trials))]
    for heading, own in numbered.items():
        columns = [own.get(trial, NUMBER) for trial in trials]
        long[heading] = wide.assign(**{NUMBER: ""})[columns].to_numpy().ravel()
    if NUMBER in headings:
        long[NUMBER] = np.tile(np.array(trials).astype(str), len(wide)).astype(object)
    return long


def _rows_if_aborted(file: DataFile, error: InputError, settings: Settings) -> int:
    """A run that stops early lacks the columns of its measures. Other gaps are mistakes."""
    if isinstance(error, NoRows) or not any(file.headings):
        return 0
    roles = [column for role, column in settings["columns"].items() if role != "participant"]
    decisions = settings.get("dual_decision", {}).get("columns", {}).values()
    measures = {folded(heading_of(column)) for column in [*roles, *decisions]}
    if measures <= set(map(folded, file.headings)):
        raise error
    try:
        return len(file.cells({f"({n})": n for n in range(len(file.headings))}).cells)
    except NoRows:
        return 0
    except InputError:
        raise error from None


def _refuse_unless_short(
    faulty: Mapping[str, tuple[int, InputError]], parts: Mapping[str, pd.DataFrame], who: str
) -> None:
    if not parts:
        raise max(faulty.values(), key=lambda fault: fault[0])[1]
    each = [len(part) / (part[who].nunique() if who in part else 1) for part in parts.values()]
    for rows, error in faulty.values():
        if rows > max(1.0, ABORTED_SHARE * float(np.median(each))):
            raise InputError(f"{error} If the file holds no trials, list it under 'skip_files'.")


def _stems(files: Sequence[str]) -> list[str]:
    """Each file's path from the folder that holds them all, without its ending."""
    paths = [Path(re.sub(r"(?i)\.gz$", "", file)).absolute() for file in files]
    common = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(common).with_suffix("").as_posix() for path in paths]
