"""Each participant's likelihood curve for a parameter, and the group's estimate from them."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator

from conflab.plots import style
from conflab.plots.lettering import wrapped
from conflab.plots.panel import Panel, where
from conflab.plots.sheet import Sheet

# Curves are drawn down to this far below their peaks, for at most so many people.
DEPTH, MOST_CURVES = 5, 200
TOO_FEW = "Too few participants were fitted\nto estimate the group's values"


def group_sheet(
    curves: pd.DataFrame,
    scales: pd.DataFrame,
    group: pd.DataFrame,
    shown: Callable[[str], str] = str,
) -> Sheet:
    """A row for each parameter. `shown` gives the text to draw for a term."""
    if group.empty:
        sheet = Sheet("a", 1)
        sheet["a"].note(TOO_FEW)
        return sheet
    keys = ["variant", "model", "parameter"]
    parts = [rows for _, rows in group.groupby(keys, sort=False)]
    effects = [rows[rows["kind"].isin(["difference", "covariate"])] for rows in parts]
    most = max(map(len, effects))
    columns, height = 2 if most else 1, max(2.1, 0.9 + 0.3 * most) * len(parts) + 0.3
    sheet = Sheet((len(parts), columns), height, style.PAGE_WIDTH if most else 4.5)
    for panels, rows, own in zip(sheet.rows(columns), parts, effects, strict=True):
        mean = where(rows, kind="mean").iloc[0]
        name = style.display_name(mean["parameter"])
        curves_panel(panels[0], where(curves, **mean[keys[:2]]), mean)
        label = where(scales, **mean[keys])["label"].iloc[0]
        panels[0].describe(name, "Log-likelihood less its peak", label)
        if most:
            names = own["term"].map(shown) + np.where(own["kind"] == "covariate", ", per SD", "")
            intervals(panels[1], [wrapped(term, 28) for term in names], own)
            panels[1].guide(x=0)
            scale = {"log": "the log of ", "root": "the root of "}.get(mean["scale"], "")
            panels[1].describe(f"Effect on {scale}{name.lower()}", title="Differences and slopes")
    sheet.legend(sheet.panels[0])
    return sheet


def curves_panel(panel: Panel, curves: pd.DataFrame, mean: pd.Series) -> None:
    """`mean` is a row of `group_parameters`. Of a surface, its highest points are drawn."""
    name, logged = mean["parameter"], mean["scale"] == "log"
    tops = curves.groupby(["participant", name])["log_likelihood"].max()
    peaks = []
    for person in tops.index.unique("participant")[:MOST_CURVES]:
        nodes, heights = tops[person].index.to_numpy(float), tops[person].to_numpy()
        nodes = np.log(nodes) if logged else nodes
        x = np.union1d(np.linspace(nodes[0], nodes[-1], 40), nodes)
        y = PchipInterpolator(nodes, heights - heights.max())(x)
        x = np.exp(x) if logged else x
        panel.line(f"participant {person}", x, y, color=style.GREY, lw=0.4, alpha=0.6)
        peaks.append(x[y > -DEPTH][[0, -1]])
    ends = mean[["in_units_from", "in_units_to"]].to_numpy(float)
    panel.record("group", x=mean["in_units"], low=ends[0], high=ends[1])
    panel.axes.plot(ends, [0.6, 0.6], color=style.BLACK, clip_on=False)
    panel.axes.plot(mean["in_units"], 0.6, "D", color=style.BLACK, clip_on=False)
    panel.key("One participant", color=style.GREY, lw=0.6)
    panel.key("The group, with its 95% credible interval", marker="D")
    if logged:
        panel.log_scale("x")
    low, high = np.quantile(peaks, [0.1, 0.9], axis=0).diagonal()
    panel.axes.set(xlim=(min(low, ends[0]), max(high, ends[1])), ylim=(-DEPTH, 1.2))
    panel.axes.set_yticks(range(-DEPTH, 1))


def intervals(panel: Panel, names: list[str], rows: pd.DataFrame) -> None:
    """Estimates with their intervals, the first at the top."""
    places = np.arange(len(rows))
    panel.record("estimates", x=rows["estimate"], y=names, low=rows["ci_low"], high=rows["ci_high"])
    panel.axes.hlines(places, rows["ci_low"], rows["ci_high"], color=style.BLACK)
    panel.axes.plot(rows["estimate"], places, "D", color=style.BLACK)
    panel.axes.set_yticks(places, names)
    panel.axes.set_ylim(len(rows) - 0.4, -0.6)
