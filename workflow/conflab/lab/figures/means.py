"""Cell means with their intervals, for any design."""

from collections.abc import Mapping
from itertools import product
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab.figures.labels import (
    KEY_INCHES,
    LINE_INCHES,
    Names,
    Ticks,
    confidence_label,
    legend_shape,
    lines_in,
)
from conflab.lab.levels import level_texts, ordered
from conflab.plots import style
from conflab.plots.lettering import LETTER_INCHES, width_in_letters, wrapped
from conflab.plots.panel import Panel, dodge, same_y_limits
from conflab.plots.sheet import Sheet

METACOGNITION = {
    "d_prime": "Sensitivity d′",
    "meta_d": "Meta-d′",
    "m_ratio": "M-ratio (meta-d′ / d′)",
    "auroc2": "Type-2 ROC area",
    "overconfidence": "Confidence − accuracy (probability)",
}
MOST_FACETS, MOST_COLUMNS = 8, 4
# What a panel's y axis takes of its width, and its height without the labels that vary.
MARGIN_INCHES, PANEL_INCHES = 0.65, 1.9
Orders = Mapping[str, list[str]]
# Each level of a factor, in order, with its text.
Levels = dict[Any, str]


def means(
    table: pd.DataFrame,
    within: list[str],
    between: list[str],
    scale: Any,
    orders: Orders,
    stand_ins: Mapping[str, str] | None = None,
) -> Sheet:
    names = Names(stand_ins)
    labels = style.MEASURE_LABELS | ({"confidence": confidence_label(scale)} if scale else {})
    shown = {m: labels.get(m) or names(m) for m in table["measure"].astype(str).unique()}
    table = table.astype({"measure": str})
    return _sheet(table, shown or {"confidence": "Confidence"}, [*within, *between], orders, names)


def metacognition(
    table: pd.DataFrame,
    within: list[str],
    between: list[str],
    orders: Orders,
    stand_ins: Mapping[str, str] | None = None,
) -> Sheet:
    cells = table[(table["scope"] == "cell") & table["measure"].isin(list(METACOGNITION))]
    table = cells if len(cells) else table[table["scope"] == "all"]
    shown = {m: label for m, label in METACOGNITION.items() if m in set(table["measure"])}
    if "d_prime" in shown:
        shown.pop("overconfidence", None)
    shown = shown or {"auroc2": METACOGNITION["auroc2"]}
    return _sheet(table, shown, [*within, *between], orders, Names(stand_ins))


def _sheet(
    table: pd.DataFrame,
    measures: Mapping[str, str],
    factors: list[str],
    orders: Orders,
    names: Names,
) -> Sheet:
    """The first factor runs along x, the next gives the lines, and any others the rows."""
    levels: dict[str, Levels] = {}
    for factor in factors:
        if found := ordered(table[factor], orders.get(factor, [])):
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

    for panel, (facet, measure) in zip(sheet.panels, product(titles, measures), strict=True):
        own = table[table["measure"] == measure]
        for factor, level in zip(rest, facet, strict=True):
            own = own[own[factor] == level]
        if own.empty:
            panel.note(wrapped(f"{measures[measure]}: no participant has a value", letters))
            continue
        _lines(panel, own, across, along, series, lines)
        ticks.draw(panel)
        counts = sorted(set(own["n"]))
        n = f"n = {counts[0]}" + f" to {counts[-1]}" * (len(counts) > 1)
        n += ",\nordinary intervals" * (
            len(set(table["interval"])) > 1 and "within" not in set(own["interval"])
        )
        panel.describe(x_label, wrapped(measures[measure], 30), titles[facet] + n)
    for column in range(len(measures)):
        same_y_limits(sheet.panels[column :: len(measures)])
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


def _lines(
    panel: Panel, rows: pd.DataFrame, across: str, along: Levels, series: str, lines: Levels
) -> None:
    for index, (level, name) in enumerate((lines or {None: "mean"}).items()):
        own = rows[rows[series] == level] if series else rows
        own = own.set_index(across).reindex(list(along)) if across else own
        look = style.series_look(index, name) if series else {"color": style.BLACK}
        low, high = (own[end].fillna(own["mean"]) for end in ("ci_low", "ci_high"))
        shift = dodge(index, len(lines) or 1)
        panel.means(name, np.arange(len(along)), own["mean"], low, high, shift, **look)
        panel.records[-1]["level"] = list(along.values())
