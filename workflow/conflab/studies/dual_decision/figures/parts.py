"""Names, colours and panels that several figures use."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator

from conflab.plots import style
from conflab.plots.panel import Panel

DOMAINS = ("perception", "knowledge", "mixed")
BIAS_LABEL = "Confidence bias m\n(above 1: underconfident)"
NOISE_LABEL = "Confidence noise (CV)"


def data_set_name(experiment: str) -> str:
    """`study1_gdp` as `Study 1: GDP`."""
    name = re.sub(r"(?<=[a-z])(?=\d)", " ", experiment.capitalize())
    return name.replace("_", ": ", 1).replace("gdp", "GDP")


def look_of(domain: str) -> dict[str, Any]:
    return style.series_look(DOMAINS.index(domain), domain.capitalize())


def swarm(panel: Panel, position: float, values: pd.Series, domain: str, name: str) -> None:
    """A column of points, spread sideways in a fixed pattern so that equal values show."""
    offsets = (np.arange(len(values)) * 0.618 + 0.5) % 1 - 0.5
    panel.points(name, position + 0.45 * offsets, values, **look_of(domain), alpha=0.65, ms=3)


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
