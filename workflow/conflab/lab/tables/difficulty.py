"""Confidence against difficulty, for correct trials and errors."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from conflab.lab.levels import level_code
from conflab.stats.evidence import Difference
from conflab.tables import quantile_bins

OUTCOMES = {1: "correct", 0: "error"}
# A task with no right answer has this one outcome.
ANY = "all"
CONTRAST = "correct minus error"


def by_participant(trials: pd.DataFrame, difficulty: Mapping[str, Any]) -> pd.DataFrame:
    """Mean confidence for each outcome and `step` of difficulty, of which 1 is the easiest."""
    values, codes, texts = trials[difficulty["column"]], difficulty["codes"], difficulty["texts"]
    if codes:
        places = {code: place for place, code in enumerate(codes)}
        step = values.map({v: places.get(level_code(v)) for v in values.dropna().unique()})
    else:
        step = quantile_bins(values, trials["participant"], len(texts))
    rows = trials[["participant", "confidence"]].assign(
        outcome=trials["correct"].map(OUTCOMES) if "correct" in trials else ANY, step=step + 1
    )
    cells = rows.dropna().astype({"step": int}).groupby(["participant", "outcome", "step"])
    table = cells["confidence"].agg(mean="mean", trials="size").reset_index()
    table.insert(3, "level", table["step"].map(dict(enumerate(texts, 1))))
    return table


def slopes(each: pd.DataFrame) -> pd.DataFrame:
    """Each participant's least-squares slope over their trials, tested across participants."""
    keys, weight = [each["participant"], each["outcome"]], each["trials"]
    total, moment = (x.groupby(keys).transform("sum") for x in (weight, weight * each["step"]))
    distance = each["step"] - moment / total
    rise, run = ((weight * distance * x).groupby(keys).sum() for x in (each["mean"], distance))
    own = (rise / run.where(run > 0)).unstack()
    if set(OUTCOMES.values()) <= set(own):
        own[CONTRAST] = own["correct"] - own["error"]
    tests = {outcome: Difference.from_zero(values) for outcome, values in own.items()}
    rows = [{"outcome": name} | test.described() | test.t_test() for name, test in tests.items()]
    columns = ["outcome", "n", "estimate", "ci_low", "ci_high", "t", "df", "p"]
    return pd.DataFrame(rows, columns=columns)
