"""A lab's dual decisions, with a row for each trial or for each decision."""

from pathlib import Path

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.ledger import Ledger
from conflab.lab.reading.table import Rows, Settings
from conflab.lab.reading.unanswered import blank
from conflab.trials.delimited import TextTable
from conflab.trials.dual_decisions import DECISION_KEYS, IDENTIFIERS, RESPONSES, dual_decisions

PARTICIPANT = "(participant)"


def lacking(rows: Rows, person: pd.Series, dual: Settings) -> np.ndarray:
    """The rows of trials that lack either decision."""
    columns = dual["columns"]
    gaps = [blank(rows, h) for key, h in columns.items() if key.startswith(DECISION_KEYS)]
    found = pd.Series(np.logical_or.reduce(gaps), rows.cells.index)
    if "decision" in columns:
        trial = [person, *(rows.cells[columns[key]] for key in IDENTIFIERS if key in columns)]
        found = found.groupby(trial).transform("any")
    if found.all():
        raise InputError(f"{rows.everywhere}: no trial has both decisions. Check 'dual_decision'.")
    return found.to_numpy()


def paired(rows: Rows, person: pd.Series, dual: Settings, ledger: Ledger) -> dict[str, pd.Series]:
    """The task's own columns. A trial keeps the row of its first decision."""
    columns = {**dual["columns"], "participant": PARTICIPANT}
    cells = rows.cells[list(dual["columns"].values())].astype(str).assign(**{PARTICIPANT: person})
    places = pd.MultiIndex.from_arrays(
        [np.array(rows.files)[rows.file_numbers], rows.row[cells.index]]
    )
    tables = [
        TextTable(Path(rows.files[file]), own.set_axis(rows.row[own.index]))
        for file, own in cells.groupby(rows.file_numbers, sort=False)
    ]
    trials = dual_decisions(tables, columns, dual.get("responses", RESPONSES))
    trials.index = cells.index[places.get_indexer(trials.index)]
    ledger.leave_out(cells.index.difference(trials.index), "later_row")
    return {name: column for name, column in trials.items() if name not in IDENTIFIERS}
