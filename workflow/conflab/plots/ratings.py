"""Panels for the curves of `stats.rating_curves`."""

from typing import Any

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel

CURVE_LABELS = {
    "certainty": "P(stimulus B | rating k)",
    "hazard": "Survivor ratio U(k)",
    "convexity": "Cumulative ratio V(k)",
    "cumulative_a": "P(rating ≤ k)",
    "cumulative_b": "P(rating ≤ k)",
}


def mean_curve(panel: Panel, series: str, means: pd.DataFrame, **look: Any) -> None:
    """One curve's rows of `group_curves`, with standard errors."""
    mean, sem = means["mean"], means["sem"].fillna(0)
    panel.means(series, means["rating"], mean, mean - sem, mean + sem, **look)


def each_participant(panel: Panel, curves: pd.DataFrame) -> None:
    """One curve's rows of `participant_curves`, as faint lines. Their names are not recorded."""
    values = curves.pivot(index="rating", columns="participant", values="value")
    panel.record("participants", x=values.index.to_numpy(), y=values.to_numpy().T)
    look: dict[str, Any] = {"color": style.GREY, "linewidth": 0.4, "alpha": 0.4, "zorder": 1}
    panel.axes.plot(values.index.to_numpy(), values.to_numpy(), **look)


def describe_curve(panel: Panel, curve: str, ratings: int, title: str = "") -> None:
    """Axes for a curve on a scale of so many ratings."""
    panel.describe(f"Rating k (1 surest A, {ratings} surest B)", CURVE_LABELS[curve], title)
    first = 0 if curve == "hazard" else 1
    panel.axes.set_xticks(range(first, first + ratings, 1 + ratings // 13))
    if curve == "hazard":
        panel.log_scale("y")
    elif curve != "convexity":
        panel.axes.set_ylim(-0.02, 1.02)


def ab_curve(
    panel: Panel, curves: pd.DataFrame, means: pd.DataFrame, curve: str, title: str = ""
) -> None:
    """One group's `certainty`, `hazard` or `convexity` curve, over its participants' own."""
    each_participant(panel, curves[curves["curve"] == curve])
    mean_curve(panel, curve, means[means["curve"] == curve], color=style.BLACK)
    describe_curve(panel, curve, int(curves["rating"].max()), title)
