"""What the paper printed, judged by the models, other people's data and the simulations."""

from typing import Any

import pandas as pd
from scipy.special import bdtrc

from conflab.review.claims import Claim, claims_table
from conflab.stats.ratings import A

ALPHA = 0.05


def claims(
    printed: pd.DataFrame, table01: pd.DataFrame, dominance: pd.DataFrame, power: pd.DataFrame
) -> pd.DataFrame:
    judges = {
        "prediction": lambda row: _prediction(row, table01),
        "ab": lambda row: _ab_test(row, dominance),
        "context": lambda row: _no_crossover(row, power),
        "unverifiable": lambda row: Claim(row.id, row.printed, None, note=row.note),
    }
    return claims_table(judges[row.kind](row) for row in printed.itertuples())


def main_comparison(power: pd.DataFrame) -> pd.DataFrame:
    """The optimal observer's A in pure weak against pure strong blocks."""
    main = ["likelihood_ratio", A, "pure weak", "pure strong"]
    return power[(power[["observer", "stimulus", "weaker", "stronger"]] == main).all(axis=1)]


def _prediction(row: Any, table01: pd.DataFrame) -> Claim:
    found = table01.set_index(["observer", "test"]).loc[row.observer, row.test]
    holds_in, models = found["holds_in"], found["models"]
    note = f"{found['prediction']}: holds in {holds_in} of {models} strength models. {row.note}"
    agrees = found["prediction"] == row.printed
    return Claim(row.id, row.printed, agrees, holds_in / models, note=note.strip())


def _ab_test(row: Any, dominance: pd.DataFrame) -> Claim:
    """It holds unless more participants reject it than false alarms would explain."""
    tests = _matching(dominance, row)
    tests = tests[tests["test"] == row.test].dropna(subset="p")
    if tests.empty:
        note = f"No participant of {row.experiment} has trials of A and B in task {row.task}."
        return Claim(row.id, row.printed, None, note=note)
    rejected, simulated = int((tests["p"] <= ALPHA).sum()), bool(tests["simulated"].any())
    p = bdtrc(rejected - 1, len(tests), ALPHA)
    source = "a simulated stand-in for" if simulated else "other people's data,"
    note = (
        f"Judged on {source} {row.experiment} (task: {row.task}), not the paper's. {rejected} of "
        f"{len(tests)} participants violate it at p ≤ {ALPHA}; p is the binomial chance of as many."
    )
    return Claim(
        row.id, row.printed, bool(p > ALPHA), rejected, p=p, note=note, simulated=simulated
    )


def _no_crossover(row: Any, power: pd.DataFrame) -> Claim:
    rows = _matching(main_comparison(power), row)
    chosen, chances = rows[rows["as_simulated"]].iloc[0], rows["significant"]
    note = (
        f"The value is the chance that optimal observers give a significant crossover of A's "
        f"distributions in pure weak and pure strong blocks, with criteria spanning "
        f"±{chosen['criteria_span']:g} in ln L. Across settings it is {chances.min():.0%} to "
        f"{chances.max():.0%}."
    )
    return Claim(row.id, row.printed, None, chosen["significant"], note=note, simulated=True)


def _matching(table: pd.DataFrame, row: Any) -> pd.DataFrame:
    return table[(table["experiment"] == row.experiment) & (table["task"] == row.task)]
