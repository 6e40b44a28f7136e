"""Cell means with their intervals, for any design."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import ceil
from typing import Any

import pandas as pd

from conflab.lab.drawing.cells import CellPanel, Series, draw_cells
from conflab.lab.drawing.labels import KEY_INCHES, LINE_INCHES, Names, Ticks, legend_shape, lines_in
from conflab.lab.levels import level_texts, ordered
from conflab.plots import style
from conflab.plots.lettering import LETTER_INCHES, width_in_letters, wrapped
from conflab.plots.sheet import Sheet
from conflab.stats.cells import select

MOST_FACETS, MOST_COLUMNS = 8, 4
# What a panel's y axis takes of its width, and its height without the labels that vary.
MARGIN_INCHES, PANEL_INCHES = 0.65, 1.9
Orders = Mapping[str, list[str]]
# Each level of a factor, in order, with its text.
Levels = dict[Any, str]


def means_sheet(
    table: pd.DataFrame,
    each: pd.DataFrame,
    measures: Mapping[str, str],
    factors: list[str],
    orders: Orders,
    names: Names,
) -> Sheet:
    """The first factor runs along x, the next gives the lines, and any others the rows."""
    levels: dict[str, Levels] = {}
    for factor in factors:
        if found := ordered(each[factor], orders.get(factor, [])):
            levels[factor] = dict(zip(found, map(names, level_texts(found)), strict=True))
    across, *rest = [*levels] or [""]
    series = rest.pop(0) if rest and len(levels[rest[0]]) <= len(style.SERIES_COLOURS) else ""
    facets = list(product(*(levels[factor] for factor in rest)))
    along = levels.get(across, {None: "All trials"})

    columns, width, ticks = _columns(len(measures), list(along.values()), bool(across))
    letters = (width / columns - MARGIN_INCHES) / LETTER_INCHES
    x_label = wrapped(names(across), letters)
    titles = {
        facet: "".join(
            wrapped(f"{names(factor)}: {levels[factor][level]}", 0.9 * letters) + "\n"
            for factor, level in zip(rest, facet, strict=True)
        )
        for facet in facets[:MOST_FACETS]
    }
    room = (width - KEY_INCHES) / LETTER_INCHES - 2
    lines = {level: wrapped(text, room) for level, text in levels.get(series, {}).items()}
    legend_columns, legend_height = legend_shape(list(lines.values()), width) if series else (1, 0)
    text_height = ticks.height + LINE_INCHES * (lines_in(x_label) + lines_in(*titles.values()))
    rows = ceil(len(measures) / columns)
    height = rows * len(titles) * (PANEL_INCHES + text_height) + legend_height
    sheet = Sheet((rows * len(titles), columns), height, width, lettered=False)
    blocks = sheet.rows(rows * columns)
    sheet.drop(blocks[:, len(measures) :].ravel().tolist())
    sheet.letter()

    drawn: dict[str, list[CellPanel]] = {measure: [] for measure in measures}
    for panel, (facet, measure) in zip(sheet.panels, product(titles, measures), strict=True):
        chosen = {"measure": measure, **dict(zip(rest, facet, strict=True))}
        own, people = _matching(table, chosen), _matching(each, chosen)
        if own.empty:
            panel.note(wrapped(f"{measures[measure]}: no participant has a value", letters))
            continue
        cells = CellPanel(panel, list(along.values()), width / columns - MARGIN_INCHES)
        cells.series.extend(_series(own, people, across, along, series, lines))
        drawn[measure].append(cells)
        ticks.draw(panel)
        panel.describe(x_label, wrapped(measures[measure], 30), titles[facet] + cells.n)
    for panels in drawn.values():
        draw_cells(panels)
    if series:
        sheet.legend(title=wrapped(names(series), room), columns=legend_columns)
    if len(facets) > len(titles):
        sheet.heading(f"The first {len(titles)} of {len(facets)} rows; the table has them all")
    names.record(sheet)
    return sheet


def _columns(measures: int, levels: list[str], wide: bool) -> tuple[int, float, Ticks]:
    """Panels in a row, the figure's width, and the ticks. Long names get fewer, wider panels."""
    most = 2 if max(map(width_in_letters, levels)) > 14 else MOST_COLUMNS
    columns = ceil(measures / ceil(measures / most))
    width = min(style.PAGE_WIDTH, 0.6 + (2.8 if wide else 1.4) * columns)
    return columns, width, Ticks.fitted(levels, width / columns - MARGIN_INCHES)


def _series(
    table: pd.DataFrame, each: pd.DataFrame, across: str, along: Levels, series: str, lines: Levels
) -> Iterator[Series]:
    places = {level: place for place, level in enumerate(along)}
    for index, (level, name) in enumerate((lines or {None: "mean"}).items()):
        own, people = (_matching(t, {series: level} if series else {}) for t in (table, each))
        own = own.set_index(across).reindex(list(along)) if across else own
        values = people["mean"].set_axis(
            people[across].map(places) if across else [0] * len(people)
        )
        look = style.series_look(index, name) if series else {"color": style.BLACK}
        yield Series(name, own, values, look)


def _matching(table: pd.DataFrame, values: Mapping[str, Any]) -> pd.DataFrame:
    """A lab's factor may have any name, so it cannot be a keyword."""
    return select(table, {column: [value] for column, value in values.items()})
