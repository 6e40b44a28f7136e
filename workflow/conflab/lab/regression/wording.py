"""A regression and its results in words."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.engine.settings import Settings
from conflab.review.sentences import with_limits
from conflab.review.wording import joined
from conflab.significance import ALPHA
from conflab.trials.exclusions import RESPONSE_TIMES

MOST_NAMED = 8
MEANINGS = {
    "log": "log() is the natural logarithm",
    "center": "center() subtracts the mean",
    "scale": "scale() gives z scores",
    "within": "within() subtracts the participant's own mean",
    "between": "between() is the participant's own mean",
    "previous": "previous() is the value on the trial before, even if that trial was excluded",
}


def own_rows(
    table: pd.DataFrame, regressions: list[Settings]
) -> Iterator[tuple[Settings, pd.DataFrame]]:
    """Each regression with its rows, less the intercept and the thresholds."""
    # By position, since a name such as 01 does not come back from a file as it was written.
    first = table["step"].isna() & table["step"].shift(fill_value=1).notna()
    for own, (_, rows) in zip(regressions, table.groupby(first.cumsum()), strict=True):
        yield own, rows.dropna(subset="step")


def unit_of(regression: Settings) -> str:
    outcome = regression["outcome"]
    if regression["family"] == "linear":
        return outcome + " (s)" * _is_seconds(regression["variables"][outcome])
    if regression["variables"][outcome]["column"] == "correct":
        return "the log odds of a correct response"
    if regression["family"] == "logistic":
        return f"the log odds that {outcome} is {regression['outcomes'][-1]}"
    return f"the log odds of higher {outcome}"


def codings(regressions: list[Settings]) -> Iterator[str]:
    """For the methods: what a reader needs in order to read the formulas."""
    variables = [variable for own in regressions for variable in own["variables"].values()]
    used = {function for variable in variables for function in variable["functions"]}
    if meanings := [text for function, text in MEANINGS.items() if function in used]:
        yield f"In a formula, {'; '.join(meanings)}."
    if any(variable["source"] in RESPONSE_TIMES for variable in variables):
        yield "Response times were in seconds."
    yield "Numbers entered as they were, and any factor's levels were compared with its first."


def finding(regression: Settings, rows: pd.DataFrame) -> str:
    """The terms in the formula's order. Of very many, those with the smallest p."""
    opening = f"In the regression “{regression['name']}”"
    tested = rows.dropna(subset="p")
    if tested.empty:
        return f"{opening}, nothing could be tested: {rows['note'].iloc[0]}."
    named = tested.nsmallest(MOST_NAMED, "p").sort_index()
    alone = [row for row in named.itertuples() if len(regression["coefficients"][row.term]) == 1]
    changes = joined([_change(row, regression) for row in alone])
    parts = [f"{opening}, {unit_of(regression)} {changes}." if alone else f"{opening}:"]
    for row in named.drop(index=[row.Index for row in alone]).itertuples():
        verdict = "not clear" if row.p >= ALPHA else "positive" if row.t > 0 else "negative"
        parts.append(f"The {row.term.replace(':', ' × ')} interaction was {verdict} ({_b(row)}).")
    if rest := len(rows) - len(named):
        parts.append(f"Further terms, in the table: {rest}.")
    people, trials = rows[["n", "trials"]].iloc[0]
    return " ".join([*parts, f"This rests on {trials:,} trials of {people:,} participants."])


def held_at(term: str, regression: Settings) -> str:
    """Beside an interaction, a slope holds only where its partners are zero. This says so."""
    labels = set(regression["coefficients"][term])
    partners = [other for own in regression["terms"] if labels <= set(own) for other in own]
    places = [
        f"{other} is {regression['baselines'][other]}"
        for other in dict.fromkeys(partners)
        if other not in labels
    ]
    return f" where {joined(places)}" * bool(places)


def _change(row: Any, regression: Settings) -> str:
    [label] = regression["coefficients"][row.term]
    if row.term == label:
        cause = f"with {label}"
    else:
        first = regression["baselines"][label]
        cause = f"from {first} to {row.term[len(label) + 1 : -1]} in {label}"
    unit = " per s" * _is_seconds(regression["variables"][label])
    verb = "did not clearly change" if row.p >= ALPHA else "rose" if row.t > 0 else "fell"
    return f"{verb} {cause}{held_at(row.term, regression)} ({_b(row, unit)})"


def _b(row: Any, unit: str = "") -> str:
    return f"b{unit} = {with_limits(row.estimate, row.ci_low, row.ci_high)}"


def _is_seconds(variable: Settings) -> bool:
    keeps_unit = set(variable["functions"]) <= {"center", "within", "between", "previous"}
    return keeps_unit and variable["source"] in RESPONSE_TIMES
