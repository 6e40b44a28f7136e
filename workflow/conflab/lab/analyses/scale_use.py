"""How often each level of confidence was given, and how often it was right."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab
from conflab.stats.cells import mean_and_sem
from conflab.stats.metacognition import CALIBRATION_BINS, MOST_RATINGS
from conflab.tables import labelled, leading

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

CURVES: dict[str, tuple[str, dict[str, Any]]] = {
    "share_of_correct": ("a", {"label": "Correct"}),
    "share_of_errors": ("a", {"label": "Errors", "ls": "--", "mfc": "white"}),
    "accuracy": ("b", {}),
}


def _scored(lab: Lab) -> bool:
    return "correct" in lab.trials


def _methods(lab: Lab) -> Iterator[str]:
    yield "Confidence was rated from {:g} to {:g}.".format(*lab.scale)
    if lab.trials["confidence"].nunique() > MOST_RATINGS:
        yield f"To show its use, the scale was cut into {CALIBRATION_BINS} equal parts."


def _diagonal(lab: Lab) -> str:
    text = (
        "The grey line is perfect calibration if the ends of the scale mean probabilities of "
        "{:.3g} and {:.3g}."
    )
    return text.format(*lab.probabilities) if lab.probabilities else ""


ANALYSIS = Analysis(
    "the use of the confidence scale",
    needs=lambda lab: needs.columns(lab, "confidence"),
    methods=_methods,
)


@ANALYSIS.table(
    "calibration",
    "Accuracy at each level of confidence, and the share of correct trials and of errors that got "
    "it. Means and standard errors across participants.",
    when=_scored,
)
def calibration(trials: pd.DataFrame, scale: list[float]) -> pd.DataFrame:
    trials = trials.dropna(subset=["confidence", "correct"])
    level = _steps(trials["confidence"], scale)
    counts = trials.groupby([trials["participant"], level])["correct"].agg(["sum", "size"])
    right, every = (counts[column].unstack(fill_value=0) for column in counts)
    wrong = every - right
    curves = {
        "accuracy": right / every,
        "share_of_correct": right.div(right.sum(axis="columns"), axis="index"),
        "share_of_errors": wrong.div(wrong.sum(axis="columns"), axis="index"),
    }
    parts = {name: leading(mean_and_sem(c), "n").reset_index() for name, c in curves.items()}
    return labelled(parts, "curve")


@ANALYSIS.table(
    "scale_use",
    "The share of trials at each level of confidence. Means and standard errors across "
    "participants.",
    when=lambda lab: not _scored(lab),
)
def scale_use(trials: pd.DataFrame, scale: list[float]) -> pd.DataFrame:
    counts = trials.groupby(["participant", _steps(trials["confidence"], scale)]).size()
    shares = (counts / counts.groupby("participant").transform("sum")).unstack(fill_value=0)
    return leading(mean_and_sem(shares), "n").reset_index()


def _steps(confidence: pd.Series, scale: list[float]) -> pd.Series:
    """A fine scale is cut into tenths, and each rating becomes the middle of its tenth."""
    if confidence.nunique() <= MOST_RATINGS:
        return confidence
    width = (scale[1] - scale[0]) / CALIBRATION_BINS
    tenth = np.minimum((confidence - scale[0]) / width + 1e-9, CALIBRATION_BINS - 1) // 1
    return (scale[0] + (tenth + 0.5) * width).round(12)


@ANALYSIS.figure(
    "confidence",
    lambda lab: (
        "How the scale was used on correct trials and errors (a), and accuracy at each level of "
        f"confidence (b). Means and standard errors across participants. {_diagonal(lab)}"
    ),
    reads={"table": "calibration"},
    when=_scored,
)
def confidence(
    table: pd.DataFrame, scale: list[float], probabilities: list[float] | None
) -> "Sheet":
    from conflab.lab.drawing.labels import confidence_label
    from conflab.plots import style
    from conflab.plots.panel import where, with_sem
    from conflab.plots.sheet import Sheet

    sheet = Sheet("ab", 2.7, 5.6)
    for curve, (name, look) in CURVES.items():
        rows = where(table, curve=curve)
        sheet[name].means(curve, rows["confidence"], *with_sem(rows), color=style.BLACK, **look)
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


@ANALYSIS.figure(
    "scale_use",
    "How the scale was used. Means and standard errors across participants.",
    reads={"table": "scale_use"},
    when=lambda lab: not _scored(lab),
)
def scale_use_figure(table: pd.DataFrame, scale: list[float]) -> "Sheet":
    from conflab.lab.drawing.labels import confidence_label
    from conflab.plots import style
    from conflab.plots.panel import with_sem
    from conflab.plots.sheet import Sheet

    sheet = Sheet("a", 2.4, style.COLUMN_WIDTH)
    sheet["a"].means("share", table["confidence"], *with_sem(table), color=style.BLACK)
    sheet["a"].describe(confidence_label(scale), "Share of trials")
    sheet["a"].axes.set_ylim(bottom=0)
    sheet["a"].axes.locator_params(axis="x", integer=bool((table["confidence"] % 1 == 0).all()))
    return sheet
