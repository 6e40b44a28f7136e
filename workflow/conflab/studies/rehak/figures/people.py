"""Figures of the patterns and of the fits to people."""

import re
from math import ceil

import numpy as np
import pandas as pd

from conflab.plots import fits as fit_panels
from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.plots.patterns import pattern_grid
from conflab.plots.sheet import Sheet

COLOURS = {"optimal": style.BLUE, "fixed_time": style.VERMILION}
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
    sheet = Sheet("abc", 4.6, width_ratios=widths, lettered=False)
    for panel, (title, part) in zip(sheet.panels, parts.items(), strict=True):
        pattern_grid(panel, part, _column_name, labelled=panel.name == "a")
        panel.axes.tick_params(axis="x", labelsize=6.5)
        panel.describe(title=title)
    sheet.legend()
    return sheet


def _column_name(experiment: str) -> str:
    name = experiment.removeprefix("model_").replace("comay2023_", "Duds_")
    return name.replace("herregods", "Herre-_gods").replace("_", "\n").capitalize()


def predictions(curves: pd.DataFrame) -> Sheet:
    sheet = Sheet((3, 3), 6.0)
    for panel, (curve, labels) in zip(sheet.panels, CURVES.items(), strict=True):
        for source, rows in curves[curves["curve"] == curve].groupby("source", sort=False):
            if labels[1] == DENSITY:
                rows = rows[rows["x"] < LONGEST_SHOWN]
            else:
                panel.axes.set_xticks(rows["x"])
            if source == "observed":
                look = {"color": style.BLACK, "label": "Observed", "markersize": 3, "zorder": 3}
                panel.points(source, rows["x"], rows["y"], **look)
            else:
                look = {
                    "color": COLOURS[source],
                    "label": f"{style.display_name(source)} (simulated)",
                }
                dashes = "-" if source == "optimal" else "--"
                panel.line(source, rows["x"], rows["y"], linestyle=dashes, **look)
        panel.describe(*labels)
    sheet.legend()
    return sheet


def model_comparison(fits: pd.DataFrame, comparison: pd.DataFrame, quality: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab;cd", 5.0, height_ratios=[1, 1.4])
    fit_panels.criterion_differences(sheet["a"], comparison, colour=COLOURS.__getitem__)
    _each_person(sheet["b"], fits)
    _failed_checks(sheet["c"], quality)
    _costs(sheet["d"], fits[fits["model"] == "optimal"])
    sheet.legend(sheet["c"])
    return sheet


def _each_person(panel: Panel, fits: pd.DataFrame) -> None:
    aic = fits.pivot(index="participant", columns="model", values="aic")
    aic = aic.reindex(columns=list(COLOURS)).dropna()
    if aic.empty:
        panel.note("Needs both models")
        return
    gap = (aic["fixed_time"] - aic["optimal"]).sort_values()
    colours = np.where(gap > 0, COLOURS["optimal"], COLOURS["fixed_time"])
    panel.bars("aic", np.arange(1, len(gap) + 1), gap, color=colours)
    panel.zero_line()
    panel.axes.locator_params(axis="x", integer=True)
    panel.describe("Participant, in order", "AIC, fixed time\nminus optimal")


def _failed_checks(panel: Panel, quality: pd.DataFrame) -> None:
    anything = quality.assign(check="any check (a poor fit)", failed=quality["fit"] == "poor")
    shares = 100 * pd.concat([quality, anything]).pivot_table(
        "failed", "check", "model", sort=False
    )
    names = shares.index.to_series().replace(WORDS, regex=True).map(style.display_name)
    for number, model in enumerate(shares):
        positions = np.arange(len(shares)) + 0.4 * (number - (shares.shape[1] - 1) / 2)
        panel.record(model, x=shares[model], y=names)
        name = style.display_name(model)
        panel.axes.barh(positions, shares[model], 0.4, color=COLOURS[model], label=name)
    panel.axes.set_yticks(range(len(names)), names)
    panel.axes.set(xlim=(0, 100), ylim=(len(names) - 0.4, -0.6))
    panel.describe(x="Participants who fail the check (%)")


def _costs(panel: Panel, fits: pd.DataFrame) -> None:
    if fits.empty:
        panel.note("Needs the optimal model")
        return
    for stage, colour, marker in (("decision", style.BLACK, "o"), ("confidence", style.GREEN, "^")):
        costs = (fits[f"{stage}_cost_{level}"] for level in ("accurate", "fast"))
        panel.points(stage, *costs, color=colour, marker=marker, label=stage.capitalize())
    panel.log_scale("x", "y")
    panel.identity_line()
    _label_log_axes(panel)
    panel.axes.legend(loc="lower right")
    panel.describe("Cost when told to be accurate (1/s)", "Cost when told to be fast (1/s)")


def _label_log_axes(panel: Panel) -> None:
    """Estimates often span less than a decade, which would leave an axis without numbers."""
    low, high = panel.axes.get_xlim()
    if 0 < high < 100 * low:
        digits = 1 if high > 4 * low else 2
        ticks = [float(f"{low * (high / low) ** part:.{digits}g}") for part in (0.15, 0.5, 0.85)]
        panel.axes.set(xticks=ticks, yticks=ticks, xlim=(low, high), ylim=(low, high))
        panel.axes.minorticks_off()


def recovery(refits: pd.DataFrame, parameters: pd.DataFrame, confusion: pd.DataFrame) -> Sheet:
    of_scale = parameters["parameter"].str.fullmatch(r"width_\d+|middle_criterion|rating_noise")
    shown = parameters[~of_scale].drop_duplicates("parameter")
    rows = ceil((len(shown) + 1) / 4)
    sheet = Sheet((rows, 4), 1.8 * rows + 0.2)
    for panel, row in zip(sheet.panels, shown.itertuples(), strict=False):
        title = style.display_name(row.parameter).replace(" accurate", ",\naccurate")
        title = title.replace(" fast", ",\nfast")
        title += " (s)" if re.search("time|delay(?!_spread)", row.parameter) else ""
        fit_panels.recovered_parameter(
            panel,
            refits,
            row.parameter,
            title,
            log_scale=row.scale == "log",
            colour=COLOURS.__getitem__,
        )
        if row.scale == "log":
            _label_log_axes(panel)
    fit_panels.confusion_matrix(sheet.panels[len(shown)], confusion)
    sheet.panels[len(shown)].axes.set_xlabel("Best by AIC (%)")
    for panel in sheet.panels[len(shown) + 1 :]:
        panel.axes.set_visible(False)
    sheet.legend()
    return sheet
