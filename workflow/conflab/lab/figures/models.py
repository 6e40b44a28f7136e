"""Model comparison and recovery."""

from collections.abc import Iterable
from itertools import cycle
from math import ceil

import pandas as pd

from conflab.plots import fits, style
from conflab.plots.sheet import Sheet

# The parameters whose recovery is drawn, and whether on logarithmic axes.
PARAMETERS = {
    "sensory_noise": True,
    "precision": True,
    "confidence_bias": True,
    "confidence_variance": False,
    "slope": False,
    "report_noise": False,
}


def comparison(table: pd.DataFrame) -> Sheet:
    sheet, colour = Sheet("ab", 2.3), _colours(table["model"])
    fits.criterion_differences(sheet["a"], table, colour=colour)
    if len(table):
        fits.model_bars(sheet["b"], table, "winners", "Participants best fitted", colour=colour)
        sheet["b"].axes.locator_params(axis="x", integer=True)
    else:
        sheet["b"].note("")
    return sheet


def recovery(shares: pd.DataFrame, refits: pd.DataFrame) -> Sheet:
    names = [name for name in PARAMETERS if f"true_{name}" in refits]
    columns = 3 if len(names) != 3 else 2
    rows = ceil((1 + len(names)) / columns)
    sheet = Sheet((rows, columns), 2.5 * rows + 0.3, lettered=False)
    first, *others = sheet.panels
    if shares.empty:
        first.note("No data set could be fitted again")
    else:
        fits.confusion_matrix(first, shares)
    colour = _colours(refits["model"])
    for panel, name in zip(others, names, strict=False):
        title, log_scale = style.display_name(name), PARAMETERS[name]
        fits.recovered_parameter(panel, refits, name, title, log_scale=log_scale, colour=colour)
    for panel in sheet.panels[: 1 + len(names)]:
        panel.letter(panel.name)
    for panel in others[len(names) :]:
        panel.note("")
    if names:
        sheet.legend(columns=4)
    return sheet


def _colours(models: Iterable[str]) -> fits.Lookup:
    own = dict(zip(dict.fromkeys(models), cycle(style.SERIES_COLOURS), strict=False))
    return (own | style.RULE_COLOURS).__getitem__
