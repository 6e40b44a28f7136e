"""A figure of lettered panels that remembers the numbers drawn on it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import export, style
from conflab.plots.panel import Panel

STRIP_INCHES = 0.2
LETTERS = [first + second for first in ("", *ascii_lowercase) for second in ascii_lowercase]


class Sheet:
    """Panels in a grid. `sheet["a"]` is one of them.

    `layout` is a mosaic as in matplotlib, such as "abc" or "ab;cc", or (rows, columns), or a list
    of such grids, one below the other, each with margins of its own.
    Create it inside `matplotlib.rc_context(style.RC)`, as the workflow does.
    """

    def __init__(
        self,
        layout: str | tuple[int, int] | list[tuple[int, int]],
        height: float,
        width: float = style.PAGE_WIDTH,
        *,
        lettered: bool = True,
        **grid: Any,
    ) -> None:
        self.figure = export.new_figure(width, height)
        self._height = height
        # The banner if real and simulated data are both drawn. A figure may say which is which.
        self.if_mixed = "Includes simulated data"
        if isinstance(layout, str):
            axes = self.figure.subplot_mosaic(layout, **grid)
        elif isinstance(layout, tuple):
            in_rows = self.figure.subplots(*layout, squeeze=False, **grid).flat
            axes = dict(zip(LETTERS, in_rows, strict=False))
        else:
            outer = self.figure.add_gridspec(len(layout), 1, **grid)
            inner = [outer[index].subgridspec(*shape) for index, shape in enumerate(layout)]
            in_blocks = [each for block in inner for each in block.subplots(squeeze=False).flat]
            axes = dict(zip(LETTERS, in_blocks, strict=False))
        self.panels = [Panel(name, axes[name]) for name in axes]
        for panel in self.panels if lettered and len(self.panels) > 1 else []:
            panel.letter(panel.name)

    def __getitem__(self, name: str) -> Panel:
        return next(panel for panel in self.panels if panel.name == name)

    def drop(self, panels: Sequence[Panel]) -> None:
        """Remove the panels that a grid has to spare."""
        for panel in panels:
            panel.axes.remove()
            self.panels.remove(panel)

    def letter(self) -> None:
        """Name and letter the panels in order, for a sheet that was made without letters."""
        for panel, name in zip(self.panels, LETTERS, strict=False):
            panel.rename(name)
            if len(self.panels) > 1:
                panel.letter(name)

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
        if not entries:
            return
        self.figure.legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=columns or len(entries),
            title=title,
        )

    def heading(self, text: str, **look: Any) -> None:
        """A line above all that is there, in a strip of its own so that it covers nothing."""
        width, height = self.figure.get_size_inches()
        self.figure.set_size_inches(width, height + STRIP_INCHES)
        body = self._height / (height + STRIP_INCHES)
        self.figure.set_layout_engine("constrained", rect=(0, 0, 1, body))
        inches, y = self.figure.dpi_scale_trans, height + STRIP_INCHES / 2
        self.figure.text(width / 2, y, text, transform=inches, size=8, **style.CENTRED, **look)

    def banner(self, text: str) -> None:
        self.heading(text, color=style.VERMILION, **style.BOLD)

    def numbers(self) -> pd.DataFrame:
        """Everything drawn through the panels' methods, a row for each point."""
        parts = [part for panel in self.panels for part in panel.records]
        return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=["panel"])

    def save(self, paths: Mapping[str, Path]) -> None:
        """Write each format to its path, with no date, so that equal figures are equal files."""
        export.fix_layout(self.figure)
        for kind, path in paths.items():
            export.WRITERS[kind](self.figure, path)
