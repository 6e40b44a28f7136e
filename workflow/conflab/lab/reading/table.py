"""The rows of all of a lab's files as one table of text that knows where each row came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.trials.delimited import TextTable, to_number
from conflab.trials.rows import Filter, standing_for

Settings = Mapping[str, Any]
# The heading of a column that holds each file's name, without its ending.
FILE = "(file)"


@dataclass(frozen=True)
class Rows(TextTable):
    """The cells are categories, so that each distinct text is looked at once.

    They are indexed by position among all the rows read, as are `file` and `row`.
    """

    files: list[str]
    file: np.ndarray
    row: np.ndarray
    # The column that tells people apart.
    who: str
    # The columns that come from the table of participants, with its path and its row numbers.
    joined: Mapping[str, tuple[Path, np.ndarray]] = field(default_factory=dict)
    # The numbers in each set of categories, by its id. Keeping the set keeps the id its own.
    _numbers: dict[int, tuple[pd.Index, np.ndarray]] = field(default_factory=dict)

    def as_numbers(self, column: str) -> pd.Series:
        """Several checks look at a column of times, and parsing it is most of their work."""
        text = self.cells[column].array
        if (key := id(text.categories)) not in self._numbers:
            parsed = np.fromiter(map(to_number, text.categories.to_numpy()), float)
            self._numbers[key] = text.categories, parsed
        return pd.Series(self._numbers[key][1][text.codes], self.cells.index)

    def locate(self, position: Any, column: str) -> tuple[object, int]:
        if column in self.joined:
            path, rows = self.joined[column]
            return path, rows[position]
        return self.files[self.file[position]], self.row[position]

    def place(self, position: int) -> str:
        return f"{self.files[self.file[position]]}, row {self.row[position]}"

    @property
    def everywhere(self) -> str:
        return self.files[0] + " and the other files" * (len(self.files) > 1)

    @property
    def file_numbers(self) -> pd.Series:
        return pd.Series(self.file[self.cells.index], self.cells.index)

    def only(self, chosen: Any) -> Self:
        return self if chosen.all() else replace(self, cells=self.cells[chosen])

    def with_columns(self, columns: Mapping[str, Any]) -> Self:
        cells = self.cells.copy(deep=False)
        for name, column in columns.items():
            cells[name] = column
        return replace(self, cells=cells)

    def matching(self, wanted: Filter, key: str) -> np.ndarray:
        """The rows that have one of the listed values in every named column."""
        matches = np.ones(len(self.cells), bool)
        for heading, values in wanted.items():
            text = self.cells[heading].cat
            people = heading in (self.who, "participant")
            meant = standing_for(values, text.categories, people=people)
            for value, cells in meant.items():
                if not cells.any() and not stands_for_empty(value):
                    raise InputError(
                        f"{self.everywhere}, column '{heading}': no row holds '{value}', which "
                        f"'{key}' names. {suggestion(value, text.categories[:30])}"
                    )
            matches &= np.logical_or.reduce(list(meant.values()))[text.codes]
        return matches


def stands_for_empty(value: str) -> bool:
    return bool(standing_for([value], pd.Index([""]))[value][0])


def categories(text: Any) -> pd.Categorical:
    codes, distinct = pd.factorize(np.asarray(text, dtype=object))
    return pd.Categorical.from_codes(codes, pd.Index(distinct, object), validate=False)


def respelled(text: pd.Series, change: Callable[[str], str] | np.ndarray) -> pd.Series:
    """The column with each distinct text changed, by a function or to the one at its place."""
    old = text.cat.categories.to_numpy()
    new = change if isinstance(change, np.ndarray) else np.array(list(map(change, old)), object)
    if (new == old).all():
        return text
    return pd.Series(categories(new).take(text.cat.codes), text.index, name=text.name)
