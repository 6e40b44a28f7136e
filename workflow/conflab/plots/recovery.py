"""Parameter and model recovery, for any family of models."""

from collections.abc import Callable, Collection, Mapping
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps

from conflab.plots import style
from conflab.plots.grids import text_grid
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.shares import share_interval

ROW_INCHES = 1.85
# Up to this many models, a matrix needs no more room than one parameter does.
FEW_MODELS = 2
# From a model's name to its colour, marker and label.
Look = Callable[[str], dict[str, Any]]


def recovery_sheet(
    refits: pd.DataFrame,
    confusion: pd.DataFrame,
    parameters: Mapping[str, str],
    log_scaled: Collection[str] = (),
    look: Look = style.model_look,
) -> Sheet:
    """A panel for each of `parameters` (name: title), then each experiment's confusion matrix."""
    shown = [name for name in parameters if f"true_{name}" in refits]
    several = "experiment" in confusion and confusion["experiment"].nunique() > 1
    matrices = dict(list(confusion.groupby("experiment"))) if several else {"": confusion}
    models = confusion["model"].nunique()
    own_row = bool(shown) and (several or models > FEW_MODELS)
    cells = len(shown) + (0 if own_row else len(matrices))
    rows = ceil(cells / 4)
    columns = ceil(cells / rows)
    blocks, heights = [(rows, columns)], [rows * ROW_INCHES * (1 if columns == 4 else 1.15)]
    matrix_inches = 1 + 0.3 * models
    if own_row:
        blocks.append((1, len(matrices)))
        heights.append(matrix_inches)
    elif not shown:
        heights = [rows * max(matrix_inches, ROW_INCHES)]
    sheet = Sheet(blocks, sum(heights) + 0.3, lettered=False, height_ratios=heights)
    sheet.drop(sheet.panels[cells : rows * columns])
    sheet.letter()
    for panel, name in zip(sheet.panels, shown, strict=False):
        recovered_parameter(
            panel, refits, name, parameters[name], log_scale=name in log_scaled, look=look
        )
    for panel, (experiment, own) in zip(sheet.panels[len(shown) :], matrices.items(), strict=True):
        _confusion_matrix(
            panel, own, f"Experiment {experiment}" if several else "Model recovery", look
        )
    for panel in sheet.panels[len(shown) + 1 :]:
        panel.axes.set_ylabel("")
        panel.axes.tick_params(labelleft=False)
    sheet.legend(columns=4)
    return sheet


def recovered_parameter(
    panel: Panel,
    refits: pd.DataFrame,
    parameter: str,
    title: str,
    *,
    log_scale: bool = False,
    look: Look = style.model_look,
) -> None:
    """Estimates against true values, each under the model that generated the data."""
    own = refits[refits["model"] == refits["generating_model"]].dropna(subset=parameter)
    if own.empty:
        panel.note(f"{title}:\nnot recovered")
        return
    for model, rows in own.groupby("model", sort=False):
        own_look = look(model) | {"alpha": 0.8, "markersize": 4}
        panel.points(model, rows[f"true_{parameter}"], rows[parameter], **own_look)
    if log_scale:
        panel.log_scale("x", "y")
    else:
        panel.round_ticks("x", "y")
    panel.identity_line()
    panel.describe("True value", "Estimate", title)


def _confusion_matrix(panel: Panel, recovery: pd.DataFrame, title: str, look: Look) -> None:
    """The share of simulated data sets that each model wins, in percent, over its interval."""
    if recovery.empty:
        panel.note("No data set could\nbe fitted again")
        return
    if recovery["model"].nunique() == 1:
        panel.note(style.ONE_MODEL)
        return
    truth, best, shares = (recovery[name] for name in ("generating_model", "model", "share"))
    counts = recovery["n"].to_numpy()
    low, high = share_interval(shares, counts)  # A table from 0.2.0 has no interval.
    numbers = {"value": shares, "low": low, "high": high, "n": counts}
    panel.record("share", x=best.to_numpy(), y=truth.to_numpy(), **numbers)
    columns = [fill(look(model)["label"], 10) for model in best]
    percents = 100 * np.column_stack([shares, low, high])
    texts = ["{:.0f}\n{:.0f}–{:.0f}".format(*cell) for cell in percents]
    colours = colormaps["Greys"](0.08 + 0.8 * shares.to_numpy(float))
    text_grid(panel, [look(model)["label"] for model in truth], columns, texts, colours)
    sets = " to ".join(map(str, sorted({counts.min(), counts.max()})))
    panel.describe("Best by AIC (%, 95% CI)", "Generating model", f"{title}\n{sets} sets a row")
