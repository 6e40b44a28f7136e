"""The study's main results, in sentences for the report."""

import pandas as pd

from conflab.stats.ratings import groups
from conflab.studies.balakrishnan1996.tables.claims import ALPHA, main_comparison
from conflab.studies.balakrishnan1996.tables.names import SOURCES, TASKS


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
    for labels, own in groups(main_comparison(power), ["experiment", "task"]):
        chosen, chances = own[own["as_simulated"]].iloc[0], own["significant"]
        finding = (
            f"In a simulation of Experiment {labels['experiment']}, {TASKS[labels['task']]}, "
            f"optimal observers give a significant crossover in {chosen['significant']:.0%} of "
            f"samples; other criteria and sensitivities give {chances.min():.0%} to "
            f"{chances.max():.0%}."
        )
        rows.append((finding, True))
    return pd.DataFrame(rows, columns=["finding", "simulated"])
