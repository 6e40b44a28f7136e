"""The figures of any variant: comparison, predictions and recovery.

`models` is the table of that name, with each model's label and colour.
"""

from math import ceil
from textwrap import fill
from typing import Any

import pandas as pd

from conflab.plots import fits, style
from conflab.plots.panel import Panel, with_sem
from conflab.plots.recovery import recovery_sheet
from conflab.plots.sheet import Sheet

Looks = dict[str, dict[str, Any]]
COLUMNS, ROW_INCHES = 3, 1.9
MOST_PARAMETERS = 16
POINTS_AND_LINES = "Points are real data; lines are simulated from the models"
# In letters: a label of which four do not fit across the page, and a line of a panel's title.
LONG_LABEL, TITLE_WIDTH = 24, 19
# Lines often coincide, and a dashed one lets the one beneath it show.
DASHES = ("-", (0, (4, 1.5)), (0, (1.2, 1.2)))


def comparison(table: pd.DataFrame, models: pd.DataFrame) -> Sheet:
    sheet, looks = Sheet("ab", max(2.3, 0.8 + 0.2 * len(models))), _looks(models)
    colour, name = (lambda model: looks[model]["color"]), (lambda model: looks[model]["label"])
    fits.criterion_differences(sheet["a"], table, "aic", colour, name)
    if len(table):
        fits.model_bars(sheet["b"], table, "winners", "Participants best fitted", colour, name)
    else:
        sheet["b"].note("")
    return sheet


def predictions(summaries: pd.DataFrame, models: pd.DataFrame) -> Sheet:
    if summaries.empty:
        sheet = Sheet("a", 1)
        sheet["a"].note("No participant was fitted by every model, or nothing varies")
        return sheet
    panels = [rows for _, rows in summaries.groupby("summary")]
    rows = ceil(len(panels) / COLUMNS)
    width = style.PAGE_WIDTH if len(panels) > 1 else 1.5 * style.COLUMN_WIDTH
    sheet = Sheet((rows, ceil(len(panels) / rows)), rows * ROW_INCHES + 0.5, width, lettered=False)
    sheet.drop(sheet.panels[len(panels) :])
    sheet.letter()
    sheet.if_mixed = POINTS_AND_LINES
    for panel, own in zip(sheet.panels, panels, strict=True):
        _summary(panel, own, _looks(models))
    sheet.legend(columns=4 if models["label"].str.len().max() < LONG_LABEL else 3)
    return sheet


def recovery(
    shares: pd.DataFrame, refits: pd.DataFrame, parameters: pd.DataFrame, models: pd.DataFrame
) -> Sheet:
    main = models["main_parameters"].dropna().astype(str).str.split("; ").explode().unique()
    titles = {name: _title(name) for name in main[:MOST_PARAMETERS]}
    logged = set(parameters.loc[parameters["scale"] == "log", "parameter"])
    sheet = recovery_sheet(refits, shares, titles, logged, _looks(models).__getitem__)
    sheet.if_mixed = "Simulated data"  # Only the models' names come from the real fits.
    return sheet


def _summary(panel: Panel, rows: pd.DataFrame, looks: Looks) -> None:
    for index, (model, look) in enumerate(looks.items()):
        own, dashes = rows[rows["model"] == model], DASHES[index % len(DASHES)]
        panel.line(model, own["x"], own["mean"], **look | {"marker": "", "linestyle": dashes})
    data = rows[rows["source"] == "observed"]
    look = {"color": style.BLACK, "linestyle": "none", "label": "Data", "markersize": 3}
    panel.means("observed", data["x"], *with_sem(data), zorder=3, **look)
    x_label, y_label, title = data[["x_label", "y_label", "title"]].fillna("").iloc[0]
    panel.describe(x_label, y_label, title)
    panel.axes.locator_params(axis="x", nbins=6, integer=not (rows["x"] % 1).any())


def _title(parameter: str) -> str:
    """`sd_B` as `SD B`. Capitals stay, since they may name a stimulus."""
    text = " ".join("SD" if word == "sd" else word for word in parameter.split("_"))
    return fill(text[0].upper() + text[1:], TITLE_WIDTH)


def _looks(models: pd.DataFrame) -> Looks:
    """Each model's own colour, or the style's. If two would be alike, all take steps of a ramp."""
    own = zip(models["model"], models["colour"].fillna(""), strict=True)
    colours = [colour or style.model_colour(model) for model, colour in own]
    if len(set(colours)) < len(colours):
        colours = style.ramp(len(colours))
    return {
        model: {
            "color": colour,
            "marker": style.MARKERS[index % len(style.MARKERS)],
            "label": label,
        }
        for index, (model, label, colour) in enumerate(
            zip(models["model"], models["label"], colours, strict=True)
        )
    }
