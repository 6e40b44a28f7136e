"""The paper's four models: figure 5, its supplementary predictions, and its recovery."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.models.alternatives.rules import rule_named
from conflab.models.alternatives.size_task import SizeTask
from conflab.plots import style
from conflab.plots.panel import Panel, dodge, where, with_sem
from conflab.plots.recovery import recovered_parameter
from conflab.plots.sheet import Sheet
from conflab.studies.comay2023.figures.parts import (
    ALTERNATIVE_COLOURS,
    PARAMETER_LABELS,
    difficulty_axis,
    look_of,
    rows_of,
)
from conflab.studies.comay2023.figures.tasks import example_areas

RAW_CONFIDENCE = "Raw confidence"
FORMULAS = {
    "max": "q₁",
    "difference": "q₁ − q₂",
    "average_residual": "q₁ − (q₂ + q₃) / 2",
    "contrast": "(q₁ − q₂) + (q₁ − q₃)",
}


def models_and_fits(
    predictions: pd.DataFrame,
    fits: pd.DataFrame,
    beyond: pd.DataFrame,
    design: dict[str, Any],
    options: dict[str, Any],
) -> Sheet:
    models = list(fits["model"].unique())
    sheet = Sheet([(3, len(models)), (1, 2)], 7.6, lettered=False, height_ratios=[3, 1.1])
    *grid, sums, added = sheet.panels
    sketches, accuracy, confidence = np.reshape(np.array(grid), (3, -1))
    areas = example_areas(design, 3)
    task = SizeTask(options.get("assumed_extra_noise", 0))
    (q,) = task.posteriors(
        np.array([[3, *areas[1:]]]), fits["sensory_noise"].median(), np.zeros((1, 3))
    )
    for column, model in enumerate(models):
        _sketch(sketches[column], model, q, areas)
        for row, measure in ((accuracy, "accuracy"), (confidence, "confidence")):
            _fit(row[column], predictions, model, measure)
            row[column].axes.sharey(row[0].axes)
        accuracy[column].axes.set_xlabel("")
    sketches[0].axes.set_ylabel("Posterior q")
    accuracy[0].axes.set_ylabel("Accuracy (proportion)")
    confidence[0].axes.set_ylabel(style.MEASURE_LABELS["confidence"])
    _summed_likelihoods(sums, fits)
    _added_duds(added, beyond, "average_residual")
    for letter, row in zip("abcd", (sketches, accuracy, [sums], [added]), strict=True):
        row[0].letter(letter)
        for panel in (*row, *(confidence if letter == "b" else ())):
            panel.rename(letter)
    sheet.legend(added, title="Points: data.  Bands (b) and lines (d): models.")
    return sheet


def growing_third_shape(beyond: pd.DataFrame) -> Sheet:
    groups = where(beyond, series="growing").groupby("model", sort=False)
    sheet = Sheet((1, len(groups)), height=2.4)
    for panel, (model, rows) in zip(sheet.panels, groups, strict=True):
        three, two = where(rows, alternatives=3), where(rows, alternatives=2)
        flat = np.full(len(three), two["raw_confidence"].iloc[0])
        for count, y, dashes in ((2, flat, "--"), (3, three["raw_confidence"], "-")):
            look = look_of(count) | {"marker": "", "linestyle": dashes}
            panel.line(f"{model}, {look['label']}", three["dud_area"], y, **look)
        label = RAW_CONFIDENCE if panel is sheet.panels[0] else ""
        panel.describe("Area 3 / area 1", label, style.display_name(model))
        panel.axes.set_ylim(0, 1.1 * rows["raw_confidence"].max())
    sheet.legend()
    return sheet


def added_duds(beyond: pd.DataFrame) -> Sheet:
    added = where(beyond, series="added")
    groups = added[added["difficulty"] == added["difficulty"].max()].groupby("model", sort=False)
    sheet = Sheet((1, len(groups)), height=2.1)
    for panel, (model, rows) in zip(sheet.panels, groups, strict=True):
        duds = rows["alternatives"] - 2
        panel.line(model, duds, rows["raw_confidence"], **style.model_look(model))
        label = RAW_CONFIDENCE if panel is sheet.panels[0] else ""
        panel.describe("Number of duds", label, style.display_name(model))
        panel.axes.set(xticks=duds, ylim=(0, 1.1 * rows["raw_confidence"].max()))
    return sheet


def two_stage_recovery(refits: pd.DataFrame) -> Sheet:
    variants = refits.groupby("variant", sort=False)
    sheet = Sheet((len(variants), 4), height=2.0 * len(variants))
    for row, (variant, fits) in zip(sheet.rows(4), variants, strict=True):
        for panel, name in zip(row, PARAMETER_LABELS, strict=False):
            title = f"{PARAMETER_LABELS[name]}\n{variant.replace('_', ' ')}"
            recovered_parameter(panel, fits, name, title, log_scale=panel in row[:2])
    return sheet


def _sketch(panel: Panel, model: str, q: np.ndarray, areas: np.ndarray) -> None:
    """The posteriors of one display without noise, and the lengths that the rule adds up."""
    panel.bars(f"{model}, posterior", [0, 1, 2], q, color=style.LIGHT_GREY, width=0.6)
    spans: dict[str, list[tuple[float, float]]] = {
        "max": [(0.5, 0)],
        "difference": [(1, q[1])],
        "average_residual": [(1.5, q[1:].mean())],
        "contrast": [(1, q[1]), (2, q[2])],
    }
    arrow = {
        "arrowstyle": "<->",
        "color": style.model_colour(model),
        "lw": 1.4,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    for x, bottom in spans.get(model, []):
        panel.axes.annotate("", (x, q[0]), (x, bottom), arrowprops=arrow)
    dotted: dict[str, Any] = {"color": style.DARK_GREY, "linewidth": 0.6, "linestyle": ":"}
    panel.axes.hlines(q[0], -0.3, 2.3, **dotted)
    if model == "average_residual":
        panel.axes.hlines(q[1:].mean(), 0.7, 2.3, **dotted)
    for x, (area, marker) in enumerate(zip(areas, "oso", strict=True)):
        size = 12 * np.sqrt(area * (4 / np.pi if marker == "o" else 1))
        panel.axes.plot(x, 1.0, marker, color=style.DARK_GREY, markersize=size, mew=0)
    confidence = float(rule_named(model).confidence(q))
    panel.record(f"{model}, raw confidence", y=confidence)
    panel.axes.set_xticks([0, 1, 2], ["q₁", "q₂", "q₃"])
    panel.axes.set(ylim=(0, 1.12), yticks=[0, 0.5, 1])
    panel.describe(
        f"{FORMULAS.get(model, 'Confidence')}\n= {confidence:.2f}", title=style.display_name(model)
    )


def _fit(panel: Panel, predictions: pd.DataFrame, model: str, measure: str) -> None:
    for count in (2, 3):
        series = f"{model}, {measure}, {count} alternatives"
        fit, data = (rows_of(predictions, source, measure, count) for source in (model, "data"))
        _, low, high = with_sem(fit)
        panel.band(series, fit["x"], low, high, color=ALTERNATIVE_COLOURS[count])
        look: dict[str, Any] = look_of(count) | {"linestyle": "none", "markersize": 2.5}
        panel.means(f"{series}, data", data["x"], *with_sem(data), dodge(count - 2, 2), **look)
    difficulty_axis(panel, data["x"], "size")
    panel.axes.set_xlabel("Area 2 / area 1")
    panel.axes.tick_params(axis="x", labelsize=6)


def _summed_likelihoods(panel: Panel, fits: pd.DataFrame) -> None:
    sums = fits.groupby("model", sort=False)["log_likelihood"].sum()
    names = [f"{style.display_name(m)}\n({s:.1f})".replace("-", "−") for m, s in sums.items()]
    colours = list(sums.index.map(style.model_colour))
    panel.record("summed log-likelihood", x=sums.index.to_numpy(), y=sums)
    panel.bars("below the best", np.arange(len(sums)), sums - sums.max(), color=colours, width=0.6)
    panel.axes.set_xticks(range(len(sums)), names, size=6.5)
    panel.guide(y=0)
    panel.describe(y="Minus the best", title="Summed log-likelihood")


def _added_duds(panel: Panel, beyond: pd.DataFrame, model: str) -> None:
    rows = where(beyond, series="added", model=model)
    if rows.empty:
        panel.note(f"{style.display_name(model)} was not fitted")
        return
    for count, own in rows.groupby("alternatives"):
        look = look_of(count)
        panel.line(look["label"], own["difficulty"], own["raw_confidence"], **look)
    panel.describe(y=RAW_CONFIDENCE, title=f"{style.display_name(model)} with more duds")
    difficulty_axis(panel, rows["difficulty"], "size")
