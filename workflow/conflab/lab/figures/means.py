"""Cell means with their intervals, for any design."""

from collections.abc import Mapping
from itertools import product
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, dodge, same_y_limits
from conflab.plots.sheet import Sheet
from conflab.trials.rows import code

METACOGNITION = {
    "d_prime": "Sensitivity d′",
    "meta_d": "Meta-d′",
    "m_ratio": "M-ratio (meta-d′ / d′)",
    "auroc2": "Type-2 ROC area",
    "overconfidence": "Confidence − accuracy\n(probability)",
}
MOST_ROWS, MOST_TICKS = 8, 12
KEY_INCHES, LETTER_INCHES = 0.5, 0.06
Orders = Mapping[str, list[str]]


def means(
    table: pd.DataFrame, within: list[str], between: list[str], scale: Any, orders: Orders
) -> Sheet:
    labels = dict(style.MEASURE_LABELS)
    if scale:
        labels["confidence"] = f"Confidence ({scale[0]:g} to {scale[1]:g})"
    shown = {measure: labels[measure] for measure in table["measure"].unique()}
    return _sheet(table, shown or {"accuracy": labels["accuracy"]}, [*within, *between], orders)


def metacognition(
    table: pd.DataFrame, within: list[str], between: list[str], orders: Orders
) -> Sheet:
    cells = table[(table["scope"] == "cell") & table["measure"].isin(list(METACOGNITION))]
    table = cells if len(cells) else table[table["scope"] == "all"]
    shown = {m: label for m, label in METACOGNITION.items() if m in set(table["measure"])}
    if "d_prime" in shown:
        shown.pop("overconfidence", None)
    return _sheet(table, shown or {"auroc2": METACOGNITION["auroc2"]}, [*within, *between], orders)


def _sheet(
    table: pd.DataFrame, measures: Mapping[str, str], factors: list[str], orders: Orders
) -> Sheet:
    """The first factor runs along x, the next gives the lines, and any others the rows."""
    levels = {f: _ordered(table[f], orders.get(f, [])) for f in factors if table[f].notna().any()}
    across, *rest = [*levels] or [""]
    series = rest.pop(0) if rest and len(levels[rest[0]]) <= len(style.SERIES_COLOURS) else ""
    facets = list(product(*(levels[factor] for factor in rest)))
    rows = min(len(facets), MOST_ROWS)
    width = min(style.PAGE_WIDTH, 0.6 + (2.6 if across else 1.4) * len(measures))
    entries = [_text(level) for level in levels.get(series, [])]
    columns = _legend_columns(entries, width)
    legend_height = 0.3 + 0.15 * ceil(len(entries) / columns) if series else 0
    sheet = Sheet((rows, len(measures)), 2.3 * rows + legend_height, width)
    for panel, (facet, measure) in zip(sheet.panels, product(facets, measures), strict=False):
        own = table[table["measure"] == measure]
        for factor, level in zip(rest, facet, strict=True):
            own = own[own[factor] == level]
        if own.empty:
            panel.note(f"{measures[measure]}:\nno participant\nhas a value")
            continue
        title = ", ".join(f"{f}: {_text(level)}" for f, level in zip(rest, facet, strict=True))
        _lines(panel, own, across, series, levels)
        counts = sorted(set(own["n"]))
        n = f"n = {counts[0]}" + f" to {counts[-1]}" * (len(counts) > 1)
        n += ",\nordinary intervals" * (
            len(set(table["interval"])) > 1 and "within" not in set(own["interval"])
        )
        panel.describe(
            fill(across, 20), measures[measure], fill(title, 24) + "\n" * bool(title) + n
        )
    for column in range(len(measures)):
        same_y_limits(sheet.panels[column :: len(measures)])
    if series:
        sheet.legend(title=series, columns=columns)
    if len(facets) > rows:
        sheet.heading(f"The first {rows} of {len(facets)} rows; the table has them all")
    return sheet


def _lines(
    panel: Panel, rows: pd.DataFrame, across: str, series: str, levels: Mapping[str, list[Any]]
) -> None:
    ticks, lines = levels.get(across, ["All trials"]), levels.get(series, [None])
    for index, level in enumerate(lines):
        own = rows[rows[series] == level] if series else rows
        own = own.set_index(across).reindex(ticks) if across else own
        name = _text(level) if series else "mean"
        look = style.series_look(index, name) if series else {"color": style.BLACK}
        low, high = (own[end].fillna(own["mean"]) for end in ("ci_low", "ci_high"))
        panel.means(
            name, np.arange(len(ticks)), own["mean"], low, high, dodge(index, len(lines)), **look
        )
        panel.records[-1]["level"] = list(map(_text, ticks))
    step = ceil(len(ticks) / MOST_TICKS)
    names = [_text(tick)[:24] for tick in ticks[::step]]
    crowded = len(names) * (max(map(len, names)) + 1) > 20
    tilt = style.TILTED if len(names) <= 7 else {"rotation": 90}
    panel.axes.set_xticks(range(0, len(ticks), step), names, **(tilt if crowded else {}))
    panel.axes.set_xlim(-0.4, len(ticks) - 0.6)


def _legend_columns(entries: list[str], page_width: float) -> int:
    """As many as fit, up to four."""
    widest = KEY_INCHES + LETTER_INCHES * max(map(len, entries), default=0)
    return max(1, min(len(entries), 4, int(page_width / widest)))


def _ordered(column: pd.Series, order: list[str]) -> list[Any]:
    levels = sorted(column.dropna().unique().tolist())
    return sorted(levels, key=lambda level: order.index(code(level))) if order else levels


def _text(level: Any) -> str:
    return f"{level:.6g}" if isinstance(level, float) else str(level)
