"""Refuse trials that were saved twice: in a merged file, a partial copy or a second export."""

from collections.abc import Mapping
from typing import NoReturn

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.identity import Sittings
from conflab.lab.reading.table import FILE, Settings, respelled
from conflab.trials.exclusions import RESPONSE_TIMES
from conflab.trials.rows import code

# So many trials in a row are compared: few where a measure is as fine as a time, and else more.
FINE_RUN, COARSE_RUN = 12, 24
# A measure with this many distinct values is fine.
FINE = 30
# Two runs are equal by luck in at most one study of 2 to this power.
SPARE_BITS = 20
# Equal sittings with fewer trials than this say nothing.
FEWEST_TRIALS = 8
_MIX = np.uint64(0x9E3779B97F4A7C15)


def refuse_copies(sittings: Sittings, names: Mapping[str, str], settings: Settings) -> None:
    """Trials are compared by what was measured. Stimuli are left out, as people share those."""
    cells, order = sittings.rows.cells, np.argsort(sittings.number, kind="stable")
    sitting, positions = sittings.number[order], cells.index.to_numpy()[order]
    measures = [names[role] for role in ("confidence", *RESPONSE_TIMES) if role in names]
    measures += [name for name in settings.get("measures", []) if name in cells]
    columns = [sittings.rows.as_numbers(name).to_numpy() for name in measures]
    fine = any(map(_is_fine, columns))
    if "correct" in names:
        columns.append(respelled(cells[names["correct"]], code).cat.codes.to_numpy(float))
    if not columns:
        return
    trial = _hashed(columns)[order]
    _refuse_equal_sittings(trial, sitting, sittings, fine)
    if fine:
        _refuse_doubled_rows(trial, sitting, positions, sittings)
    if fine or len(sittings.rows.files) > 1:
        _refuse_equal_runs(trial, sitting, positions, sittings, fine)
    # A copy whose times were rounded would pass for another person, if its file's name is one.
    coarse = [values for values in columns if not _is_fine(values)]
    if fine and coarse and sittings.rows.who == FILE:
        _refuse_equal_runs(_hashed(coarse)[order], sitting, positions, sittings, fine=False)


def _is_fine(values: np.ndarray) -> bool:
    return len(np.unique(values[:5000])) >= FINE


def _hashed(columns: list[np.ndarray]) -> np.ndarray:
    """A number for each trial. Values are rounded, since a spreadsheet may cut a copy's digits."""
    trial = np.zeros(len(columns[0]), np.uint64)
    for values in columns:
        trial = pd.util.hash_array(
            trial * _MIX + np.nan_to_num(values.round(3) + 0.0).view(np.uint64)
        )
    return trial


def _refuse_equal_sittings(
    trial: np.ndarray, sitting: np.ndarray, sittings: Sittings, fine: bool
) -> None:
    """One person's trials in two files, in any order."""
    first = np.flatnonzero(np.append(True, np.diff(sitting) != 0))
    table = sittings.table.loc[sitting[first]].assign(sum=np.add.reduceat(trial, first))
    # Someone who never varied, or never answered, is like anyone else who did not.
    changes = np.add.reduceat(np.append(True, trial[1:] != trial[:-1]), first, dtype=int)
    table = table[changes >= FEWEST_TRIALS] if fine else table[table["trials"] >= FEWEST_TRIALS]
    if fine:  # Under any name, unless the program set the same values for many people.
        few = table.groupby("sum")["name"].transform("nunique") <= 2
        table = table.assign(name=table["name"].mask(few, ""))
    table = table[table["name"].duplicated(keep=False)]
    keys = ["name", "sum"] if fine else ["name", "sum", "session"]
    copies = table[table.duplicated(keys, keep=False)]
    # Coarse ratings can have equal counts by luck, but not for most people.
    if len(copies) and (fine or 2 * copies["name"].nunique() > max(table["name"].nunique(), 2)):
        _, pair = next(iter(copies.groupby(keys, sort=False)))
        _refuse(sittings, *pair["position"].iloc[:2])


def _refuse_doubled_rows(
    trial: np.ndarray, sitting: np.ndarray, positions: np.ndarray, sittings: Sittings
) -> None:
    """Every row twice in a row, as a careless join of two tables leaves them."""
    again = np.append(False, (trial[1:] == trial[:-1]) & (sitting[1:] == sitting[:-1]))
    counts = np.bincount(sitting)
    doubled = (2 * np.bincount(sitting, again) == counts) & (counts >= 2 * FINE_RUN)
    for number in np.flatnonzero(doubled):
        own = sitting == number
        if again[own][1::2].all():
            _refuse(sittings, *positions[own][:2])


def _refuse_equal_runs(
    trial: np.ndarray, sitting: np.ndarray, positions: np.ndarray, sittings: Sittings, fine: bool
) -> None:
    length = FINE_RUN if fine else COARSE_RUN
    if (count := len(trial) - length + 1) < 1:
        return
    run = np.zeros(count, np.uint64)
    for offset in range(length):
        run *= _MIX
        run += trial[offset : offset + count]
    starts = np.flatnonzero(sitting[:count] == sitting[length - 1 :])
    ordered = np.sort(run[starts])
    if not (ordered[1:] == ordered[:-1]).any():
        return
    # How surprising each trial is for its person, in bits. Someone may give one rating throughout.
    alike = pd.Series(trial).groupby([sitting, trial]).transform("size").to_numpy()
    bits = np.log2(np.bincount(sitting)[sitting] / alike) * np.append(True, trial[1:] != trial[:-1])
    total = np.append(0, bits.cumsum())
    starts = starts[total[starts + length] - total[starts] > 2 * np.log2(count) + SPARE_BITS]
    runs = sittings.table.loc[sitting[starts], ["name", "session"]].reset_index(names="sitting")
    runs = runs.assign(run=run[starts], position=positions[starts])
    runs = runs[runs["run"].duplicated(keep=False)]
    # What keeps coming back in one sitting, or in many people, was set by the program.
    runs = runs[runs.groupby(["run", "sitting"])["run"].transform("size") <= (2 if fine else 1)]
    few_people = runs.groupby("run")["name"].transform("nunique") <= 2
    across_people = runs[few_people & (fine or sittings.rows.who == FILE)]
    own = ["run", "name"] if fine else ["run", "name", "session"]
    for table, keys in ((runs, own), (across_people, ["run"])):
        for _, pair in table[table.duplicated(keys, keep=False)].groupby(keys, sort=False):
            _refuse(sittings, *pair["position"].iloc[:2])


def _refuse(sittings: Sittings, one: int, other: int) -> NoReturn:
    rows = sittings.rows
    apart = rows.file[one] != rows.file[other]
    remedy = (
        "List one of the files under 'skip_files'" if apart else "Delete the copy, or 'drop' it"
    )
    raise InputError(
        f"The trials from {rows.place(one)} stand again from {rows.place(other)}, and would be "
        f"counted twice. {remedy}."
    )
