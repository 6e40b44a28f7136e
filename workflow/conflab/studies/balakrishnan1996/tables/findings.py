"""The study's main results, in sentences for the report."""

import pandas as pd

from conflab.review.sentences import findings_table
from conflab.stats.evidence import ALPHA
from conflab.stats.ratings import A
from conflab.studies.balakrishnan1996.tables.names import SOURCES, TASKS
from conflab.tables import groups, matching


def findings(dominance: pd.DataFrame, power: pd.DataFrame) -> pd.DataFrame:
    rows = []
    public = dominance[dominance["experiment"].isin(SOURCES)].dropna(subset="p")
    for labels, tests in groups(public, ["experiment", "task", "simulated"]):
        people = (tests["p"] <= ALPHA).groupby(tests["participant"]).any()
        whose = "A simulated stand-in for" if labels["simulated"] else "The data of"
        finding = (
            f"{whose} {SOURCES[labels['experiment']]}, {TASKS[labels['task']]}: {people.sum()} of "
            f"{len(people)} participants violate any of the four AB orderings at p ≤ {ALPHA}."
        )
        rows.append((finding, labels["simulated"]))
    for labels, own in groups(power, ["experiment", "task"]):
        chosen, spread = main_chances(own)
        finding = (
            f"In a simulation of Experiment {labels['experiment']}, {TASKS[labels['task']]}, "
            f"optimal observers give a significant crossover in {chosen['significant']:.0%} of "
            f"samples; other criteria and sensitivities give {spread}."
        )
        rows.append((finding, True))
    return findings_table(rows)


def main_chances(power: pd.DataFrame) -> tuple[pd.Series, str]:
    """For the optimal observer's A in pure weak against pure strong blocks of one task: the row
    as simulated, and the range over settings of the chance of a significant crossover."""
    blocks = {"weaker": "pure weak", "stronger": "pure strong"}
    rows = matching(power, observer="likelihood_ratio", stimulus=A, **blocks)
    chances = rows["significant"]
    return rows[rows["as_simulated"]].iloc[0], f"{chances.min():.0%} to {chances.max():.0%}"
