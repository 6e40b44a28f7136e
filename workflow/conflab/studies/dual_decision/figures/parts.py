"""Names, colours and panels that several figures use."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, NullLocator

from conflab.plots import style
from conflab.plots.panel import Panel

DOMAINS = {
    "perception": (style.BLUE, "o"),
    "knowledge": (style.VERMILION, "s"),
    "mixed": (style.GREEN, "^"),
}
MODELS = {
    "ideal": ("Ideal", style.DARK_GREY),
    "bias": ("Bias", style.INDIGO),
    "noise": ("Noise", style.ORANGE),
    "bias_noise": ("Bias and noise", style.TEAL),
    "constant_shift": ("Constant shift", style.GREY),
    "no_shift": ("No shift", style.LIGHT_GREY),
}
BIAS_LABEL = "Confidence bias m (above 1: underconfident)"
NOISE_LABEL = "Confidence noise (CV)"


def model_name(model: str) -> str:
    return MODELS[model][0]


def model_colour(model: str) -> str:
    return MODELS[model][1]


def look_of(domain: str) -> dict[str, Any]:
    colour, marker = DOMAINS[domain]
    return {"color": colour, "marker": marker, "label": domain.capitalize()}


def swarm(panel: Panel, position: float, values: pd.Series, domain: str, name: str) -> None:
    """A column of points, spread sideways in a fixed pattern so that equal values show."""
    offsets = (np.arange(len(values)) * 0.618 + 0.5) % 1 - 0.5
    panel.points(name, position + 0.45 * offsets, values, **look_of(domain), alpha=0.55, ms=3)


def group_mean(panel: Panel, position: float, test: pd.Series) -> None:
    """A row of the table of tests, as its estimate and interval."""
    mean, low, high = ([test[column]] for column in ("estimate", "ci_low", "ci_high"))
    look: dict[str, Any] = {"color": style.BLACK, "linestyle": "none", "label": "Mean and 95% CI"}
    panel.means(f"mean of {test['group']}", [position], mean, low, high, marker="D", **look)


def ratio_axis(panel: Panel, which: Literal["x", "y"]) -> None:
    """A logarithmic axis marked at powers of two, or of four if it is long. Draw first."""
    panel.log_scale(which)
    axis = panel.axes.xaxis if which == "x" else panel.axes.yaxis
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(base=2 if high / low < 128 else 4, numticks=20))
    axis.set_minor_locator(NullLocator())
