"""Join a table of participants, with their groups or questionnaires, to the rows of trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from conflab.lab.reading.table import Rows, Settings, categories, respelled
from conflab.trials.delimited import TextTable, each_distinct, folded
from conflab.trials.formats import open_file, open_frame
from conflab.trials.rows import code, heading_of, identifier

# Whether a row's participant is in the table.
LISTED = "(listed)"


@dataclass(frozen=True)
class People:
    table: TextTable
    column: str
    # The study's headings that this table supplies.
    headings: list[str]

    @classmethod
    def read(cls, source: Path | pd.DataFrame, used: Sequence[str], settings: Settings) -> Self:
        asked, roles = settings.get("participants", {}), settings["columns"]
        likely = asked.get("column", roles.get("participant", ""))
        if isinstance(source, pd.DataFrame):
            file = open_frame(source)
        else:
            file = open_file(source, [likely, *used], asked.get("sheet"), guessing=True)
        present = set(map(folded, file.headings))
        named = "column" in asked or (likely and folded(likely) in present)
        column = likely if named else next(filter(None, file.headings), likely)
        of_trials = {heading_of(own) for own in roles.values()}
        own = [h for h in used if folded(h) in present and h not in of_trials and h != column]
        return cls(file.read([column, *own]), column, own)

    @property
    def namesakes(self) -> dict[str, str]:
        """The trials' own columns with the same headings, by the names to read them under."""
        return {f"{heading} (in the trials)": heading for heading in self.headings}

    def join(self, rows: Rows, *spellings: pd.Series) -> Rows:
        """`spellings` are the rows' identifiers. The first that the table knows is used."""
        found = np.full(len(rows.cells), -1)
        for names in spellings:
            found = np.where(found < 0, self._find(names), found)
        # Position -1, for someone who is not listed, is the empty cell added here.
        columns = {h: categories([*self.table.cells[h], ""]).take(found) for h in self.headings}
        columns[LISTED] = categories(["", "yes"]).take((found >= 0).astype(int))
        place = self.table.path, self.table.cells.index.to_numpy()[found]
        return replace(rows.with_columns(columns), joined=dict.fromkeys(self.headings, place))

    def check(self, rows: Rows) -> None:
        """For the rows that are trials."""
        complaint = (
            f"is not in column '{self.column}' of {self.table.path}. Add the person there, 'drop' "
            "them, or name the identifiers' column as 'participants.column'"
        )
        rows.require(rows.cells[LISTED] != "", rows.who, complaint)
        for name, heading in self.namesakes.items():
            if name in rows.cells:
                own, listed = (respelled(rows.cells[c], code).astype(str) for c in (name, heading))
                complaint = f"is not what {self.table.path} says of this person. Correct one"
                rows.require((own == "") | (own == listed), name, complaint)

    def _find(self, names: pd.Series) -> np.ndarray:
        """Each row's position in the table, or -1."""
        listed = self.table.labels(self.column).map(_key)
        self.table.require(~listed.duplicated(), self.column, "is listed twice. Keep one row")
        exact = dict(zip(listed, range(len(listed)), strict=True))
        # A spreadsheet turns 007 into 7, which is safe to follow unless both are in use.
        ours = pd.Series(list({_key(name) for name in names.unique()}), dtype=object).map(code)
        theirs = listed.map(code)
        unclear = {"", *ours[ours.duplicated()], *theirs[theirs.duplicated()]}
        loose = {key: place for place, key in enumerate(theirs) if key not in unclear}
        places = each_distinct(names, lambda n: exact.get(_key(n), loose.get(code(n), -1)), int)
        return places.to_numpy()


def _key(name: str) -> str:
    return folded(identifier(name))
