"""Figures of the model's solution. Its time has no unit."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, same_y_limits, where
from conflab.plots.sheet import Sheet

TIME = "Time (model units)"
DECISION, CONFIDENCE = style.BLACK, style.BLUE


def boundaries(
    curves: pd.DataFrame, paths: pd.DataFrame, regimes: pd.DataFrame, costs: list[float]
) -> Sheet:
    sheet = Sheet((2, len(costs)), 5.0)
    last = _last_time(regimes[regimes["confidence_cost"].isin(costs)], curves)
    for cost, top, bottom in zip(costs, sheet.panels, sheet.panels[len(costs) :], strict=False):
        own, trials, regime = (
            where(table, confidence_cost=cost) for table in (curves, paths, regimes)
        )
        _evidence(top, own[own["t"] <= last], trials, regime.iloc[0])
        _standardised(bottom, own[own["t"] <= last], regime.iloc[0])
    for row in sheet.rows(len(costs)):
        same_y_limits(row)
    sheet.legend(columns=4)
    return sheet


def three_intervals(
    curves: pd.DataFrame, paths: pd.DataFrame, regimes: pd.DataFrame, cost: float
) -> Sheet:
    sheet = Sheet("ab", 3.1)
    own, trials, regime = (where(table, confidence_cost=cost) for table in (curves, paths, regimes))
    own = own[own["t"] <= _last_time(regime, curves)]
    _evidence(sheet["a"], own, trials, regime.iloc[0])
    early = own[
        own["t"] <= np.nan_to_num(1.3 * regime["two_stage_to"].iloc[0]) + own["t"].max() / 20
    ]
    gap = early["confidence_boundary"] - early["decision_boundary"]
    sheet["b"].line("gap", early["t"], gap, color=CONFIDENCE)
    sheet["b"].guide(y=0)
    _shade(sheet["b"], early, regime.iloc[0])
    sheet["b"].describe(TIME, "Confidence boundary minus decision\nboundary (posterior SDs)")
    sheet.legend(columns=3)
    return sheet


def _last_time(regimes: pd.DataFrame, curves: pd.DataFrame) -> float:
    typical = max(1.15 * regimes["deadline"].max(), 3.5 * regimes["decision_time"].max())
    return typical or curves["t"].max()


def _shade(panel: Panel, curves: pd.DataFrame, regime: pd.Series) -> None:
    if regime["regime"] != "one_stage":
        ends = regime["two_stage_from"], regime["two_stage_to"]
        panel.record("two_stage", x=ends)
        label = "Decisions with a second stage"
        panel.axes.axvspan(*ends, color=style.PALE_BLUE, alpha=0.6, linewidth=0, label=label)
    panel.axes.set_xlim(0, curves["t"].max())


def _evidence(panel: Panel, curves: pd.DataFrame, paths: pd.DataFrame, regime: pd.Series) -> None:
    for stage, colour in (("decision", DECISION), ("confidence", CONFIDENCE)):
        rows = curves[curves[f"{stage}_boundary"].shift(fill_value=1) > 0]
        for side, sign in (("upper", 1), ("lower", -1)):
            z = rows["evidence_centre"] + sign * rows["evidence_scale"] * rows[f"{stage}_boundary"]
            look = {"color": colour, "label": f"{stage.capitalize()} boundary"}
            panel.line(f"{stage}_{side}", rows["t"], z, **look)
    for number, path in paths.groupby("path"):
        decided = (path["stage"] == "decision").sum()
        for rows, name, colour in (
            (path[:decided], "Before the decision", style.GREY),
            (path[decided - 1 :], "After the decision", style.VERMILION),
        ):
            series = f"path {number}: {name.lower()}"
            panel.line(series, rows["t"], rows["evidence"], color=colour, lw=0.6, label=name)
        end = path.iloc[decided - 1]
        panel.points(f"decision {number}", end["t"], end["evidence"], color=DECISION)
    _shade(panel, curves, regime)
    panel.describe(TIME, "Evidence Z", f"Cost of confidence {regime['confidence_cost']:g}")


def _standardised(panel: Panel, curves: pd.DataFrame, regime: pd.Series) -> None:
    looks: dict[str, dict[str, Any]] = {
        "decision": {"color": DECISION},
        "confidence": {"color": CONFIDENCE},
        "inner": {"color": CONFIDENCE, "linestyle": ":", "label": "Inner region (Lemma 4)"},
    }
    for name, look in looks.items():
        panel.line(name, curves["t"], curves[f"{name}_boundary"], **look)
    deadline: dict[str, Any] = {"color": style.GREY, "linestyle": "--", "linewidth": 0.8}
    panel.record("deadline", x=regime["deadline"])
    panel.axes.axvline(regime["deadline"], label="Deadline (Lemma 1)", **deadline)
    _shade(panel, curves, regime)
    panel.axes.set_ylim(bottom=0)
    panel.describe(TIME, "Boundary (posterior mean / SD)")


def regime_map(grid: pd.DataFrame, decision_cost: float, costs: dict[str, Any]) -> Sheet:
    sheet = Sheet("ab", 3.3)
    share = grid.pivot(index="confidence_cost", columns="decision_cost", values="p_two_stage")
    limits = grid.groupby("decision_cost")[["three_intervals_from", "three_intervals_to"]].first()
    bottom, top = share.index[[0, -1]]
    low, high = limits.clip(bottom, top).to_numpy().T
    for name, edges, colour in (
        ("No second stage", (high, np.full(len(high), top)), style.LIGHT_GREY),
        ("Second stage after middling decision times only", (low, high), style.MID_BLUE),
        (
            "Second stage after all but slow decisions",
            (np.full(len(low), bottom), low),
            style.PALE_BLUE,
        ),
    ):
        sheet["a"].band(name, limits.index, *edges, color=colour, alpha=1, label=name)
    colours = sheet["b"].surface("p_two_stage", share.columns, share.index, share, vmin=0, vmax=1)
    sheet["b"].colour_bar(colours, "Probability of a second stage")
    marks = {
        "Printed costs": costs["printed"],
        "Three-interval example": [costs["three_intervals"]],
    }
    for panel in sheet.panels:
        for (name, values), marker in zip(marks.items(), "o^", strict=True):
            look = {"color": style.BLACK, "mec": "white", "mew": 0.5, "marker": marker, "ms": 4.5}
            panel.points(name, [decision_cost] * len(values), values, label=name, **look)
        panel.log_scale("x", "y")
        panel.axes.set(xlim=share.columns[[0, -1]], ylim=(bottom, top))
        panel.describe(
            "Cost of deciding (per unit of time)", "Cost of confidence (per unit of time)"
        )
    sheet.legend(columns=2)
    return sheet


def time_distributions(cells: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab;cd", 4.8)
    costs = cells.groupby("confidence_cost")
    for (cost, own), colour in zip(costs, style.ramp(len(costs)), strict=True):
        name = f"Cost of confidence {cost:g}"
        look = {"color": colour, "label": name}
        longer = 1 - own.groupby("confidence_to")["probability"].sum().cumsum()
        longer = longer[longer > 1e-4]
        sheet["b"].line(name, longer.index, longer, **look)
        means = _by_decision_time(own)
        sheet["c"].line(name, means["decision_time"], means["confidence_time"], **look)
        lower = own.groupby(np.ceil(50 * own["confidence"]) / 50)["probability"].sum().cumsum()
        sheet["d"].line(name, lower.index, lower, **look)
    _decision_densities(sheet["a"], means)
    sheet["b"].describe("Confidence time (model units)", "Probability of a longer time")
    sheet["c"].describe("Decision time (model units)", "Mean confidence time\n(model units)")
    sheet["d"].describe("Confidence (probability correct)", "Cumulative probability")
    sheet.legend(sheet["b"])
    return sheet


def _by_decision_time(cells: pd.DataFrame) -> pd.DataFrame:
    """Means in each interval of decision time, without the fastest and slowest 0.01%."""
    columns = ["decision_time", "confidence_time", "confidence"]
    weighted = cells[columns].mul(cells["probability"], axis="index").join(cells["probability"])
    sums = weighted.groupby([cells["decision_from"], cells["decision_to"]]).sum()
    sums[columns] = sums[columns].div(sums["probability"], axis="index")
    by_end = sums["probability"].cumsum()
    return sums[(by_end > 1e-4) & (by_end - sums["probability"] < 1 - 1e-4)].reset_index()


def _decision_densities(panel: Panel, means: pd.DataFrame) -> None:
    widths = means["decision_to"] - means["decision_from"]
    if not widths.any():
        panel.note("Every decision is immediate")
        return
    correct = means["confidence"]
    for name, share, dashes in (("Correct", correct, "-"), ("Errors", 1 - correct, "--")):
        mass = means["probability"] * share
        look = {"color": DECISION, "linestyle": dashes, "label": name}
        panel.line(name, means["decision_time"], mass / mass.sum() / widths, **look)
    panel.axes.legend()
    panel.describe("Decision time (model units)", "Density")
