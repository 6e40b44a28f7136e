"""The trials for which a study file's `exceptions` give another unit, scale or direction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab.reading.table import Rows, Settings


@dataclass(frozen=True)
class Exceptions:
    # For each entry, whether each trial is among its own, and what it sets.
    entries: list[tuple[np.ndarray, Settings]]

    @classmethod
    def of_trials(cls, raw: Rows, person: pd.Series, settings: Settings) -> Self:
        """`person` is indexed by the trials' positions among the `raw` rows."""
        entries = []
        for number, own in enumerate(settings.get("exceptions", []), start=1):
            rows = raw.matching(own.get("where", {}), "exceptions.where")
            if "files" in own:
                rows &= np.isin(raw.files, own["files"])[raw.file]
            trials = rows[person.index]
            if "participants" in own:
                named = people_named(own["participants"], person, "exceptions")
                trials &= person.isin(named).to_numpy()
            if not trials.any():
                raise InputError(f"No trial fits entry {number} of 'exceptions'. Correct it.")
            entries.append((trials, own))
        return cls(entries)

    def only(self, chosen: np.ndarray) -> Self:
        return type(self)([(trials[chosen], own) for trials, own in self.entries])

    def of(self, key: str) -> Iterator[tuple[np.ndarray, Any]]:
        """Each value given for `key`, with its trials. A later one is meant to win."""
        return ((trials, own[key]) for trials, own in self.entries if key in own)


def people_named(names: list[str], person: pd.Series, key: str) -> list[str]:
    known = {name.casefold(): name for name in person.unique()}
    for name in names:
        if name.casefold() not in known:
            hint = suggestion(name, list(known.values())[:30])
            raise InputError(f"'{key}' names the participant '{name}', who has no trials. {hint}")
    return [known[name.casefold()] for name in names]
