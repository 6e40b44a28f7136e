"""A lab's own names on a figure: whole, distinct and legible."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from conflab.lab.levels import MOST_LETTERS
from conflab.plots import style
from conflab.plots.lettering import LETTER_INCHES, add_fonts_for, width_in_letters, wrapped
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.plots.ticks import plain

MOST_TICKS, MOST_TICK_LINES, TURNED_LETTERS = 12, 4, 28
KEY_INCHES, LINE_INCHES = 0.5, 0.125


class Names:
    """Gives a name, or its stand-in if it cannot be drawn. It adds fonts, so make it first."""

    def __init__(self, stand_ins: Mapping[str, str] | None) -> None:
        lacking = add_fonts_for(stand_ins or ())
        self._replaced = {
            name: text
            for name, text in (stand_ins or {}).items()
            if len(name) > MOST_LETTERS or lacking & set(name)
        }

    def __call__(self, name: str) -> str:
        return self._replaced.get(name, name)

    def record(self, sheet: Sheet) -> None:
        """Put the key to the stand-ins among the plotted numbers."""
        if self._replaced:
            key = {"stand_in": list(self._replaced.values()), "level": list(self._replaced)}
            sheet.panels[0].record("key", **key)


@dataclass(frozen=True)
class Ticks:
    """The labels of levels along x, and the `height` in inches that they take."""

    places: range
    texts: list[str]
    look: dict[str, Any]
    height: float

    @classmethod
    def fitted(cls, names: Sequence[str], inches: float) -> "Ticks":
        """Labels for an axis of that length: wrapped if their words fit, and otherwise rotated."""
        places = range(0, len(names), ceil(len(names) / MOST_TICKS))
        shown = [names[place] for place in places]
        room = inches / len(shown) / LETTER_INCHES - 1
        texts = [wrapped(name, room) for name in shown]
        words = [word for name in shown for word in name.split()]
        whole = all(width_in_letters(w) <= room or width_in_letters(w) > len(w) for w in words)
        if whole and lines_in(*texts) <= MOST_TICK_LINES:
            return cls(places, texts, {}, LINE_INCHES * lines_in(*texts))
        lines = max(1, int(inches / len(shown) / LINE_INCHES))
        letters = TURNED_LETTERS
        while lines_in(*(texts := [wrapped(name, letters) for name in shown])) > lines:
            letters += 4
        longest = max(map(width_in_letters, texts))
        tilted = longest <= 12 and len(shown) <= 7
        look = style.TILTED if tilted else {"rotation": 90}
        return cls(places, texts, look, LETTER_INCHES * longest * (0.7 if tilted else 1))

    def draw(self, panel: Panel) -> None:
        panel.axes.set_xticks(self.places, self.texts, **self.look)
        panel.axes.set_xlim(-0.5, self.places.stop - 0.5)


def legend_shape(entries: Sequence[str], page_width: float) -> tuple[int, float]:
    """As many columns as fit, up to four, and the legend's height in inches."""
    widest = KEY_INCHES + LETTER_INCHES * max(map(width_in_letters, entries))
    columns = max(1, min(len(entries), 4, int(page_width / widest)))
    return columns, 0.3 + 0.15 * lines_in(*entries) * ceil(len(entries) / columns)


def lines_in(*texts: str) -> int:
    """The number of lines in the tallest of these texts."""
    return 1 + max(text.count("\n") for text in texts)


def confidence_label(scale: Sequence[float]) -> str:
    return f"Confidence ({plain(scale[0])} to {plain(scale[1])})"
