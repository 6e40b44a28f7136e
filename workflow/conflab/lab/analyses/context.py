"""Whether ratings of one stimulus change with the strength of the other that it is mixed with."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.bipolar import bipolar_ratings, reference_of
from conflab.lab.references import BALAKRISHNAN
from conflab.stats.context import context_tests

REPLICATES = 1000


def _needs(lab: Lab) -> dict[str, bool]:
    basic = needs.two_stimuli(lab)
    basic["the key 'context', with the column of blocks"] = "context" in lab.study
    if not all(basic.values()):
        return basic
    rows = lab.trials.dropna(subset=["stimulus", "response", "confidence"])
    shown = rows.groupby(["participant", "context:block"])["stimulus"].nunique()
    both = ((shown == 2).groupby("participant").sum() > 1).any()
    need = "a participant who rated both stimuli in each of two blocks"
    return {need: both and lab.trials["confidence"].nunique() > 1}


ANALYSIS = Analysis(
    "the context test",
    needs=_needs,
    settings=reference_of,
    methods="We tested whether one stimulus's cumulative distributions of bipolar ratings from two "
    "blocks crossed, as an optimal observer's do (Balakrishnan & Ratcliff, 1996). The test's power "
    f"came from {REPLICATES:,} simulations of an optimal observer with the same sensitivities, "
    "criteria and numbers of trials.",
    references=BALAKRISHNAN,
)


@ANALYSIS.table(
    "context",
    "Whether one stimulus's rating distributions from two blocks cross, as an optimal observer's "
    "do, with the test's power.",
    show=True,
)
def context(trials: pd.DataFrame, reference: Any, seed: int) -> pd.DataFrame:
    """Without a column of strengths, each block's second stimulus counts as a different one."""
    strength = "context:strength" if "context:strength" in trials else "context:block"
    ratings = bipolar_ratings(trials.dropna(subset="context:block"), reference, strength)
    ratings = ratings.dropna(subset="stimulus").assign(block=ratings["context:block"])
    table = context_tests(ratings, replicates=REPLICATES, seed=seed)
    return table.sort_values("level", kind="stable", ignore_index=True)


@ANALYSIS.finding(reads={"table": "context"}, rank=Rank.DETAIL)
def verdicts(table: pd.DataFrame) -> Iterator[str]:
    counts = table.loc[table["level"] == "group", "verdict"].value_counts()
    text = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    yield f"The context test's verdicts on the group's comparisons of blocks: {text}."
