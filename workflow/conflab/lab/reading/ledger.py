"""Why each row that was read is not a trial, counted by participant and condition."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab.names import factor_names
from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.trials.delimited import folded
from conflab.trials.rows import code, identifier

# In the order in which they are reported.
REASONS = {
    "aborted_file": "in aborted runs",
    "keep": "by 'keep'",
    "drop": "by 'drop'",
    "not_a_trial": "as instructions or pauses",
    "later_row": "once joined to the trial before",
    "no_response": "for having no response",
    "missing": "for having no measure at all",
}
TRIAL = -1


class Ledger:
    def __init__(self, rows: int, aborted_rows: Sequence[int]) -> None:
        self.reasons = np.full(rows, TRIAL, np.int8)
        self.aborted_rows = aborted_rows

    @property
    def trials(self) -> np.ndarray:
        """Whether each row is still taken for a trial."""
        return self.reasons == TRIAL

    def among(self, *reasons: str) -> np.ndarray:
        """Whether each row was left out for one of these reasons."""
        return np.isin(self.reasons, [list(REASONS).index(reason) for reason in reasons])

    def leave_out(self, positions: Any, reason: str) -> None:
        self.reasons[positions] = list(REASONS).index(reason)

    def counts(
        self, rows: Rows, person: pd.Series, trials: pd.DataFrame, settings: Settings
    ) -> pd.DataFrame:
        """`participant`, the factors, `rule` and `rows`.

        `rows` are all that were read, and `person` names those that `keep` and `drop` left. A
        participant or a level that has no such row is counted, but not named.
        """
        between, names = settings["between"], factor_names(settings)
        factors = {heading: names[heading] for heading in [*between, *settings["within"]]}
        out = ~self.trials
        table = pd.DataFrame({"rule": self.reasons[out]}, np.flatnonzero(out))
        table["participant"] = _owners(rows, person, self.reasons)[out] if out.any() else ""
        for heading, name in factors.items():
            table[name] = _levels(rows.cells[heading], trials[name], table.index)
            if heading in between and len(table):  # It may be written on one row only.
                table[name] = table["participant"].map(trials.groupby("participant")[name].first())
        keys = ["participant", *factors.values(), "rule"]
        counts = table.groupby(keys, dropna=False, sort=False).size().reset_index(name="rows")
        if self.aborted_rows:
            aborted = {
                "rule": [list(REASONS).index("aborted_file")],
                "rows": [sum(self.aborted_rows)],
            }
            counts = pd.concat([counts, pd.DataFrame(aborted)], ignore_index=True)
        counts = counts.sort_values("rule", kind="stable", ignore_index=True)
        return counts.assign(rule=np.array(list(REASONS))[counts["rule"]])


def _owners(rows: Rows, person: pd.Series, reasons: np.ndarray) -> np.ndarray:
    """Each row's participant: that of the nearest trial with its identifier, in its file first."""
    written = respelled(rows.cells[rows.who], lambda name: folded(identifier(name)))
    key = written.cat.codes.where(written != "").groupby(rows.file)
    key = key.ffill().fillna(key.bfill())
    numbers, names = pd.factorize(person)
    owner = pd.Series(numbers, person.index, float).reindex(key.index)
    for groups in ([rows.file, key], key):
        if owner.hasnans:
            near = owner.groupby(groups)
            owner = owner.fillna(near.ffill()).fillna(near.bfill())
    # What stands in a footer's first cell is nobody.
    somebody = key.isin(key[reasons != list(REASONS).index("not_a_trial")].unique())
    strangers, unnamed = pd.factorize(key.where(owner.isna() & somebody))
    known = [*names, *(f"(left out {n + 1})" for n in range(len(unnamed))), None]
    places = owner.fillna(pd.Series(np.where(strangers < 0, -1, len(names) + strangers)))
    return np.array(known, object)[places.to_numpy(int)]


def _levels(text: pd.Series, levels: pd.Series, positions: pd.Index) -> pd.Series:
    """The level that the trials have for each of these rows' cells, if any has it."""
    if positions.empty:
        return levels.iloc[:0]
    codes = respelled(text, lambda cell: code(cell) or folded(cell)).cat.codes
    known = levels.groupby(codes[levels.index]).first()
    return codes[positions].map(known.astype(object))
