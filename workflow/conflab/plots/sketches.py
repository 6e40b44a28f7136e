"""Pieces for sketches of tasks."""

from typing import Any

import numpy as np
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from conflab.plots import style
from conflab.plots.panel import Panel

TARGET: dict[str, Any] = {"color": "white", "markeredgecolor": style.BLACK, "mew": 1}


def screen(
    panel: Panel, half_width: float, half_height: float, title: str, below: str = ""
) -> None:
    """A framed display, with the origin at its centre."""
    limits = {"xlim": (-half_width, half_width), "ylim": (-half_height, half_height)}
    panel.axes.set(aspect="equal", xticks=[], yticks=[], **limits)
    panel.axes.spines[:].set(visible=True, color=style.GREY)
    panel.describe(x=below, title=title)


def cloud_outline(panel: Panel, series: str, centre: ArrayLike, sd: float, colour: str) -> None:
    """The centre of a cloud of dots, on a disc of one standard deviation."""
    x, y = np.asarray(centre)
    panel.points(series, [x], [y], color=colour)
    panel.axes.add_patch(Circle((x, y), sd, color=colour, alpha=0.2, linewidth=0))
