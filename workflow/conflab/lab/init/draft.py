"""A study file in the making: its settings, and the comments that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from conflab.lab.study_file import FILL_IN

MOST_OFFERS = 8


class Offer(NamedTuple):
    """What may be written in place of FILL_IN. None stands for leaving the key empty."""

    value: Any
    meaning: str = ""


@dataclass
class Draft:
    settings: dict[str, Any] = field(default_factory=lambda: {"columns": {}})
    # These two are by dotted key.
    remarks: dict[str, list[str]] = field(default_factory=dict)
    offers: dict[str, list[Offer]] = field(default_factory=dict)
    # Each role's heading or, while it is FILL_IN, its candidates with the likeliest first.
    candidates: dict[str, list[str]] = field(default_factory=dict)
    # The roles that are read from a later row, with the filter that finds the row.
    later: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    def set(self, key: str, value: Any, remark: str = "") -> None:
        section, _, own = key.rpartition(".")
        (self.settings.setdefault(section, {}) if section else self.settings)[own] = value
        self.remark(key, remark)

    def remark(self, key: str, remark: str) -> None:
        if remark:
            self.remarks.setdefault(key, []).append(remark)

    def ask(self, key: str, question: str, offers: Sequence[Offer]) -> None:
        self.set(key, FILL_IN, question)
        self.offers[key] = list(offers)

    def add(self, key: str, heading: str, values: Sequence[str]) -> None:
        """To `missing`, `drop` or another key that lists values by heading."""
        if values:
            listed = self.settings.setdefault(key, {}).setdefault(heading, [])
            listed += [value for value in values if value not in listed]
            self.settings[key] = dict(sorted(self.settings[key].items()))

    def take(self, role: str, heading: str, remark: str = "") -> None:
        self.candidates[role] = [heading]
        self.set(f"columns.{role}", self.column(role, heading), remark)

    def column(self, role: str, heading: str) -> Any:
        return {"column": heading, "from": self.later[role]} if role in self.later else heading

    def likeliest(self, role: str) -> str | None:
        return next(iter(self.candidates.get(role, [])), None)

    def is_open(self, role: str) -> bool:
        return self.settings["columns"].get(role) == FILL_IN
