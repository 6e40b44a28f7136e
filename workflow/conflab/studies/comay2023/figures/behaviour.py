"""Response times, accuracy and confidence: figures 2 to 4, 7, 8 and 10 to 13."""

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, where, with_sem
from conflab.plots.sheet import Sheet
from conflab.stats.cells import group_means
from conflab.studies.comay2023.figures.parts import (
    ALTERNATIVE_COLOURS,
    GAIN_LABEL,
    by_difficulty,
    cells_of,
    gains,
    look_of,
)

CONFIDENCE = style.MEASURE_LABELS["confidence"]
ROW_HEIGHT = 2.6


def times_and_accuracy(cells: pd.DataFrame, task: str) -> Sheet:
    sheet = Sheet("abc", ROW_HEIGHT)
    measures = ("decision_rt", "confidence_rt", "accuracy")
    for panel, measure in zip(sheet.panels, measures, strict=True):
        by_difficulty(panel, cells_of(cells, measure), task, style.MEASURE_LABELS[measure])
    sheet.legend()
    return sheet


def confidence_with_one_dud(cells: pd.DataFrame, dud_effect: pd.DataFrame) -> Sheet:
    sheet = Sheet("abc", ROW_HEIGHT)
    by_difficulty(sheet["a"], cells_of(cells, "confidence"), "size", CONFIDENCE)
    _by_dud_size(sheet["b"], cells_of(cells, "confidence", "dud_size"))
    _gain_of_each(sheet["c"], dud_effect)
    sheet.legend(sheet["a"])
    return sheet


def gain_by_correctness(cells: pd.DataFrame, task: str) -> Sheet:
    sheet = Sheet("abc", ROW_HEIGHT, sharey=True)
    titles = {"all_trials": "All trials", "correct": "Correct trials", "incorrect": "Errors"}
    for panel, (analysis, title) in zip(sheet.panels, titles.items(), strict=True):
        label = GAIN_LABEL if panel.name == "a" else ""
        by_difficulty(panel, gains(cells_of(cells, "confidence", analysis)), task, label, title)
        panel.guide(y=0)
    return sheet


def confidence_with_more_duds(cells: pd.DataFrame, dud_effect: pd.DataFrame) -> Sheet:
    sheet = Sheet("abc", ROW_HEIGHT)
    by_difficulty(sheet["a"], cells_of(cells, "confidence"), "size", CONFIDENCE)
    hard = where(dud_effect, trials="hard")
    for alternatives, rows in group_means(hard, ["alternatives"], "gain").groupby("alternatives"):
        look = look_of(alternatives)
        sheet["b"].means(look["label"], rows["alternatives"], *with_sem(rows), **look)
    for participant, rows in hard.groupby("participant", sort=False):
        faint = {"color": style.GREY, "linewidth": 0.6, "marker": ".", "alpha": 0.7}
        sheet["c"].line(f"participant {participant}", rows["alternatives"], rows["gain"], **faint)
    for name, title in (("b", "Mean, hard trials"), ("c", "Participants, hard trials")):
        sheet[name].describe("Number of alternatives", "Confidence gain from the duds", title)
        sheet[name].axes.set_xticks(hard["alternatives"].unique())
        sheet[name].axes.margins(x=0.15)
        sheet[name].guide(y=0)
    sheet.legend(sheet["a"])
    return sheet


def confidence_with_clouds(cells: pd.DataFrame, dud_effect: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", ROW_HEIGHT, width=5.2)
    by_difficulty(sheet["a"], cells_of(cells, "confidence"), "clouds", CONFIDENCE)
    _gain_of_each(sheet["b"], dud_effect)
    sheet.legend(sheet["a"])
    return sheet


def viewing_time_swapped(size: pd.DataFrame, clouds: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", ROW_HEIGHT, width=5.8, sharey=True)
    untimed, brief = "Experiment 4: shapes, until response", "Experiment 5: clouds, for 1 s"
    by_difficulty(sheet["a"], cells_of(size, "confidence"), "size", CONFIDENCE, untimed)
    by_difficulty(sheet["b"], cells_of(clouds, "confidence"), "clouds", "", brief)
    sheet.legend()
    return sheet


def _by_dud_size(panel: Panel, cells: pd.DataFrame) -> None:
    means = group_means(cells, ["dud_size"])
    for alternatives, rows in means.groupby(np.where(means["dud_size"] > 0, 3, 2)):
        look = look_of(alternatives)
        panel.means(look["label"], rows["dud_size"], *with_sem(rows), **look)
    sizes = means["dud_size"]
    panel.axes.set_xticks(sizes, [f"{size:g}" if size else "none" for size in sizes], size=6.5)
    panel.describe("Dud size (dud's area / area 2)", CONFIDENCE)


def _gain_of_each(panel: Panel, dud_effect: pd.DataFrame) -> None:
    gain = where(dud_effect, trials="all")["gain"]
    panel.ranked_bars("participants", gain, ALTERNATIVE_COLOURS[2], ALTERNATIVE_COLOURS[3])
    title = f"{np.sum(gain > 0)} of {len(gain)} higher with a dud"
    panel.describe("Participants, in order of gain", GAIN_LABEL, title)
