"""The specification curve."""

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.significance import ALPHA

LIMITS = {
    "min_rt": "Times from {:g} s",
    "max_rt": "Times to {:g} s",
    "min_accuracy": "Accuracy from {:g}",
    "max_ceiling_share": "Ceiling share to {:g}",
}
VERDICTS = {True: ("Significant", style.BLACK), False: ("Not significant", style.GREY)}


def specification_curve(curve: pd.DataFrame) -> Sheet:
    experiments = curve.groupby("experiment", sort=False)
    count = experiments.ngroups
    sheet = Sheet((2, count), 4.6, height_ratios=[1.15, 1])
    for panel in sheet.panels[1:count]:
        panel.axes.sharey(sheet.panels[0].axes)
    limits = [(rule, limit) for rule in LIMITS for limit in sorted(curve[rule].dropna().unique())]
    for index, (experiment, own) in enumerate(experiments):
        top, bottom = sheet.panels[index], sheet.panels[count + index]
        own = own.dropna(subset=["gain", "p_gg"]).sort_values("gain", kind="stable")
        own = own.assign(rank=np.arange(1, len(own) + 1))
        _gains(top, own, f"Experiment {experiment}")
        _limits(bottom, own, limits)
        bottom.axes.sharex(top.axes)
        top.axes.tick_params(labelbottom=False, labelleft=index == 0)
        bottom.axes.tick_params(labelleft=index == 0, left=False)
    sheet.panels[0].axes.set_ylabel("Confidence gain from the dud")
    sheet.panels[count + count // 2].axes.set_xlabel("Set of exclusion limits, ranked by gain")
    sheet.legend()
    return sheet


def _gains(panel: Panel, curve: pd.DataFrame, title: str) -> None:
    panel.describe(title=title)
    panel.guide(y=0)
    interval = curve["rank"], curve["ci_low"], curve["ci_high"]
    panel.band(
        f"{title}: interval",
        *interval,
        color=style.GREY,
        alpha=0.22,
        step="mid",
        label="95% interval",
    )
    own = curve[curve["baseline"]]
    ring = {"mfc": "none", "mec": style.BLACK, "mew": 0.9, "ms": 6, "label": "Main analysis"}
    panel.points(f"{title}: main analysis", own["rank"], own["gain"], zorder=3, **ring)
    for significant, rows in curve.groupby(curve["p_gg"] < ALPHA):
        label, colour = VERDICTS[bool(significant)]
        look = {"color": colour, "marker": "o" if significant else "s", "ms": 2.2, "label": label}
        panel.points(f"{title}: {label.lower()}", rows["rank"], rows["gain"], **look)


def _limits(panel: Panel, curve: pd.DataFrame, limits: list[tuple[str, float]]) -> None:
    labels = [LIMITS[rule].format(limit) for rule, limit in limits]
    heights = [row + 0.6 * list(LIMITS).index(rule) for row, (rule, _) in enumerate(limits)]
    for (rule, limit), label, height in zip(limits, labels, heights, strict=True):
        rows = curve[curve[rule] == limit]
        panel.record(label, x=rows["rank"], y=limit)
        colours = [VERDICTS[p < ALPHA][1] for p in rows["p_gg"]]
        panel.axes.vlines(rows["rank"], height - 0.35, height + 0.35, colors=colours, linewidth=0.7)
    panel.axes.set_yticks(heights, labels)
    panel.axes.invert_yaxis()
    panel.axes.spines["left"].set_visible(False)
