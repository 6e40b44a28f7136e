"""Panels that compare fitted models."""

from collections.abc import Callable

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, where

Lookup = Callable[[str], str]


def criterion_differences(
    panel: Panel,
    comparison: pd.DataFrame,
    criterion: str = "aic",
    colour: Lookup = style.model_colour,
    name: Lookup = style.display_name,
) -> None:
    """Each model's summed criterion less the reference's, with its 95% interval."""
    rows = where(comparison, criterion=criterion)
    if rows.empty:
        panel.note("No participant was fitted")
        return
    if len(rows) == 1:
        panel.note(style.ONE_MODEL)
        return
    names, colours = list(rows["model"].map(name)), list(rows["model"].map(colour))
    interval = (rows["ci_low"], rows["ci_high"])
    panel.named_bars(criterion, names, rows["difference"], interval, color=colours)
    panel.guide(x=0)
    panel.axes.locator_params(axis="x", nbins=4, min_n_ticks=3)
    reference = name(rows["reference"].iloc[0])
    panel.describe(x=f"Summed {criterion.upper()} minus that of\n{reference} (95% CI)")


def model_bars(
    panel: Panel,
    comparison: pd.DataFrame,
    column: str,
    label: str,
    colour: Lookup = style.model_colour,
    name: Lookup = style.display_name,
) -> None:
    """One column of the comparison by AIC, such as `winners` or `protected_exceedance`."""
    rows = where(comparison, criterion="aic")
    if len(rows) == 1:
        panel.note(style.ONE_MODEL)
        return
    names, colours = rows["model"].map(name), rows["model"].map(colour)
    panel.named_bars(column, list(names), rows[column], color=list(colours))
    panel.axes.locator_params(axis="x", integer=column == "winners", nbins=5)
    panel.describe(x=label)
