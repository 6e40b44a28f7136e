"""What the paper printed, judged by the models, other people's data and the simulations."""

from functools import partial
from typing import Any

import pandas as pd
from scipy.special import bdtrc

from conflab.review.claims import Judge, Verdict, claims_table, on_simulated
from conflab.stats.evidence import ALPHA
from conflab.studies.balakrishnan1996.tables.findings import main_chances
from conflab.tables import matching


def claims(
    printed: pd.DataFrame, table01: pd.DataFrame, dominance: pd.DataFrame, power: pd.DataFrame
) -> pd.DataFrame:
    judges: dict[str, Judge] = {
        "prediction": partial(_prediction, table01),
        "ab": partial(_ab_test, dominance),
        "context": partial(_no_crossover, power),
        "unverifiable": lambda row: Verdict(None),
    }
    on_stand_ins = (printed["kind"] == "ab") & on_simulated(printed, dominance)
    return claims_table(printed, judges, on_stand_ins | (printed["kind"] == "context"))


def _prediction(table01: pd.DataFrame, row: Any) -> Verdict:
    found = matching(table01, observer=row.observer, test=row.test).iloc[0]
    holds_in, models = found["holds_in"], found["models"]
    note = f"{found['prediction']}: holds in {holds_in} of {models} strength models."
    return Verdict(found["prediction"] == row.printed, holds_in / models, note)


def _ab_test(dominance: pd.DataFrame, row: Any) -> Verdict:
    """It holds unless more participants reject it than false alarms would explain."""
    ps = matching(dominance, experiment=row.experiment, task=row.task, test=row.test)["p"].dropna()
    if ps.empty:
        note = f"No participant of {row.experiment} has trials of A and B in task {row.task}."
        return Verdict(None, note=note)
    rejected = int((ps <= ALPHA).sum())
    p = bdtrc(rejected - 1, len(ps), ALPHA)
    source = "a simulated stand-in for" if row.simulated else "other people's data,"
    note = (
        f"Judged on {source} {row.experiment} (task: {row.task}), not the paper's. {rejected} of "
        f"{len(ps)} participants violate it at p ≤ {ALPHA}; p is the binomial chance of as many."
    )
    return Verdict(p > ALPHA, rejected, note, {"p": p})


def _no_crossover(power: pd.DataFrame, row: Any) -> Verdict:
    chosen, spread = main_chances(matching(power, experiment=row.experiment, task=row.task))
    note = (
        f"The value is the chance that optimal observers give a significant crossover of A's "
        f"distributions in pure weak and pure strong blocks, with criteria spanning "
        f"±{chosen['criteria_span']:g} in ln L. Across settings it is {spread}."
    )
    return Verdict(None, chosen["significant"], note)
