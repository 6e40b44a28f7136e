"""Confidence and choices by target position, with the fits: figures 3 and 5 and their kin."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, where, with_sem
from conflab.plots.sheet import Sheet
from conflab.studies.lima2020.design import CENTRES
from conflab.studies.lima2020.figures.parts import CATEGORY_COLOURS, CONFIDENCE_LABEL

POSITION_LABEL = "Target x (px)"


def confidence_along_line(predictions: pd.DataFrame) -> Sheet:
    """A row for each model and a column for each configuration."""
    rows = where(predictions, measure="confidence")
    models, numbers = _models(rows), rows["configuration"].unique()
    sheet, grid = _grid(len(models), len(numbers), 1.5, sharex=True, sharey=True)
    for (row, column), panel in np.ndenumerate(grid):
        model, own = models[row], where(rows, configuration=numbers[column])
        look = {"color": style.model_colour(model), "label": style.display_name(model)}
        _data_and_fit(panel, own, model, f"configuration {numbers[column]}", style.BLACK, **look)
        _mark_centres(panel, numbers[column], 1.05)
        panel.axes.set_ylim(0.95, 4.1)
        panel.describe(
            POSITION_LABEL if row == len(models) - 1 else "",
            "" if column else f"{style.display_name(model)}\nConfidence (1 to 4)",
            "" if row else f"Configuration {numbers[column]}",
        )
    sheet.legend(title="Points: data ± SE.  Bands: fits ± SE.  Triangles: the categories' centres.")
    return sheet


def choices(first: pd.DataFrame, third: pd.DataFrame, model: str) -> Sheet:
    numbers = first["configuration"].unique()
    sheet, grid = _grid(2, len(numbers), 1.9, sharex="row", sharey=True)
    for (row, column), panel in np.ndenumerate(grid):
        table = (first, third)[row]
        for category, colour in enumerate(CATEGORY_COLOURS, 1):
            own = where(table, configuration=numbers[column], measure=f"choice{category}")
            series = f"configuration {numbers[column]}, category {category}"
            _data_and_fit(
                panel, own, model, series, colour, color=colour, label=f"Category {category}"
            )
        _mark_centres(panel, numbers[column], -0.08)
        label = "" if column else f"Experiment {table['experiment'].iloc[0]}\nShare of choices"
        panel.describe(POSITION_LABEL, label, "" if row else f"Configuration {numbers[column]}")
    sheet.legend(title=f"Points: data ± SE.  Bands: the {style.display_name(model)} model ± SE.")
    return sheet


def confidence_maps(predictions: pd.DataFrame) -> Sheet:
    """A row for each configuration, with the data beside each model."""
    rows = where(predictions, measure="confidence")
    sources, numbers = ["data", *_models(rows)], rows["configuration"].unique()
    sheet, grid = _grid(len(numbers), len(sources), 1.2, sharex=True, sharey=True)
    limits = {"vmin": rows["mean"].min(), "vmax": rows["mean"].max()}
    for (row, column), panel in np.ndenumerate(grid):
        source, number = sources[column], numbers[row]
        own = where(rows, model=source, configuration=number)
        means = own.pivot(index="y", columns="x", values="mean")
        series = f"{source}, configuration {number}"
        colours = panel.surface(series, means.columns, means.index, means, **limits)
        panel.axes.plot(
            *np.transpose(CENTRES[number]), "o", color="white", mec=style.BLACK, mew=0.6
        )
        panel.axes.set_aspect("equal")
        panel.describe(
            POSITION_LABEL if row == len(numbers) - 1 else "",
            "" if column else f"Configuration {number}\nTarget y (px)",
            "" if row else style.display_name(source),
        )
    sheet.panels[0].colour_bar(colours, CONFIDENCE_LABEL, *sheet.panels[1:], shrink=0.5)
    return sheet


def _models(predictions: pd.DataFrame) -> list[str]:
    return [model for model in predictions["model"].unique() if model != "data"]


def _grid(rows: int, columns: int, row_height: float, **shared: Any) -> tuple[Sheet, np.ndarray]:
    sheet = Sheet((rows, columns), rows * row_height + 0.6, **shared)
    return sheet, sheet.rows(columns)


def _data_and_fit(
    panel: Panel, rows: pd.DataFrame, model: str, series: str, data_colour: str, **look: str
) -> None:
    fit, data = where(rows, model=model), where(rows, model="data")
    _, low, high = with_sem(fit)
    panel.band(f"{model}, {series}", fit["x"], low, high, alpha=0.45, linewidth=0.7, **look)
    points: dict[str, Any] = {"linestyle": "none", "markersize": 2, "elinewidth": 0.6}
    panel.means(f"data, {series}", data["x"], *with_sem(data), color=data_colour, **points)


def _mark_centres(panel: Panel, number: int, height: float) -> None:
    for (x, _), colour in zip(CENTRES[number], CATEGORY_COLOURS, strict=True):
        panel.axes.plot(x, height, "^", color=colour, markersize=4)
