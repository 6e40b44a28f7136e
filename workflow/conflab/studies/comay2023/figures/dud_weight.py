"""The group's weight on the duds, and its recovery."""

from typing import Any

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import dodge, where
from conflab.plots.sheet import Sheet
from conflab.studies.comay2023.design import STIMULI, WEIGHTED

OBSERVERS = {
    "trial_level": ("Noise known", style.BLACK),
    "trial_level_wide": ("Noise overestimated", "white"),
}
RULES = {0: "max", 1: "average_residual"}
LABEL = "The group's weight on the duds"
NOT_FITTED = "The weight on the duds was not estimated"


def dud_weight(
    tasks: pd.DataFrame, experiments: dict[str, Any], group: pd.DataFrame | None = None
) -> Sheet:
    sheet = Sheet("a", 3.1, 5.6)
    panel = sheet["a"]
    if group is None or tasks.empty:
        panel.note(NOT_FITTED)
        return sheet
    means = where(group, model=WEIGHTED["model"], parameter="dud_weight", kind="mean")
    names: list[str] = []
    places = {}
    for task, stimuli in STIMULI.items():
        for name in means["experiment"].unique():
            if experiments[name]["design"]["task"] == task:
                places[name] = len(names)
                names.append(f"Exp. {name}\n{stimuli}")
        if len(pooled := where(tasks, term=f"task: {stimuli}")):
            look: dict[str, Any] = {"color": style.BLACK, "marker": "D", "ms": 5.5, "ls": "none"}
            panel.means(f"all {stimuli}", [len(names)], *_interval(pooled), **look)
            names.append(f"All\n{stimuli}")
    for index, (variant, (label, fill)) in enumerate(OBSERVERS.items()):
        if len(rows := where(means, variant=variant)):
            look = {"color": style.BLACK, "mfc": fill, "ms": 4, "ls": "none", "label": label}
            panel.means(label, rows["experiment"].map(places), *_interval(rows), 7 * index, **look)
    for weight, rule in RULES.items():
        colour, label = style.model_colour(rule), style.display_name(rule)
        panel.axes.axhline(weight, color=colour, zorder=1, label=label)
    panel.axes.set_xticks(range(len(names)), names)
    panel.describe(y=LABEL)
    sheet.legend()
    return sheet


def recovery(recovery: pd.DataFrame | None = None) -> Sheet:
    sheet = Sheet("a", 2.9, 4.5)
    panel = sheet["a"]
    if recovery is None or recovery.empty:
        panel.note(NOT_FITTED)
        return sheet
    names, weights = list(recovery["experiment"].unique()), sorted(set(recovery["true_weight"]))
    # Replicates stand side by side.
    offsets = 0.6 * ((recovery["replicate"] - 0.5) / recovery["replicate"].max() - 0.5)
    recovery = recovery.assign(place=recovery["experiment"].map(names.index) + offsets)
    for index, (weight, colour) in enumerate(zip(weights, style.ramp(len(weights)), strict=True)):
        rows, shift = where(recovery, true_weight=weight), 2 * dodge(index, len(weights))
        look: dict[str, Any] = {"color": colour, "marker": style.MARKERS[index % 7], "ls": "none"}
        panel.means(
            f"{weight:g}", rows["place"], *_interval(rows), shift, label=f"{weight:g}", **look
        )
        panel.axes.axhline(weight, color=colour, linewidth=0.6, zorder=1)
    panel.axes.set_xticks(range(len(names)), names)
    panel.describe("Experiment", LABEL)
    sheet.legend(title="True weight")
    return sheet


def _interval(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series, pd.Series]:
    return rows["estimate"], rows["ci_low"], rows["ci_high"]
