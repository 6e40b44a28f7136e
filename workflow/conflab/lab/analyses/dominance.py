"""Whether one scale orders all of a participant's trials as the likelihood ratio would."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Rank
from conflab.lab.bipolar import bipolar_ratings, reference_of
from conflab.lab.names import EXPERIMENT
from conflab.lab.references import BALAKRISHNAN
from conflab.review.numbers import ALPHA
from conflab.stats.rating_curves import group_curves, participant_curves
from conflab.tables import leading

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

PERMUTATIONS = 2000

ANALYSIS = Analysis(
    "the dominance tests",
    needs=needs.two_stimuli,
    settings=reference_of,
    methods="Choice and confidence were joined into one bipolar rating. Each participant's "
    "ratings, over all conditions, were tested for four orderings that an observer of the "
    "likelihood ratio must satisfy (Balakrishnan & Ratcliff, 1996), with "
    f"{PERMUTATIONS:,} permutations and no correction for the number of tests.",
    references=BALAKRISHNAN,
)


@ANALYSIS.table(
    "dominance",
    "Balakrishnan and Ratcliff's four tests of each participant's ratings, over all conditions. A "
    "small p is evidence against an observer who rates the likelihood ratio on one scale in all "
    "of them.",
)
def dominance(trials: pd.DataFrame, reference: Any, seed: int) -> pd.DataFrame:
    from conflab.stats.dominance import dominance_tests  # It loads scipy.optimize.

    ratings = bipolar_ratings(trials, reference)
    table = dominance_tests(ratings, permutations=PERMUTATIONS, seed=seed)
    return leading(table.assign(experiment=EXPERIMENT), "experiment")


@ANALYSIS.table("rating_curves", "The curves behind the dominance tests, for each participant.")
def curves(trials: pd.DataFrame, reference: Any) -> pd.DataFrame:
    return participant_curves(bipolar_ratings(trials, reference))


@ANALYSIS.figure(
    "dominance",
    "The curves of three dominance tests. Each rises for an observer who rates the likelihood "
    "ratio. Grey lines are up to 200 participants, black is the mean of all with its standard "
    "error, and titles count those with p < 0.05. A is the first stimulus in sorted order, unless "
    "context.reference names the other. Conditions are pooled, so a curve may rise only because "
    "easier trials are rated higher: it is no measure of metacognition.",
    reads={"curves": "rating_curves", "tests": "dominance"},
)
def dominance_figure(curves: pd.DataFrame, tests: pd.DataFrame) -> "Sheet":
    from conflab.plots.ratings import ab_curve
    from conflab.plots.sheet import Sheet

    sheet, means = Sheet("abc", 2.4), group_curves(curves)
    for panel, curve in zip(sheet.panels, ("certainty", "hazard", "convexity"), strict=True):
        p = tests.loc[tests["test"] == curve, "p"].dropna()
        title = f"{curve.capitalize()}: {(p < ALPHA).sum()} of {len(p)} violate"
        ab_curve(panel, curves, means, curve, title)
    return sheet


@ANALYSIS.finding(reads={"table": "dominance"}, rank=Rank.DETAIL)
def violations(table: pd.DataFrame) -> Iterator[str]:
    counts = (table["p"] < ALPHA).groupby(table["test"], sort=False).sum()
    tested = table.dropna(subset="p")["participant"].nunique()
    text = ", ".join(f"{test} {count}" for test, count in counts.items())
    yield (
        f"Participants, of {tested}, whose ratings over all conditions break an ordering that "
        f"optimality requires, at p < {ALPHA} without correction: {text}."
    )
