"""Figures of the patterns and of the fits to people."""

import re

import numpy as np
import pandas as pd

from conflab.plots import fits as fit_panels
from conflab.plots import style
from conflab.plots.panel import Panel, where
from conflab.plots.patterns import pattern_grid
from conflab.plots.recovery import recovery_sheet
from conflab.plots.sheet import Sheet
from conflab.studies.rehak.three_measures.family import FAMILY

DASHES = {"optimal": "-", "fixed_time": "--", "free_boundaries": "-."}
DECISION_TIME, CONFIDENCE_TIME = (style.MEASURE_LABELS[m] for m in ("decision_rt", "confidence_rt"))
DENSITY, MEAN_TIME = "Density (1/s)", "Mean confidence\ntime (s)"
# Each curve's axis labels and title, in the order of the panels.
CURVES = {
    "decision_rt_accurate": (DECISION_TIME, DENSITY, "Told to decide accurately"),
    "decision_rt_fast": (DECISION_TIME, DENSITY, "Told to decide fast"),
    "accuracy_by_coherence": ("Coherence", "Proportion correct", ""),
    "confidence_rt_accurate": (CONFIDENCE_TIME, DENSITY, "Told to rate accurately"),
    "confidence_rt_fast": (CONFIDENCE_TIME, DENSITY, "Told to rate fast"),
    "confidence_rt_by_decision_rt": ("Quintile of decision time", MEAN_TIME, ""),
    "rating_correct": ("Rating", "Proportion of trials", "Correct choices"),
    "rating_error": ("Rating", "Proportion of trials", "Errors"),
    "confidence_rt_by_rating": ("Rating", MEAN_TIME, ""),
}
LONGEST_SHOWN = 3.5
# The parameters of sampling, which the figure of recovery shows. Its table has the others too.
RECOVERED = "sensitivity|drift|prior|confidence_cost|sampling|upper|lower|collapse"
WORDS = {"decision_rt": "decision time", "confidence_rt": "confidence time", ":": " with "}


def patterns(table: pd.DataFrame, fitted: pd.DataFrame) -> Sheet:
    is_model = table["experiment"].str.startswith("model_")
    people = "Simulated people" if table.loc[~is_model, "simulated"].any() else "People"
    parts = {
        "Model, simulated,\nby cost of confidence": table[is_model],
        people: table[~is_model],
        "Simulated\nfrom the fits": fitted.assign(experiment=fitted["model"]),
    }
    widths = [part["experiment"].nunique() for part in parts.values()]
    sheet = Sheet("abc", 4.9, width_ratios=widths)
    for panel, (title, part) in zip(sheet.panels, parts.items(), strict=True):
        pattern_grid(panel, part, _column_name, labelled=panel.name == "a")
        panel.axes.tick_params(axis="x", labelsize=6.5)
        panel.describe(title=title)
    sheet.legend()
    return sheet


def _column_name(experiment: str) -> str:
    name = experiment.removeprefix("model_").replace("comay2023_", "Duds_")
    return (
        name.replace("herregods", "Herre-_gods")
        .replace("boundaries", "bounds")
        .replace("_", "\n")
        .capitalize()
    )


def predictions(curves: pd.DataFrame) -> Sheet:
    sheet = Sheet((3, 3), 6.0)
    for panel, (curve, labels) in zip(sheet.panels, CURVES.items(), strict=True):
        for source, rows in where(curves, curve=curve).groupby("source", sort=False):
            if labels[1] == DENSITY:
                rows = rows[rows["x"] < LONGEST_SHOWN]
            else:
                panel.axes.set_xticks(rows["x"])
            if source == "observed":
                look = {"color": style.BLACK, "label": "Observed", "markersize": 3, "zorder": 3}
                panel.points(source, rows["x"], rows["y"], **look)
            else:
                look = {
                    "color": _colour(source),
                    "label": f"{style.display_name(source)} (simulated)",
                }
                panel.line(source, rows["x"], rows["y"], linestyle=DASHES[source], **look)
        panel.describe(*labels)
    sheet.legend()
    return sheet


def model_comparison(
    fits: pd.DataFrame,
    comparison: pd.DataFrame,
    three_measures: pd.DataFrame,
    quality: pd.DataFrame,
) -> Sheet:
    sheet = Sheet([(1, 2), (1, 2)], 5.4, height_ratios=[1, 1.6])
    for panel, table, title in (
        (sheet["a"], comparison, "Choices, ratings and both times"),
        (sheet["b"], three_measures, "Without confidence times"),
    ):
        fit_panels.criterion_differences(panel, table, colour=_colour, name=_label)
        panel.axes.set_title(title)
    _failed_checks(sheet["c"], quality)
    _costs(sheet["d"], where(fits, model="optimal"))
    sheet.legend(sheet["c"])
    return sheet


def _colour(model: str) -> str:
    return FAMILY.about(model).colour or style.model_colour(model)


def _label(model: str) -> str:
    return FAMILY.about(model).label


def _failed_checks(panel: Panel, quality: pd.DataFrame) -> None:
    anything = quality.assign(check="any check (a poor fit)", failed=quality["fit"] == "poor")
    shares = 100 * pd.concat([quality, anything]).pivot_table(
        "failed", "check", "model", sort=False
    )
    names = shares.index.to_series().replace(WORDS, regex=True).map(style.display_name)
    height = 0.8 / shares.shape[1]
    for number, model in enumerate(shares):
        positions = np.arange(len(shares)) + height * (number - (shares.shape[1] - 1) / 2)
        panel.record(model, x=shares[model], y=names)
        name = style.display_name(model)
        panel.axes.barh(positions, shares[model], height, color=_colour(model), label=name)
    panel.axes.set_yticks(range(len(names)), names)
    panel.axes.set(xlim=(0, 100), ylim=(len(names) - 0.4, -0.6))
    panel.describe(x="Participants who fail the check (%)")


def _costs(panel: Panel, fits: pd.DataFrame) -> None:
    if fits.empty:
        panel.note("Needs the optimal model")
        return
    for stage, colour, marker in (("decision", style.BLACK, "o"), ("confidence", style.BLUE, "^")):
        costs = (fits[f"{stage}_cost_{level}"] for level in ("accurate", "fast"))
        panel.points(stage, *costs, color=colour, marker=marker, label=stage.capitalize())
    panel.log_scale("x", "y")
    panel.identity_line()
    panel.axes.legend(loc="lower right")
    panel.describe("Cost when told to be accurate (1/s)", "Cost when told to be fast (1/s)")


def recovery(refits: pd.DataFrame, parameters: pd.DataFrame, confusion: pd.DataFrame) -> Sheet:
    shown = parameters[parameters["parameter"].str.match(RECOVERED)].drop_duplicates("parameter")
    titles = {name: _parameter_title(name) for name in shown["parameter"]}
    return recovery_sheet(refits, confusion, titles, set(where(shown, scale="log")["parameter"]))


def _parameter_title(name: str) -> str:
    title = re.sub(" (accurate|fast)", r",\n\1", style.display_name(name))
    if re.search("cost|_rate", name):
        return f"{title} (1/s)"
    return f"{title} (s)" if "time" in name else title
