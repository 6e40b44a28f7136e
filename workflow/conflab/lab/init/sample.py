"""The rows that guesses rest on, and what their columns hold.

A column is parsed when it is first asked about, and each of its distinct cells only once.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from conflab.lab.reading.table import FILE, Rows
from conflab.trials.delimited import to_number
from conflab.trials.rows import NO_RESPONSE, label, unwrapped

# No value in a measure's column. In a factor's, all but the first may be a level.
BLANK = ("", "null", *NO_RESPONSE)
# A level may be spelt in this many ways, as 1, 1.0 and ['1'] are.
SPELLINGS = 4


@dataclass(frozen=True)
class Sample:
    rows: Rows
    # Both by heading, and shared by all the samples that are parts of one.
    _coded: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)
    _numbers: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows.cells)

    @property
    def headings(self) -> list[str]:
        return [heading for heading in self.rows.cells if heading != FILE]

    @property
    def people(self) -> np.ndarray:
        """A number for each row's participant."""
        return self._cells(self.rows.who)

    def only(self, chosen: Any) -> Self:
        return replace(self, rows=self.rows.only(np.asarray(chosen)))

    def told_apart_by(self, heading: str) -> Self:
        return replace(self, rows=replace(self.rows, who=heading))

    def ids(self, heading: str) -> np.ndarray:
        """A number for each row's value, and -1 where the cell is empty."""
        ids, values = self._code(heading)
        return np.where(values[ids] == "", -1, ids)[self._cells(heading)]

    def values(self, heading: str) -> pd.Series:
        """Each cell as `trials.rows.code` spells it."""
        ids, values = self._code(heading)
        return pd.Series(values[ids][self._cells(heading)], self.rows.cells.index, object)

    def holds(self, heading: str, wanted: Any) -> np.ndarray:
        ids, values = self._code(heading)
        return pd.Index(values, object).isin(list(wanted))[ids][self._cells(heading)]

    def filled(self, heading: str) -> np.ndarray:
        text = self.rows.cells[heading].cat.categories.to_numpy()
        filled = np.isfinite(self._parse(heading))
        filled[~filled] = [label(cell) not in BLANK for cell in text[~filled]]
        return filled[self._cells(heading)]

    def numbers(self, heading: str) -> pd.Series:
        return pd.Series(self._parse(heading)[self._cells(heading)], self.rows.cells.index)

    def is_numeric(self, heading: str) -> bool:
        """Apart from a few words, such as `timeout`."""
        return self.numbers(heading).count() > 0.7 * self.filled(heading).sum()

    def levels(self, heading: str, most: int) -> dict[str, int]:
        """Each value with its number of rows. Nothing if there are more values than `most`."""
        if np.count_nonzero(np.bincount(self._cells(heading))) > SPELLINGS * most:
            return {}
        ids, values = self._code(heading)
        counts = np.bincount(ids[self._cells(heading)], minlength=len(values))
        found = {values[own]: int(counts[own]) for own in np.flatnonzero(counts) if values[own]}
        return found if len(found) <= most else {}

    def spelt(self, heading: str, values: Any) -> list[str]:
        """These values as the file first spells them."""
        ids, known = self._code(heading)
        text = self.rows.cells[heading].cat.categories
        return [unwrapped(text[np.argmax(known[ids] == v)]) if v else "" for v in values]

    def varies_within_people(self, heading: str) -> bool:
        filled = self.filled(heading)
        return not determines([self.people[filled]], self._cells(heading)[filled])

    def describe(self, heading: str) -> str:
        if not self.is_numeric(heading):
            cells = self.rows.cells[heading][self.filled(heading)].unique()
            return ", ".join(cell[:20] for cell in cells[:4]) + ", ..." * (len(cells) > 4)
        numbers = self.numbers(heading)
        return f"{numbers.nunique():,} values from {numbers.min():g} to {numbers.max():g}"

    def _cells(self, heading: str) -> np.ndarray:
        return self.rows.cells[heading].array.codes.astype(np.int64)

    def _code(self, heading: str) -> tuple[np.ndarray, np.ndarray]:
        if heading not in self._coded:
            text = self.rows.cells[heading].cat.categories.to_numpy()
            self._coded[heading] = pd.factorize(
                np.array([label(c, ["null"]) for c in text], object)
            )
        return self._coded[heading]

    def _parse(self, heading: str) -> np.ndarray:
        if heading not in self._numbers:
            text = self.rows.cells[heading].cat.categories.to_numpy()
            numbers = np.fromiter(map(to_number, map(unwrapped, text)), float, len(text))
            self._numbers[heading] = np.where(np.isfinite(numbers), numbers, np.nan)
        return self._numbers[heading]


def combined(columns: list[np.ndarray]) -> np.ndarray:
    """A number from 0 for each combination of these columns' ids."""
    found = np.zeros(len(columns[0]), np.int64)
    for ids in columns:
        found = pd.factorize(found * (ids.max(initial=0) + 2) + ids + 1)[0]
    return found


def determines(keys: list[np.ndarray], ids: np.ndarray) -> bool:
    """Whether rows that agree in all the `keys` agree in `ids` too."""
    groups = combined(keys)
    one_of_each = np.zeros(len(groups), ids.dtype)
    one_of_each[groups] = ids
    return bool((one_of_each[groups] == ids).all())


def alike(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two columns are one under other names."""
    return determines([one], other) and determines([other], one)
