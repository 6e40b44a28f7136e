"""The trial-level fits: predictions, comparison and recovery."""

import textwrap

import numpy as np
import pandas as pd

from conflab.plots import fits as panels
from conflab.plots import style
from conflab.plots.panel import Panel, with_sem
from conflab.plots.recovery import recovery_sheet
from conflab.plots.sheet import Sheet
from conflab.studies.comay2023.design import STIMULI
from conflab.studies.comay2023.figures.parts import (
    GAIN_LABEL,
    PARAMETER_LABELS,
    difficulty_axis,
    rows_of,
)

OBSERVERS = {"trial_level": "knows its noise", "trial_level_wide": "overestimates its noise"}
LOG_SCALED = ("sensory_noise", "precision", "report_noise", "lapse")


def predictions_and_comparison(
    predictions: pd.DataFrame, comparison: pd.DataFrame, relations: pd.DataFrame, task: str
) -> Sheet:
    sheet = Sheet([(2, 3), (1, 3)], height=7.1, height_ratios=[2, 1])
    confidence = style.MEASURE_LABELS["confidence"]
    for name, measure, group, label, title in (
        ("a", "accuracy", "all", style.MEASURE_LABELS["accuracy"], "All trials"),
        ("b", "confidence", 2, confidence, "No dud"),
        ("c", "confidence", "duds", confidence, "With duds"),
        ("d", "gain", "duds", GAIN_LABEL, "The dud effect"),
        ("e", "share", 2, "Share of trials", "No dud"),
        ("f", "share", "duds", "Share of trials", "With duds"),
    ):
        _data_and_models(sheet[name], predictions, measure, group, task)
        sheet[name].axes.set(ylabel=label, title=title)
    sheet["d"].guide(y=0)
    sheet["c"].axes.sharey(sheet["b"].axes)
    sheet["f"].axes.sharey(sheet["e"].axes)
    panels.criterion_differences(sheet["g"], comparison)
    panels.model_bars(sheet["h"], comparison, "winners", "Participants\nbest fitted")
    panels.model_bars(
        sheet["i"], comparison, "protected_exceedance", "Protected exceedance\nprobability"
    )
    sheet["i"].axes.set_xlim(0, 1)
    for name in "hi":
        sheet[name].axes.tick_params(labelleft=False)
    experiment, variant = predictions[["experiment", "variant"]].iloc[0]
    observer = OBSERVERS.get(variant, variant)
    sheet.heading(f"Experiment {experiment}: the observer {observer}")
    sheet.legend(sheet["a"], columns=4, title=_relations_note(relations))
    return sheet


def recovery(refits: pd.DataFrame, confusion: pd.DataFrame, task: str) -> Sheet:
    unit = {"size": "/ area 1", "clouds": "(px)"}[task]
    titles = PARAMETER_LABELS | {"sensory_noise": f"Noise σ {unit}"}
    confusion = confusion[confusion["task"] == STIMULI[task]]
    sheet = recovery_sheet(refits, confusion, titles, LOG_SCALED)
    if len(confusion):
        matrix, pooled = sheet.panels[-1].axes, confusion["pooled"].iloc[0]
        title = f"Model recovery with {STIMULI[task]} (experiments {pooled})"
        matrix.set_title(matrix.get_title().replace("Model recovery", title))
    sheet.heading(f"Experiment {refits['experiment'].iloc[0]}")
    return sheet


def _relations_note(relations: pd.DataFrame) -> str:
    sentences = []
    for (model, relation), rows in relations.groupby(["model", "relation"], sort=False):
        others = " and ".join(rows["other"].map(style.display_name))
        tie = (
            ""
            if relation == "contains"
            else " in this design: read no winner into their difference"
        )
        sentences.append(f"{style.display_name(model)} {relation} {others}{tie}.")
    return "\n".join(textwrap.fill(sentence, 125) for sentence in sentences)


def _data_and_models(
    panel: Panel, predictions: pd.DataFrame, measure: str, group: object, task: str
) -> None:
    models = [model for model in predictions["model"].unique() if model != "data"]
    for index, model in enumerate(models):
        rows = rows_of(predictions, model, measure, group)
        x, mean = rows["x"], rows["mean"]
        # Dashes let a rule show through another that predicts the same.
        look = {
            "color": style.model_colour(model),
            "linestyle": "--" if index % 2 else "-",
            "lw": 1,
        }
        if measure == "share":
            ends = {"marker": "_", "mew": 1, "ms": 7, "color": look["color"]}
            panel.points(f"{model}, ends", [-0.08, 1.08], mean.iloc[[0, -1]], **ends)
            x, mean = x.iloc[1:-1], mean.iloc[1:-1]
        panel.line(model, x, mean, label=style.display_name(model), **look)
    data = rows_of(predictions, "data", measure, group)
    x = data["x"]
    if measure == "share":
        x = np.r_[-0.08, x.iloc[1:-1], 1.08]
        panel.axes.set_xticks(
            [-0.08, 0.2, 0.4, 0.6, 0.8, 1.08], ["= 0", "0.2", "0.4", "0.6", "0.8", "= 1"]
        )
        panel.axes.set_xlabel(style.MEASURE_LABELS["confidence"])
    else:
        difficulty_axis(panel, x, task)
    look = {"color": style.BLACK, "linestyle": "none", "markersize": 3, "zorder": 3}
    panel.means("data", x, *with_sem(data), 0, label="Data ± SE", **look)
