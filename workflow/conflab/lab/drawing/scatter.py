"""Panels with a dot for each participant, marked by their group."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

import pandas as pd

from conflab.lab.drawing.labels import Names, legend_shape
from conflab.lab.levels import level_texts
from conflab.plots import style
from conflab.plots.lettering import add_fonts_for, wrapped
from conflab.plots.sheet import Sheet

ACROSS, ROW_INCHES, LABEL_LETTERS = 4, 1.9, 24
# With more groups than these, all are drawn alike.
LOOKS = ((style.BLUE, "o"), (style.VERMILION, "^"), (style.BLACK, "s"), (style.GREY, "D"))
CROWDED = 200


@dataclass(frozen=True)
class Scatter:
    title: str
    x_label: str
    y_label: str
    x: pd.Series
    y: pd.Series


def draw_scatters(
    scatters: list[Scatter], groups: pd.DataFrame, stand_ins: Mapping[str, str]
) -> Sheet:
    """`groups` has each participant's level of every between factor, if there is any."""
    names = Names(stand_ins)
    add_fonts_for([own.x_label for own in scatters])
    members = {"participants": groups.index}
    if groups.shape[1] and 1 < len(cells := groups.groupby(list(groups))) <= len(LOOKS):
        members = {", ".join(map(names, level_texts(key))): own.index for key, own in cells}
    rows = ceil(len(scatters) / ACROSS)
    across = ceil(len(scatters) / rows)
    width = style.PAGE_WIDTH * max(across, 2) / ACROSS
    columns, legend_inches = legend_shape(list(members), width)
    sheet = Sheet((rows, across), rows * ROW_INCHES + legend_inches * (len(members) > 1), width)
    size = {"ms": 1.5, "alpha": 0.4} if len(groups) > CROWDED else {"ms": 3.2, "alpha": 0.8}
    for panel, own in zip(sheet.panels, scatters, strict=False):
        for (label, index), (colour, marker) in zip(members.items(), LOOKS, strict=False):
            look = size | {"color": colour, "marker": marker, "label": label}
            panel.points(label, own.x[index], own.y[index], **look)
        x_label, y_label = (wrapped(names(t), LABEL_LETTERS) for t in (own.x_label, own.y_label))
        panel.describe(x_label, y_label)
        panel.axes.set_title(own.title, size=7)
    sheet.drop(sheet.panels[len(scatters) :])
    if len(members) > 1:
        sheet.legend(columns=columns)
    names.record(sheet)
    return sheet
