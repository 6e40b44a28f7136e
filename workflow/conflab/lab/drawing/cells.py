"""Panels of cell means with their intervals, over the participants' own values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.transforms import ScaledTranslation

from conflab.plots.panel import Panel, same_y_limits

# More dots than this behind a mean would only make a larger file.
MOST_DOTS = 60
# Values this many interquartile ranges beyond the quartiles would flatten the means.
FAR = 3
# In points: the widest gap between series, the height of a row of counts, and a digit's width.
SERIES_POINTS, COUNT_POINTS, DIGIT_POINTS = 7, 7.5, 4
# Dots are jittered by multiples of the golden ratio, which spread evenly with no random numbers.
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Series:
    """`means` has a row for each place along x. `values` are the participants', by place."""

    name: str
    means: pd.DataFrame
    values: pd.Series
    look: Mapping[str, Any]


@dataclass(frozen=True)
class CellPanel:
    """`inches` is about the length of the x axis, and `levels` name the places along it."""

    panel: Panel
    levels: Sequence[str]
    inches: float
    series: list[Series] = field(default_factory=list)

    @property
    def sizes(self) -> list[int]:
        """The distinct numbers of participants behind its points."""
        return sorted({int(n) for own in self.series for n in own.means["n"].dropna()})

    @property
    def counts_each_point(self) -> bool:
        needed = len(self.levels) * (len(str(self.sizes[-1])) + 1) * DIGIT_POINTS
        return len(self.sizes) > 1 and len(self.series) <= 4 and needed <= 72 * self.inches

    @property
    def n(self) -> str:
        return f"n = {self.sizes[0]}" + f" to {self.sizes[-1]}" * (len(self.sizes) > 1)


def draw_cells(panels: Sequence[CellPanel]) -> None:
    """Draw the panels on one y scale. Participants far outside it are arrowheads at its ends."""
    if not panels:
        return
    limits = _limits([series for cells in panels for series in cells.series])
    for cells in panels:
        places, count = np.arange(len(cells.levels)), len(cells.series)
        place_points = 72 * cells.inches / len(places)
        apart = min(SERIES_POINTS, 0.7 * place_points / count)
        for index, series in enumerate(cells.series):
            means, shift = series.means, apart * (index - (count - 1) / 2)
            low, high = (means[end].fillna(means["mean"]) for end in ("ci_low", "ci_high"))
            cells.panel.means(series.name, places, means["mean"], low, high, shift, **series.look)
            cells.panel.records[-1]["level"] = cells.levels
            cells.panel.records[-1]["n"] = means["n"].fillna(0).to_numpy(int)
            _dots(cells.panel, series, shift, 0.8 * apart / place_points, limits)
        cells.panel.axes.locator_params(axis="y", nbins=6)
    same_y_limits([cells.panel for cells in panels])
    rows = max(len(cells.series) * cells.counts_each_point for cells in panels)
    for cells in panels:
        low, high = cells.panel.axes.get_ylim()
        cells.panel.axes.set_ylim(low - (high - low) * 0.075 * rows, high)
        if cells.counts_each_point:
            _counts(cells)


def _limits(series: Sequence[Series]) -> tuple[float, float]:
    """The y range that holds every mean and interval, and every participant but outliers."""
    values = pd.concat([own.values for own in series]).dropna()
    lower, upper = values.quantile([0.25, 0.75])
    reach = FAR * (upper - lower) or np.inf
    near = values[values.between(lower - reach, upper + reach)]
    ends = (own.means[column] for own in series for column in ("mean", "ci_low", "ci_high"))
    shown = np.concatenate([near, *ends]).astype(float)
    return np.nanmin(shown), np.nanmax(shown)


def _dots(
    panel: Panel, series: Series, shift: float, width: float, limits: tuple[float, float]
) -> None:
    """A dot for each participant or, if there are many, for evenly spaced quantiles of them."""
    kept = [
        own.iloc[np.linspace(0, len(own) - 1, min(len(own), MOST_DOTS)).round().astype(int)]
        for _, own in series.values.dropna().sort_values().groupby(level=0)
    ]
    if not kept:
        return
    values = pd.concat(kept)
    x, y = values.index.to_numpy(float), values.to_numpy(float)
    panel.record(f"{series.name}: participants", x=x, y=y)
    x = x + width * (np.arange(len(x)) * GOLDEN % 1 - 0.5)
    offset = ScaledTranslation(shift / 72, 0, panel.axes.figure.dpi_scale_trans)
    look = {"color": series.look["color"], "alpha": 0.3, "mew": 0, "ls": "none", "zorder": 1}
    below, above = y < limits[0], y > limits[1]
    for marker, size, own in (("o", 2.2, ~below & ~above), ("v", 4, below), ("^", 4, above)):
        if own.any():
            (line,) = panel.axes.plot(x[own], y[own].clip(*limits), marker=marker, ms=size, **look)
            line.set_transform(panel.axes.transData + offset)


def _counts(cells: CellPanel) -> None:
    """A row of n for each series, along the foot of the panel."""
    axes = cells.panel.axes
    for row, series in enumerate(cells.series[::-1]):
        lift = ScaledTranslation(0, (2 + row * COUNT_POINTS) / 72, axes.figure.dpi_scale_trans)
        look = {"color": series.look["color"], "size": 6, "ha": "center", "in_layout": False}
        for place, n in enumerate(series.means["n"].fillna(0)):
            axes.text(place, 0, f"{n:.0f}", transform=axes.get_xaxis_transform() + lift, **look)
