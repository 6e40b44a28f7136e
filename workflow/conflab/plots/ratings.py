"""Panels for the curves of `stats.rating_curves`."""

from math import ceil
from typing import Any

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, where, with_sem

# Of more participants, every second, third or so is drawn.
MOST_LINES = 200
CURVE_LABELS = {
    "certainty": "P(stimulus B | rating k)",
    "hazard": "Survivor ratio U(k)",
    "convexity": "Cumulative ratio V(k)",
    "cumulative_a": "P(rating ≤ k)",
}


def _each_participant(panel: Panel, curves: pd.DataFrame) -> None:
    """One curve's rows of `participant_curves`, as faint lines. Their names are not recorded."""
    values = curves.pivot(index="rating", columns="participant", values="value")
    values = values.iloc[:, :: ceil(values.shape[1] / MOST_LINES) or 1]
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
    _each_participant(panel, where(curves, curve=curve))
    own = where(means, curve=curve)
    panel.means(curve, own["rating"], *with_sem(own), color=style.BLACK)
    describe_curve(panel, curve, int(curves["rating"].max()), title)
