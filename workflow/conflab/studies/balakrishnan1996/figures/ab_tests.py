"""The curves of the AB tests: figures 5 to 7 and 9 to 11."""

import pandas as pd

from conflab.plots.panel import Panel, where
from conflab.plots.ratings import ab_curve, describe_curve
from conflab.plots.sheet import Sheet
from conflab.significance import ALPHA
from conflab.studies.balakrishnan1996.figures.parts import (
    BLOCK_COLOURS,
    BLOCK_MARKERS,
    NO_TRIALS,
    STIMULUS_LINES,
    block_look,
    data_sets,
    origin,
    stimulus_key,
)


def ab_test(
    curves: pd.DataFrame,
    conditions: pd.DataFrame,
    dominance: pd.DataFrame,
    curve: str,
    real: list[dict[str, str]],
    tasks: list[str],
) -> Sheet:
    """As in the paper, certainty is over all blocks, and the two ratios are for each condition."""
    chosen, by_condition = data_sets(real, tasks), curve != "certainty"
    layout, height = ((1, 3), 2.7) if len(chosen) == 3 else ((len(chosen) // 2, 2), 6.6)
    sheet = Sheet(layout, height + 0.4 * by_condition)
    for panel, selection in zip(sheet.panels, chosen, strict=True):
        rows = where(curves, **selection)
        if rows.empty:
            panel.note(NO_TRIALS)
        elif by_condition and "observer" in selection:
            _conditions(panel, where(conditions, **selection), curve)
        else:
            each, means = where(rows, level="participant"), where(rows, level="group")
            p = where(dominance, test=curve, **selection)["p"].dropna()
            title = f"{origin(rows)}\n{(p <= ALPHA).sum()} of {len(p)} violate at p ≤ .05"
            ab_curve(panel, each, means, curve, title)
    if by_condition:
        _legend(sheet, conditions[conditions["task"].isin(tasks)])
    return sheet


def _conditions(panel: Panel, rows: pd.DataFrame, curve: str) -> None:
    # Where many participants' ratios are undefined, the others' rest on a trial or two.
    means = where(rows[rows["n"] >= 0.9 * rows["n"].max()], curve=curve)
    for (block, signal), own in means.groupby(["block", "signal"], sort=False):
        name = block.capitalize() + (f": {signal}" if block.startswith("mixed") else "")
        look = {"color": BLOCK_COLOURS[block], "marker": BLOCK_MARKERS[block], "markersize": 2.5}
        panel.line(name, own["rating"], own["mean"], linestyle=STIMULUS_LINES[signal], **look)
    describe_curve(panel, curve, int(rows["rating"].max()), origin(rows))


def _legend(sheet: Sheet, conditions: pd.DataFrame) -> None:
    blocks = [block for block in BLOCK_COLOURS if block in set(conditions["block"])]
    for block in blocks:
        sheet["a"].key(**block_look(block), marker=BLOCK_MARKERS[block], markersize=2.5)
    stimulus_key(sheet["a"], [name for name in STIMULUS_LINES if name in set(conditions["signal"])])
    sheet.legend(columns=4 if len(blocks) > 3 else None)
