"""The trial-level fits: predictions, comparison and recovery."""

import textwrap

import numpy as np
import pandas as pd

from conflab.plots import fits as panels
from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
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
    sheet = Sheet("abc;def;ghi", height=7.2)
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
    sheet["d"].zero_line()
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
    sheet["b"].axes.set_title(f"Experiment {experiment}: the observer {observer}\n\nNo dud")
    sheet.legend(sheet["a"], columns=4, title=textwrap.fill(relations_note(relations), 125) + "\n")
    return sheet


def recovery(refits: pd.DataFrame, confusion: pd.DataFrame, task: str) -> Sheet:
    names = [name for name in PARAMETER_LABELS if name in refits]
    sheet = Sheet("abcd;efhh;g.hh" if len(names) > 6 else "abcd;efgg;..gg", height=6.0)
    lettered = sorted(sheet.panels, key=lambda panel: panel.name)
    for panel, name in zip(lettered, names, strict=False):
        unit = {"size": " (area 1)", "clouds": " (px)"}[task] if name == "sensory_noise" else ""
        title = PARAMETER_LABELS[name] + unit
        panels.recovered_parameter(panel, refits, name, title, log_scale=name in LOG_SCALED)
    panels.confusion_matrix(lettered[-1], confusion)
    experiment, count = confusion["experiment"].iloc[0], confusion["n"].min()
    lettered[-1].axes.set_title(f"Experiment {experiment}, {count} data sets a row")
    sheet.legend(sheet["a"], columns=4)
    return sheet


def relations_note(relations: pd.DataFrame) -> str:
    sentences = []
    for (model, relation), rows in relations.groupby(["model", "relation"], sort=False):
        others = " and ".join(rows["other"].map(style.display_name))
        tie = (
            ""
            if relation == "contains"
            else " in this design: read no winner into their difference"
        )
        sentences.append(f"{style.display_name(model)} {relation} {others}{tie}.")
    return " ".join(sentences)


def _data_and_models(
    panel: Panel, predictions: pd.DataFrame, measure: str, group: object, task: str
) -> None:
    models = [model for model in predictions["model"].unique() if model != "data"]
    for index, model in enumerate(models):
        x, mean, _ = rows_of(predictions, model, measure, group)
        # Dashes let a rule show through another that predicts the same.
        look = {"color": style.rule_colour(model), "linestyle": "--" if index % 2 else "-", "lw": 1}
        if measure == "share":
            panel.points(
                f"{model}, ends",
                [-0.08, 1.08],
                mean.iloc[[0, -1]],
                marker="_",
                mew=1,
                ms=7,
                color=look["color"],
            )
            x, mean = x.iloc[1:-1], mean.iloc[1:-1]
        panel.line(model, x, mean, label=style.display_name(model), **look)
    x, mean, sem = rows_of(predictions, "data", measure, group)
    if measure == "share":
        x = np.r_[-0.08, x.iloc[1:-1], 1.08]
        panel.axes.set_xticks(
            [-0.08, 0.2, 0.4, 0.6, 0.8, 1.08], ["= 0", "0.2", "0.4", "0.6", "0.8", "= 1"]
        )
        panel.axes.set_xlabel(style.MEASURE_LABELS["confidence"])
    else:
        difficulty_axis(panel, x, task)
    look = {"color": style.BLACK, "linestyle": "none", "markersize": 3, "zorder": 3}
    panel.means("data", x, mean, mean - sem, mean + sem, 0, label="Data ± SE", **look)
