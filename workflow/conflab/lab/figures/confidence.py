"""How confidence was used, and what it knew."""

from typing import Any

import pandas as pd

from conflab.lab.figures.labels import confidence_label
from conflab.plots import style
from conflab.plots.panel import where, with_sem
from conflab.plots.sheet import Sheet

CURVES: dict[str, tuple[str, dict[str, Any]]] = {
    "share_of_correct": ("a", {"label": "Correct", "color": style.BLACK}),
    "share_of_errors": (
        "a",
        {"label": "Errors", "color": style.BLACK, "ls": "--", "mfc": "white"},
    ),
    "accuracy": ("b", {"color": style.BLACK}),
}


def confidence(table: pd.DataFrame, scale: list[float], probabilities: list[float] | None) -> Sheet:
    sheet = Sheet("ab", 2.7, 5.6)
    for curve, (name, look) in CURVES.items():
        rows = where(table, curve=curve)
        sheet[name].means(curve, rows["confidence"], *with_sem(rows), **look)
    if probabilities:
        sheet["b"].line("calibrated", scale, probabilities, **style.GUIDE)
    label = confidence_label(scale)
    sheet["a"].describe(label, "Share of those trials")
    sheet["a"].axes.set_ylim(bottom=0)
    sheet["b"].describe(label, style.MEASURE_LABELS["accuracy"])
    for panel in sheet.panels if (table["confidence"] % 1 == 0).all() else []:
        panel.axes.locator_params(axis="x", integer=True)
    sheet.legend(sheet["a"])
    return sheet


def scale_use(table: pd.DataFrame, scale: list[float]) -> Sheet:
    sheet = Sheet("a", 2.4, style.COLUMN_WIDTH)
    sheet["a"].means("share", table["confidence"], *with_sem(table), color=style.BLACK)
    sheet["a"].describe(confidence_label(scale), "Share of trials")
    sheet["a"].axes.set_ylim(bottom=0)
    sheet["a"].axes.locator_params(axis="x", integer=bool((table["confidence"] % 1 == 0).all()))
    return sheet


def meta_d(each: pd.DataFrame) -> Sheet:
    sheet, pooled = Sheet("ab", 2.6, 5.6), where(each, scope="all")
    pairs = {
        "a": ("d_prime", "meta_d", "Sensitivity d′", "Meta-d′"),
        "b": ("accuracy", "auroc2", style.MEASURE_LABELS["accuracy"], "Type-2 ROC area"),
    }
    for name, (x, y, x_label, y_label) in pairs.items():
        rows = pooled.reindex(columns=[x, y]).dropna()
        if rows.empty:
            sheet[name].note(f"{y_label}:\nevery participant is flagged")
        else:
            sheet[name].points(y, rows[x], rows[y], color=style.DARK_GREY, alpha=0.7)
            sheet[name].describe(x_label, y_label, f"n = {len(rows)}")
            sheet[name].axes.locator_params(nbins=5)
    if sheet["a"].records:
        sheet["a"].identity_line()
    return sheet
