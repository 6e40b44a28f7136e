"""What the paper printed, judged by the models, other people's data and the simulations."""

from functools import partial
from typing import Any

import pandas as pd
from scipy.special import bdtrc

from conflab.review.claims import Judge, Verdict, claims_table, on_simulated
from conflab.review.sentences import p_is
from conflab.stats.evidence import ALPHA
from conflab.stats.ratings import A
from conflab.studies.balakrishnan1996.tables.claim_words import in_words
from conflab.studies.balakrishnan1996.tables.names import SOURCES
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
    printed = printed.join(pd.DataFrame(map(in_words, printed.itertuples()), index=printed.index))
    on_stand_ins = (printed["kind"] == "ab") & on_simulated(printed, dominance)
    return claims_table(printed, judges, on_stand_ins | (printed["kind"] == "context"))


def _prediction(table01: pd.DataFrame, row: Any) -> Verdict:
    found = matching(table01, observer=row.observer, test=row.test).iloc[0]
    holds_in, models = found["holds_in"], found["models"]
    agrees = found["prediction"] == row.printed
    note = (
        f"It holds for {holds_in} of {models} sets of normal strength distributions, which "
        f"{'agrees' if agrees else 'does not agree'} with the paper. “Yes” needs all of them, "
        "“No” none, and “Yes or no” some."
    )
    text = f"{found['prediction']} (holds in {holds_in} of {models} cases)"
    return Verdict(agrees, holds_in / models, note, text=text)


def _ab_test(dominance: pd.DataFrame, row: Any) -> Verdict:
    """It holds unless more participants reject it than false alarms would explain."""
    ps = matching(dominance, experiment=row.experiment, task=row.task, test=row.test)["p"].dropna()
    if ps.empty:
        note = (
            f"No participant of {SOURCES[row.experiment]} has trials of A and B in task {row.task}."
        )
        return Verdict(None, note=note)
    rejected = int((ps <= ALPHA).sum())
    p = bdtrc(rejected - 1, len(ps), ALPHA)
    source = "a simulated stand-in for" if row.simulated else "the data of"
    note = (
        f"Judged on {source} {SOURCES[row.experiment]}, not the paper's. {rejected} of {len(ps)} "
        f"participants violate it at p ≤ {ALPHA}, which is {'no ' * int(p > ALPHA)}more than false "
        f"alarms explain (binomial {p_is(p)})."
    )
    return Verdict(p > ALPHA, rejected, note, {"p": p}, f"{rejected} of {len(ps)}")


def _no_crossover(power: pd.DataFrame, row: Any) -> Verdict:
    chosen, chances = main_chances(matching(power, experiment=row.experiment, task=row.task))
    note = (
        "The paper's trials are not available. We simulated its design, and tested ratings of A in "
        "pure weak against pure strong blocks, with criteria out to log odds of "
        f"±{chosen['criteria_span']:g}. Across settings the chance is {chances.min():.0%} to "
        f"{chances.max():.0%}."
    )
    return Verdict(None, chosen["significant"], note, text=f"{chosen['significant']:.0%}")


def main_chances(power: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """For the optimal observer's A in pure weak against pure strong blocks of one task: the row
    as simulated, and the chance of a significant crossover under each setting."""
    blocks = {"weaker": "pure weak", "stronger": "pure strong"}
    rows = matching(power, observer="likelihood_ratio", stimulus=A, **blocks)
    return rows[rows["as_simulated"]].iloc[0], rows["significant"]
