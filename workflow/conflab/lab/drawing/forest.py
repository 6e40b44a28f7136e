"""Estimates with their intervals, one below the other, beside their names and values."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from conflab.lab.drawing.labels import LINE_INCHES, lines_in
from conflab.plots import style
from conflab.plots.lettering import add_fonts_for, wrapped
from conflab.plots.sheet import Sheet

NAME_LETTERS, TITLE_LETTERS = 32, 62
MARGIN_INCHES = 0.75


@dataclass(frozen=True)
class Forest:
    title: str
    axis: str
    # `name`, `estimate`, `ci_low`, `ci_high`, the `text` on the right, and perhaps `spread`, which
    # is half the width of a band.
    points: pd.DataFrame
    limits: tuple[float, float] | None = None


def draw_forests(forests: list[Forest]) -> Sheet:
    add_fonts_for([text for own in forests for text in (own.title, own.axis, *own.points["name"])])
    names = [[wrapped(name, NAME_LETTERS) for name in own.points["name"]] for own in forests]
    heights = [(len(own) + 0.4) * (0.1 + LINE_INCHES * lines_in(*own)) for own in names]
    height = sum(heights) + MARGIN_INCHES * len(forests)
    sheet = Sheet((len(forests), 1), height, height_ratios=heights)
    for panel, forest, labels in zip(sheet.panels, forests, names, strict=True):
        points, places = forest.points, np.arange(len(labels))
        x, low, high = (points[name].to_numpy(float) for name in ("estimate", "ci_low", "ci_high"))
        if "spread" in points:
            ends = x - points["spread"].to_numpy(), x + points["spread"].to_numpy()
            panel.record("participants", x=x, y=points["name"], low=ends[0], high=ends[1])
            panel.axes.hlines(places, *ends, color=style.BLUE, alpha=0.2, linewidth=7)
        panel.record("estimate", x=x, y=points["name"], low=low, high=high)
        panel.axes.hlines(places, low, high, color=style.BLACK, linewidth=1)
        panel.axes.plot(x, places, "o", color=style.BLACK, markersize=3.5)
        panel.guide(x=0)
        panel.axes.set_yticks(places, labels)
        panel.axes.set(xlim=forest.limits, ylim=(len(labels) - 0.3, -0.7))
        right = panel.axes.secondary_yaxis("right")
        right.set_yticks(places, list(points["text"]))
        right.tick_params(length=0)
        right.spines["right"].set_visible(False)
        axis, title = (wrapped(text, TITLE_LETTERS) for text in (forest.axis, forest.title))
        panel.describe(axis, title=title)
    return sheet
