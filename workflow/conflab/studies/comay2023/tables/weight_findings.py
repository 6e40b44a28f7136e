"""How much weight people give to a dud, in sentences."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.review.numbers import fixed
from conflab.review.sentences import Passage, counted, credible, listed
from conflab.review.wording import joined
from conflab.studies.comay2023.design import WEIGHTED
from conflab.tables import matching

HEADING = "How much weight people give to a dud"
MEANING = (
    "A weight of 0 ignores a dud, as Max does. A weight of 1 counts it as fully as the runner-up, "
    "as Average residual does."
)
CAVEAT = (
    "The weight belongs to one rule, Weighted residual, and takes up any change in confidence that "
    "a dud brings. It does not show that people compute that rule."
)


def in_brief(tasks: pd.DataFrame | None) -> str:
    if tasks is None or tasks.empty:
        return ""
    each = [
        f"{_two(row.estimate)} with {row.term.removeprefix('task: ')} "
        f"(95% credible interval {_two(row.ci_low)} to {_two(row.ci_high)})"
        for row in matching(tasks, kind="level")[::-1].itertuples()
    ]
    return f"From 0 (ignored) to 1 (as in Average residual), a dud's weight is {joined(each)}."


def passages(
    group: pd.DataFrame | None, tasks: pd.DataFrame | None, recovery: pd.DataFrame | None
) -> Iterator[Passage]:
    if group is None or tasks is None or tasks.empty:
        return
    simulated = bool(group["simulated"].any())
    group = matching(group, model=WEIGHTED["model"], parameter="dud_weight")
    own = matching(group, variant=WEIGHTED["variant"])
    pooled = [
        f"With {row.term.removeprefix('task: ')}, the group's mean weight is {_value(row)}: "
        f"{_place(row)}."
        for row in matching(tasks, kind="level")[::-1].itertuples()
    ]
    for row in matching(tasks, kind="difference").itertuples():
        verdict = "differ" if row.ci_low > 0 or row.ci_high < 0 else "do not clearly differ"
        pooled.append(f"The two {verdict}: shapes less clouds is {_value(row)}.")
    yield Passage(" ".join([MEANING, *pooled]), simulated, heading=HEADING, figure="dud_weight")
    each = [
        f"In experiment {row.experiment} it is {_value(row)}."
        for row in matching(own, kind="mean").itertuples()
    ]
    wide = matching(group, variant="trial_level_wide", kind="mean")
    for text in (" ".join([*each, _spread(own)]), f"{CAVEAT} {_overestimating(wide)}"):
        yield Passage(text.strip(), simulated, heading=HEADING)
    if recovery is not None and len(recovery):
        yield Passage(_recovered(recovery), True, heading=HEADING, figure="dud_weight_recovery")


def _place(row: Any) -> str:
    low = "above 0" if row.ci_low > 0 else "below 0" if row.ci_high < 0 else "not clearly off 0"
    high = "below 1" if row.ci_high < 1 else "above 1" if row.ci_low > 1 else "not clearly off 1"
    return f"{low}, and {high}"


def _spread(group: pd.DataFrame) -> str:
    if (sds := matching(group, kind="sd")).empty:
        return ""
    row = next(sds.nlargest(1, "n").itertuples())
    return f"In the largest, experiment {row.experiment}, the SD across people is {_value(row)}."


def _overestimating(means: pd.DataFrame) -> str:
    each = [
        f"{_two(row.estimate)} ({_two(row.ci_low)} to {_two(row.ci_high)}) in experiment "
        f"{row.experiment}"
        for row in means.itertuples()
    ]
    observer = "For an observer who overestimates its noise, as in the released code,"
    return f"{observer} the weight is {joined(each)}." if each else ""


def _recovered(recovery: pd.DataFrame) -> str:
    weights = joined(f"{weight:g}" for weight in recovery["true_weight"].unique())
    unclear = list(recovery.loc[~recovery["excludes_others"], "experiment"].unique())
    return (
        f"As a check, we gave everyone a weight of {weights} in turn, on their own trials. "
        f"Of {counted(len(recovery), 'simulated experiment')}, the interval includes the true "
        f"weight in {recovery['covers'].sum()}, and excludes the other weights in "
        f"{recovery['excludes_others'].sum()}."
    ) + (f" It includes another weight in {listed('experiment', unclear)}." if unclear else "")


def _value(row: Any) -> str:
    return credible(row.estimate, row.ci_low, row.ci_high)


def _two(value: float) -> str:
    return fixed(str(value), 2)
