"""One panel. Each method draws numbers and records them, so the two cannot disagree."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.ticker import NullLocator
from matplotlib.transforms import ScaledTranslation
from numpy.typing import ArrayLike

from conflab.plots import style
from conflab.plots.ticks import RoundLocator, plain


class Panel:
    """`series` names the numbers in the saved table; pass `label` to show them in a legend.

    Other keywords go to matplotlib. Use `axes` for decoration, and `record` beside it for numbers.
    """

    def __init__(self, name: str, axes: Axes) -> None:
        self.name = name
        self.axes = axes
        self.records: list[pd.DataFrame] = []

    def record(self, series: str, **columns: Any) -> None:
        arrays = np.broadcast_arrays(*(np.atleast_1d(column) for column in columns.values()))
        values = {name: array.ravel() for name, array in zip(columns, arrays, strict=True)}
        self.records.append(pd.DataFrame({"panel": self.name, "series": series, **values}))

    def describe(self, x: str = "", y: str = "", title: str = "") -> None:
        self.axes.set(xlabel=x, ylabel=y, title=title)

    def rename(self, name: str) -> None:
        """File the panel's numbers under another letter, which several panels may share."""
        self.name = name
        self.records = [part.assign(panel=name) for part in self.records]

    def letter(self, text: str) -> None:
        offset = ScaledTranslation(-0.16, 0.085, self.axes.figure.dpi_scale_trans)
        self.axes.text(0, 1, text, transform=self.axes.transAxes + offset, size=10, **style.BOLD)

    def line(self, series: str, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
        self.record(series, x=x, y=y)
        self.axes.plot(x, y, **look)

    def points(self, series: str, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
        self.line(series, x, y, **{"linestyle": "none", "marker": "o", "mew": 0} | look)

    def means(
        self,
        series: str,
        x: ArrayLike,
        y: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        shift: float = 0,
        **look: Any,
    ) -> None:
        """Joined points with error bars. `shift` moves them sideways by that many points."""
        self.record(series, x=x, y=y, low=low, high=high)
        errors = np.abs([np.subtract(y, low), np.subtract(high, y)])
        defaults: dict[str, Any] = {"marker": "o", "elinewidth": 0.8}
        drawn = self.axes.errorbar(x, y, yerr=errors, **defaults | look)
        offset = ScaledTranslation(shift / 72, 0, self.axes.figure.dpi_scale_trans)
        for artist in drawn.get_children() if shift else []:
            artist.set_transform(self.axes.transData + offset)

    def band(self, series: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, **look: Any) -> None:
        self.record(series, x=x, y=np.add(low, high) / 2, low=low, high=high)
        defaults: dict[str, Any] = {"alpha": 0.3, "linewidth": 0}
        self.axes.fill_between(x, low, high, **defaults | look)

    def bars(self, series: str, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
        self.record(series, x=x, y=y)
        self.axes.bar(x, y, **look)

    def named_bars(
        self,
        series: str,
        names: Sequence[str],
        values: ArrayLike,
        interval: tuple[ArrayLike, ArrayLike] | None = None,
        **look: Any,
    ) -> None:
        """Horizontal bars, the first at the top, which leaves room for long names."""
        positions = np.arange(len(names))
        self.axes.barh(positions, values, **look)
        self.axes.set_yticks(positions, names)
        self.axes.set_ylim(len(names) - 0.4, -0.6)
        if interval is None:
            self.record(series, x=values, y=names)
        else:
            self.record(series, x=values, y=names, low=interval[0], high=interval[1])
            for colour, width in (("white", 1.8), (style.BLACK, 0.8)):  # Shows on dark bars too.
                self.axes.hlines(positions, *interval, color=colour, linewidth=width)

    def ranked_bars(self, series: str, values: ArrayLike, below: str, above: str) -> None:
        """A bar for each participant, in ascending order, in one colour on each side of zero."""
        values = np.sort(values)
        colours = np.where(values > 0, above, below)
        self.bars(series, np.arange(1, len(values) + 1), values, color=colours)
        self.guide(y=0)
        self.axes.locator_params(axis="x", integer=True)

    def surface(
        self, series: str, x: ArrayLike, y: ArrayLike, values: ArrayLike, **look: Any
    ) -> ScalarMappable:
        """A colour map of `values`, shaped (y, x). Hand the result to `colour_bar`."""
        grid_x, grid_y = np.meshgrid(x, y)
        self.record(series, x=grid_x, y=grid_y, value=values)
        return self.axes.pcolormesh(x, y, values, shading="nearest", rasterized=True, **look)

    def colour_bar(
        self, colours: ScalarMappable, label: str, *others: "Panel", **look: Any
    ) -> None:
        axes = [panel.axes for panel in (self, *others)]
        self.axes.figure.colorbar(colours, ax=axes, label=label, **look)

    def key(self, label: str, **look: Any) -> None:
        """A legend's entry for a kind of line or marker."""
        defaults: dict[str, Any] = {"color": style.BLACK}
        self.axes.plot([], [], label=label, **defaults | look)

    def swatch(self, label: str, colour: str) -> None:
        """A legend's entry for a filled area."""
        self.axes.fill([], [], facecolor=colour, edgecolor=style.GREY, lw=0.4, label=label)

    def guide(self, *, x: float | None = None, y: float | None = None) -> None:
        """A thin line right across the panel."""
        if x is not None:
            self.axes.axvline(x, **style.GUIDE)
        if y is not None:
            self.axes.axhline(y, **style.GUIDE)

    def identity_line(self) -> None:
        """The line y = x. Draw it last: it gives both axes the same limits."""
        limits = (*self.axes.get_xlim(), *self.axes.get_ylim())
        ends = (min(limits), max(limits))
        self.axes.plot(ends, ends, **style.GUIDE)
        self.axes.set(xlim=ends, ylim=ends)

    def log_scale(self, *which: Literal["x", "y"]) -> None:
        """Logarithmic axes, marked at a few round numbers."""
        for name in which:
            self.axes.set(**{f"{name}scale": "log"})
        self.round_ticks(*which)

    def round_ticks(self, *which: Literal["x", "y"]) -> None:
        """For a narrow panel, in which matplotlib's own ticks can run into each other."""
        for name in which:
            axis = self.axes.xaxis if name == "x" else self.axes.yaxis
            axis.set_major_locator(RoundLocator())
            axis.set_major_formatter(lambda value, _: plain(value))
            axis.set_minor_locator(NullLocator())

    def note(self, text: str) -> None:
        """Text in place of a plot that the data do not allow."""
        self.axes.set_axis_off()
        self.axes.text(0.5, 0.5, text, transform=self.axes.transAxes, **style.CENTRED)


def with_sem(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series, pd.Series]:
    """The column `mean`, and one `sem` below and above it: y, low and high for `Panel.means`."""
    return rows["mean"], rows["mean"] - rows["sem"], rows["mean"] + rows["sem"]


def dodge(index: int, count: int) -> float:
    """The shift, in points, that sets one of several series beside the others."""
    return 2.5 * (index - (count - 1) / 2)


def same_y_limits(panels: Sequence[Panel]) -> None:
    """For the panels that show something. Unlike with shared axes, each keeps its labels."""
    drawn = [panel.axes for panel in panels if panel.records]
    limits = [axes.get_ylim() for axes in drawn]
    for axes in drawn:
        axes.set_ylim(np.min(limits), np.max(limits))


def where(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows that have these values."""
    for column, value in values.items():
        table = table[table[column] == value]
    return table
