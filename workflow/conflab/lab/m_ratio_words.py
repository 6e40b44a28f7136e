"""The findings of the hierarchical M-ratio, from its tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from conflab.review import posteriors
from conflab.review.numbers import fixed
from conflab.review.sentences import counted
from conflab.review.wording import capitalised, joined

# A normal distribution whose mean is this many SDs above zero has a tenth of its mass below it.
TENTH_BELOW = 1.28
# With more effects than this, the findings name only those whose intervals exclude zero.
MOST_NAMED = 6
# In simulation, the intervals were checked down to about this many errors a person.
FEWEST_ERRORS = 8
EFFECTS = ["difference", "covariate", "interaction"]


def term(table: pd.DataFrame, kind: str) -> Any:
    return next(table[table["kind"] == kind].itertuples())


def needs_linear_scale(linear: pd.DataFrame) -> bool:
    """Whether the mean M-ratio may be zero, or a tenth of people clearly have none above it."""
    mean, sd = term(linear, "mean"), term(linear, "sd")
    return bool(mean.ci_low <= 0 or mean.estimate < TENTH_BELOW * sd.ci_low)


def headline(log: pd.DataFrame, linear: pd.DataFrame) -> str:
    mean, sd = term(log, "mean"), term(log, "sd")
    if np.isnan(mean.estimate):
        return f"The group's M-ratio could not be estimated. {mean.note}."
    who = f"a hierarchical model of {counted(mean.n, 'participant')}"
    if needs_linear_scale(linear):
        own = term(linear, "mean")
        reason = (
            "The trials do not show that confidence was higher when choices were correct"
            if own.ci_low <= 0
            else "For some people, confidence was unrelated or opposed to accuracy"
        )
        return (
            f"{reason}. In {who}, the mean M-ratio was {_interval(own)}, and its SD between people "
            f"{_interval(term(linear, 'sd'))}. These findings are on a linear scale. The table of "
            "the log M-ratio assumes that everyone's is above zero, so do not report it."
        )
    verdict = "which is compatible with the ideal of 1"
    if mean.ci_high < 0 or mean.ci_low > 0:
        verdict = f"so confidence carried {'less' if mean.estimate < 0 else 'more'} information "
        verdict += "than the choices imply"
    return (
        f"In {who}, the group's M-ratio was {_interval(mean, ratio=True)}, {verdict}. The SD of "
        f"its logarithm between people was {_interval(sd)}."
    )


def effects(log: pd.DataFrame, linear: pd.DataFrame) -> Iterator[str]:
    """Effects whose intervals exclude zero, then the other effects, then correlations."""
    is_linear = needs_linear_scale(linear)
    name, table = ("group_m_ratio_linear", linear) if is_linear else ("group_m_ratio", log)
    clear = (table["ci_low"] > 0) | (table["ci_high"] < 0)
    is_effect, is_correlation = table["kind"].isin(EFFECTS), table["kind"] == "correlation"
    for row in table[is_effect & clear].head(MOST_NAMED).to_dict("records"):
        factor = f", a factor of {row['ratio']:.2f}" if "ratio" in row else ""
        yield f"{capitalised(_stated(name, row))}{factor}."
    if (count := int(is_effect.sum())) > 1:
        yield (
            f"Of {count} differences and slopes, {(is_effect & clear).sum()} had an interval that "
            "excludes zero, with no correction for their number."
        )
    unclear = table[is_effect & ~clear]
    if 0 < len(unclear) <= MOST_NAMED:
        stated = "; ".join(_stated(name, row) for row in unclear.to_dict("records"))
        yield f"Zero remains credible here: {stated}."
    for row in table[is_correlation].head(MOST_NAMED).to_dict("records"):
        if is_correlation.sum() == 1 or row["ci_low"] > 0 or row["ci_high"] < 0:
            note = f" {row['note']}." if isinstance(row["note"], str) else ""
            yield f"{capitalised(_stated(name, row))}.{note}"


def two_ways(alone: pd.Series, linear: pd.DataFrame) -> Iterator[str]:
    """`alone` has each participant's own fit, which the report also gives."""
    if alone.count():
        median, mean = (fixed(str(value)) for value in (alone.median(), alone.mean()))
        target = "mean" if needs_linear_scale(linear) else "median person's"
        yield (
            f"The other M-ratios in this report come from fitting each participant alone (median "
            f"{median} and mean {mean}, over {alone.count():,} of {len(alone):,}). Those fits pad "
            "the counts, leave out people with few errors or a low d′, and count noisy and precise "
            f"values equally. The hierarchical estimate is the {target} M-ratio once that noise is "
            "allowed for, and is the one to prefer for the group when trials are few."
        )


def about_people(people: pd.DataFrame) -> Iterator[str]:
    flags = people["flag"].dropna().value_counts()
    if len(flags):
        reasons = joined(f"{count:,} for “{flag}”" for flag, count in flags.items())
        yield (
            f"The hierarchical model flags {flags.sum():,} of {len(people):,} participants: "
            f"{reasons}. Unless left out, each still counts for as much as their trials tell."
        )
    if (errors := people["errors"].median()) < FEWEST_ERRORS:
        yield (
            f"The median participant made {errors:g} errors. Errors carry the information about "
            f"the M-ratio, and the intervals have not been checked with fewer than {FEWEST_ERRORS}."
        )


def _interval(row: Any, ratio: bool = False) -> str:
    values = np.array([row.estimate, row.ci_low, row.ci_high])
    texts = (fixed(str(value)) for value in (np.exp(values) if ratio else values))
    return "{}, 95% CrI [{}, {}]".format(*texts)


def _stated(table: str, row: dict[Any, Any]) -> str:
    cells = {column: str(value) for column, value in row.items()}
    estimate, _, interval = posteriors.numbers(cells)
    return f"{posteriors.subject(table, cells)} was {estimate}, 95% CrI {interval}"
