"""Panels for the tables of the fitting layer."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel

Lookup = Callable[[str], str]


def criterion_differences(
    panel: Panel,
    comparison: pd.DataFrame,
    criterion: str = "aic",
    colour: Lookup = style.rule_colour,
    name: Lookup = style.display_name,
) -> None:
    """Each model's summed criterion less the reference's, with its bootstrap interval."""
    rows = comparison[comparison["criterion"] == criterion]
    if rows.empty:
        panel.note("No participant was fitted")
        return
    names, colours = list(rows["model"].map(name)), list(rows["model"].map(colour))
    interval = (rows["ci_low"], rows["ci_high"])
    panel.named_bars(criterion, names, rows["difference"], interval, color=colours)
    panel.axes.axvline(0, color=style.GREY, linewidth=0.6)
    panel.axes.locator_params(axis="x", nbins=4)
    reference = name(rows["reference"].iloc[0])
    panel.describe(x=f"Summed {criterion.upper()} minus that of\n{reference} (95% CI)")


def model_bars(
    panel: Panel,
    comparison: pd.DataFrame,
    column: str,
    label: str,
    criterion: str = "aic",
    colour: Lookup = style.rule_colour,
    name: Lookup = style.display_name,
) -> None:
    """One column of a comparison, such as `winners` or `protected_exceedance`."""
    rows = comparison[comparison["criterion"] == criterion]
    names, colours = list(rows["model"].map(name)), list(rows["model"].map(colour))
    panel.named_bars(column, names, rows[column], color=colours)
    panel.describe(x=label)


def confusion_matrix(
    panel: Panel, model_recovery: pd.DataFrame, name: Lookup = style.display_name
) -> None:
    """The share of simulated data sets that each model wins, in percent."""
    rows, columns = model_recovery["generating_model"].unique(), model_recovery["model"].unique()
    shares = model_recovery.pivot(index="generating_model", columns="model", values="share")
    shares = shares.loc[rows, columns].to_numpy()
    panel.record("share", x=np.asarray(columns), y=np.asarray(rows)[:, None], value=shares)
    panel.axes.imshow(shares, cmap="Greys", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 0.55 else style.BLACK
        panel.axes.text(column, row, f"{100 * share:.0f}", ha="center", va="center", color=colour)
    tilt = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    panel.axes.set_xticks(range(len(columns)), list(map(name, columns)), **tilt)  # type: ignore[arg-type]
    panel.axes.set_yticks(range(len(rows)), list(map(name, rows)))
    panel.describe(x="Best model by AIC (% of data sets)", y="Generating model")


def recovered_parameter(
    panel: Panel,
    refits: pd.DataFrame,
    parameter: str,
    title: str,
    *,
    log_scale: bool = False,
    colour: Lookup = style.rule_colour,
    name: Lookup = style.display_name,
) -> None:
    """Estimates against true values, each under the model that generated the data."""
    own = refits[refits["model"] == refits["generating_model"]].dropna(subset=parameter)
    if own.empty:
        panel.note(f"{title}:\nnot recovered")
        return
    for model, rows in own.groupby("model", sort=False):
        look = {"color": colour(model), "label": name(model), "markersize": 3, "alpha": 0.8}
        panel.points(model, rows[f"true_{parameter}"], rows[parameter], **look)
    if log_scale:
        panel.log_scale("x", "y")
    panel.identity_line()
    panel.describe("True value", "Estimate", title)
