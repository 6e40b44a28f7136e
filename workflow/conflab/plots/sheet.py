"""A figure of lettered panels that remembers the numbers drawn on it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.gridspec import SubplotSpec

from conflab.plots import export, style
from conflab.plots.panel import Panel

BANNER_INCHES = 0.2
LETTERS = [first + second for first in ("", *ascii_lowercase) for second in ascii_lowercase]


class Sheet:
    """Panels in a grid. `sheet["a"]` is one of them.

    `layout` is a mosaic as in matplotlib, such as "abc" or "ab;cc", or (rows, columns).
    Create it inside `matplotlib.rc_context(style.RC)`, as the workflow does.
    """

    def __init__(
        self,
        layout: str | tuple[int, int],
        height: float,
        width: float = style.PAGE_WIDTH,
        *,
        lettered: bool = True,
        **grid: Any,
    ) -> None:
        self.figure = export.new_figure(width, height)
        if isinstance(layout, str):
            axes = self.figure.subplot_mosaic(layout, **grid)
        else:
            in_rows = self.figure.subplots(*layout, squeeze=False, **grid).flat
            axes = dict(zip(LETTERS, in_rows, strict=False))
        self.panels = [Panel(name, axes[name]) for name in axes]
        for panel in self.panels if lettered and len(self.panels) > 1 else []:
            panel.letter(panel.name)

    def __getitem__(self, name: str) -> Panel:
        return next(panel for panel in self.panels if panel.name == name)

    def merged(self, panels: Sequence[Panel]) -> Panel:
        """One panel in place of several that lie side by side."""
        first, *others = panels
        start, end = first.axes.get_subplotspec(), panels[-1].axes.get_subplotspec()
        assert start and end
        first.axes.set_subplotspec(SubplotSpec(start.get_gridspec(), start.num1, end.num2))
        for panel in others:
            panel.axes.remove()
            self.panels.remove(panel)
        return first

    def rows(self, columns: int) -> np.ndarray:
        """The panels as an array with that many in each row."""
        return np.array(self.panels).reshape(-1, columns)

    def legend(self, *panels: Panel, title: str | None = None, columns: int | None = None) -> None:
        """One legend below all panels, with each label of `panels` (by default all) once."""
        entries = {
            label: handle
            for panel in panels or self.panels
            for handle, label in zip(*panel.axes.get_legend_handles_labels(), strict=True)
        }
        self.figure.legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=columns or len(entries),
            title=title,
        )

    def banner(self, text: str) -> None:
        """A line above the figure, in a strip of its own so that it covers nothing."""
        width, height = self.figure.get_size_inches()
        self.figure.set_size_inches(width, height + BANNER_INCHES)
        strip = BANNER_INCHES / (height + BANNER_INCHES)
        self.figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - strip))
        look: dict[str, Any] = {"color": style.VERMILION, "weight": "bold"}
        self.figure.text(0.5, 1 - strip / 2, text, ha="center", va="center", **look)

    def numbers(self) -> pd.DataFrame:
        """Everything drawn through the panels' methods, a row for each point."""
        parts = [part for panel in self.panels for part in panel.records]
        return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=["panel"])

    def save(self, paths: Mapping[str, Path]) -> None:
        """Write each format to its path, with no date, so that equal figures are equal files."""
        export.fix_layout(self.figure)
        for kind, path in paths.items():
            export.WRITERS[kind](self.figure, path)
