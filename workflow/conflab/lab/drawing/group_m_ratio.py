"""The hierarchical M-ratio: each person's estimate, and below it the group's terms."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.lab.drawing.labels import LINE_INCHES, Names, lines_in
from conflab.plots import style
from conflab.plots.lettering import wrapped
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet

MOST_PEOPLE, MOST_TERMS, LETTERS = 100, 16, 36
PEOPLE_INCHES, MARGIN_INCHES, WIDTH = 2.3, 0.6, 6.4
# A person's own fit beyond these would squash everyone else.
SHOWN = (-1.0, 3.0)
NUMBERS = ["estimate", "ci_low", "ci_high"]


def m_ratio_sheet(
    terms: pd.DataFrame, linear: bool, people: pd.DataFrame, stand_ins: Mapping[str, str]
) -> Sheet:
    """`people` also has each one's separate fit, as `alone`."""
    names = Names(stand_ins)
    if terms["estimate"].isna().all():
        sheet = Sheet("a", 1.2, WIDTH)
        sheet["a"].note("Too few errors or ratings for an M-ratio")
        return sheet
    terms = terms.assign(label=[_label(text, names, stand_ins) for text in terms["term"]])
    terms.loc[terms["kind"] == "mean", "label"] = "All trials"
    is_mean = terms["kind"].isin(["mean", "level"])
    if not linear:
        terms.loc[is_mean, NUMBERS] = np.exp(terms.loc[is_mean, NUMBERS])
    effects = terms[terms["kind"].isin(["difference", "interaction", "covariate"])]
    change = f"Difference in {'log ' * (not linear)}M-ratio"
    change += ", or slope per SD" * bool((effects["kind"] == "covariate").any())
    forests = [
        (terms[is_mean][: MOST_TERMS * int(is_mean.sum() > 1)], "M-ratio of the group", 1),
        (effects[:MOST_TERMS], change, 0),
        (terms[terms["kind"] == "correlation"][:MOST_TERMS], "Correlation across people", 0),
    ]
    forests = [forest for forest in forests if len(forest[0])]
    heights = [len(rows) * (0.05 + LINE_INCHES * lines_in(*rows["label"])) for rows, *_ in forests]
    heights = [PEOPLE_INCHES, *(height + MARGIN_INCHES for height in heights)]
    inner = [height - MARGIN_INCHES + 0.1 for height in heights]
    sheet = Sheet((len(heights), 1), sum(heights), WIDTH, height_ratios=inner)
    _people(sheet["a"], people, terms[terms["kind"] == "mean"].iloc[0], linear)
    for panel, (rows, label, guide) in zip(sheet.panels[1:], forests, strict=True):
        _forest(panel, rows, label, guide)
    names.record(sheet)
    return sheet


def _label(term: str, names: Names, stand_ins: Mapping[str, str]) -> str:
    for name in sorted(stand_ins, key=len, reverse=True):
        term = term.replace(name, names(name))
    parts = term.replace(": correlation of ", ": ").split(" × ")
    return " ×\n".join(wrapped(part, LETTERS) for part in parts)


def _people(panel: Panel, people: pd.DataFrame, mean: pd.Series, linear: bool) -> None:
    """Shrunken estimates are always above zero, so they would mislead beside a linear mean."""
    people = people.dropna(subset="m_ratio").sort_values("alone" if linear else "m_ratio")
    count = len(people)
    ranks = np.unique(np.linspace(0, count - 1, MOST_PEOPLE).round().astype(int))
    people, ranks, ends = people.iloc[ranks], ranks + 1, [0.5 - count / 100, 0.5 + count * 1.01]
    low, middle, high = ([mean[column]] * 2 for column in ("ci_low", "estimate", "ci_high"))
    panel.band("group interval", ends, low, high, color=style.BLUE, alpha=0.2)
    panel.line("group", ends, middle, color=style.BLUE, label="Group")
    if not linear:
        values = (people[column] for column in ("m_ratio", "ci_low", "ci_high"))
        panel.means("shrunken", ranks, *values, ls="none", ms=2.5, color="k", label="Shrunken")
    alone = people["alone"].to_numpy(float)
    panel.record("alone", x=ranks, y=alone)
    for marker, chosen, label in (
        ("x", (alone >= SHOWN[0]) & (alone <= SHOWN[1]), "Fitted alone"),
        ("v", alone < SHOWN[0], None),
        ("^", alone > SHOWN[1], None),
    ):
        shown = ranks[chosen], alone[chosen].clip(*SHOWN)
        panel.axes.plot(*shown, marker, color=style.GREY, mew=0.8, label=label)
    panel.guide(y=0 if linear else 1)
    panel.describe(f"Participants in order (n = {count:,})", "M-ratio (meta-d′ / d′)")
    panel.axes.set_xlim(*ends)
    panel.axes.locator_params(axis="x", integer=True)
    panel.axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0)


def _forest(panel: Panel, rows: pd.DataFrame, label: str, guide: float) -> None:
    places, (middle, low, high) = np.arange(len(rows)), rows[NUMBERS].to_numpy().T
    panel.record(label, x=middle, y=rows["term"], low=low, high=high)
    panel.axes.hlines(places, low, high, color=style.BLACK, linewidth=0.8)
    panel.axes.plot(middle, places, "o", color=style.BLACK)
    panel.axes.set_yticks(places, rows["label"])
    panel.axes.set_ylim(len(rows) - 0.4, -0.6)
    panel.guide(x=guide)
    panel.describe(x=label)
    if (rows["kind"] == "correlation").all():
        panel.axes.set_xlim(-1, 1)
