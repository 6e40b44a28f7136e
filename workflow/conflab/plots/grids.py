"""Tables drawn as grids of cells."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from conflab.plots import style
from conflab.plots.panel import Panel

# The colour of each verdict's cells, and the legend's words for it.
Verdicts = Mapping[str, tuple[str, str]]


def text_grid(
    panel: Panel,
    rows: Sequence[str],
    columns: Sequence[str],
    texts: Sequence[str],
    colours: Any,
    size: float = 7,
) -> None:
    """Each cell's text on its colour. Rows and columns come in the order of their first cells."""
    (ys, row_names), (xs, column_names) = (pd.factorize(np.array(n)) for n in (rows, columns))
    fills = np.ones((len(row_names), len(column_names), 4))
    fills[ys, xs] = to_rgba_array(colours)
    for x, y, text in zip(xs, ys, texts, strict=True):
        ink = "white" if fills[y, x, :3].mean() < 0.5 else style.BLACK
        panel.axes.text(x, y, text, color=ink, size=size, in_layout=False, **style.CENTRED)
    edges = [np.arange(len(names) + 1) - 0.5 for names in (column_names, row_names)]
    panel.axes.pcolormesh(*edges, fills, edgecolors="white", linewidth=1)
    panel.axes.set_xticks(range(len(column_names)), column_names)
    panel.axes.set_yticks(range(len(row_names)), row_names)
    panel.axes.set_ylim(len(row_names) - 0.5, -0.5)
    panel.axes.tick_params(length=0)
    panel.axes.spines[:].set_visible(False)


def verdict_colours(panel: Panel, verdicts: Sequence[str], meanings: Verdicts) -> list[str]:
    """The colour of each verdict. `Sheet.legend` will explain them."""
    for colour, label in meanings.values():
        panel.swatch(label, colour)
    return [meanings[verdict][0] for verdict in verdicts]
