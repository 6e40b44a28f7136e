"""What the robustness tables say, with every conclusion that changes named."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.review.numbers import brief
from conflab.review.sentences import Finding, findings_table, listed, p_is, with_limits
from conflab.stats.evidence import ALPHA
from conflab.studies.comay2023.tables.robustness.design import verdict
from conflab.studies.comay2023.tables.robustness.evidence import DIFFERENCE, TASKS

HEADING = "How robust the dud effect is"
EFFECTS = {
    "alternatives": "the dud effect",
    "difficulty:alternatives": "the dud effect's dependence on difficulty",
}
LOOSER = (
    "Limits looser than the authors' cannot be tested: the public files hold only the trials and "
    "participants that they kept."
)


def robustness_findings(headline: pd.DataFrame, gain_tests: pd.DataFrame) -> pd.DataFrame:
    found = [*_conclusions(headline.dropna(subset="p_anova")), (LOOSER, False)]
    tested = gain_tests.dropna(subset="p")
    found += [*_null_results(tested), *_tasks(tested[tested["test"] == TASKS])]
    table = findings_table(found).assign(part="finding", heading=HEADING, figure="")
    table.loc[0, "figure"] = "specification_curve"
    return table


def _conclusions(headline: pd.DataFrame) -> Iterator[Finding]:
    rows = headline.to_dict("records")
    steady = [
        row for row in rows if row["effect"] == "alternatives" and not changes_of_verdict(row)
    ]
    parts = [
        f"{verdict(p)} in {listed('experiment', [row['experiment'] for row in group])}"
        for p in (0, 1)
        if (group := [row for row in steady if verdict(row["p_anova"]) == verdict(p)])
    ]
    if parts:
        text = f"Under every robustness check the dud effect stays {', and '.join(parts)}."
        yield text, any(row["simulated"] for row in steady)
    for row in rows:
        place = f"in experiment {row['experiment']}"
        subject = f"{place}, {EFFECTS[row['effect']]}"
        if changes := changes_of_verdict(row):
            other = verdict(float(row["p_anova"] < ALPHA))
            text = f"{subject} is {verdict(row['p_anova'])} ({p_is(row['p_anova'])}), but {other}"
            yield f"A conclusion changes: {text} {', and '.join(changes)}.", row["simulated"]
        if pd.isna(row["p_mixed"]):
            yield (
                f"There is no mixed-model test of {EFFECTS[row['effect']]} {place}.",
                row["simulated"],
            )


def changes_of_verdict(row: dict[str, Any]) -> list[str]:
    """The checks under which a headline test's verdict is not the paper's, in words."""
    single = {"p_gg": "with the Greenhouse-Geisser correction", "p_mixed": "in the mixed model"}
    counted = {
        "limits": "sets of exclusion limits",
        "one_out": "leave-one-out samples",
    }
    changes = [
        f"{where} ({p_is(row[column])})"
        for column, where in single.items()
        if pd.notna(row[column]) and verdict(row[column]) != verdict(row["p_anova"])
    ]
    counts = [
        f"in {row[f'{name}_changes']} of {row[f'{name}_tests']} {what}"
        for name, what in counted.items()
        if row[f"{name}_changes"]
    ]
    return changes + [f"after correction {' and '.join(counts)}"] * bool(counts)


def _null_results(tests: pd.DataFrame) -> Iterator[Finding]:
    for row in tests[tests["test"] == DIFFERENCE].itertuples():
        bounds = tests[tests["experiment"] == row.experiment].dropna(subset="bound")
        within, beyond = (
            bounds.loc[(bounds["p"] < ALPHA) == side, "bound"] for side in (True, False)
        )
        shown = [f"shown within ±{within.min():g}"] * (len(within) > 0)
        shown += [f"not shown within ±{beyond.max():g}"] * (len(beyond) > 0)
        favoured, odds = ("an effect", row.bf10) if row.bf10 > 1 else ("no effect", 1 / row.bf10)
        text = f"In experiment {row.experiment} the gain in confidence is {_estimate(row)}. "
        text += f"The Bayes factor is {brief(str(odds), 2)} for {favoured}"
        text += f"; equivalence to zero is {', and '.join(shown)}." if shown else "."
        yield text, row.simulated


def _tasks(tests: pd.DataFrame) -> Iterator[Finding]:
    if len(tests):
        first = next(tests.itertuples())
        text = (
            f"Tested directly, the gain with shapes less that with clouds is {_estimate(first)}, "
            f"{p_is(first.p)}, in experiments {first.experiment}. The tasks differ significantly "
            f"in {(tests['p'] < ALPHA).sum()} of {len(tests)} such comparisons."
        )
        yield text, tests["simulated"].any()


def _estimate(row: Any) -> str:
    return with_limits(row.estimate, row.ci_low, row.ci_high)
