"""Exclusion rules, and the log of what each removed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion

RESPONSE_TIMES = ("decision_rt", "confidence_rt")
# For each time, the rules for its shortest value, its longest, and its distance from the mean.
TIME_RULES = {
    "decision_rt": ("min_rt", "max_rt", "rt_sd"),
    "confidence_rt": ("min_confidence_rt", "max_confidence_rt", "confidence_rt_sd"),
}
# All that the rules look at.
JUDGED = ("participant", "correct", "confidence", *RESPONSE_TIMES)
COUNTS = ("trials_removed", "participants_removed", "trials_left", "participants_left")


class NoTrialsLeft(InputError):
    """A rule removed every trial."""


@dataclass(frozen=True)
class Cleaned:
    trials: pd.DataFrame
    log: pd.DataFrame  # participant, rule, trials_removed
    summary: pd.DataFrame  # a row for each rule in force, even if it removed nothing
    removed_by: pd.Categorical  # for each trial given, the rule that removed it, if any


@dataclass(frozen=True)
class _Rule:
    name: str
    limit: float | None
    # From the trials that are left to those among them that break the rule.
    breaks: Callable[[pd.DataFrame], pd.Series]
    # The lab's own words, for participants whom it names.
    reason: str | None = None


def clean(
    trials: pd.DataFrame,
    limits: Mapping[str, Any],
    confidence_scale: Sequence[float] | None = None,
    left_out: pd.DataFrame | None = None,
) -> Cleaned:
    """Apply the rules that have a limit. A trial counts under the first rule that removes it.

    Each rule judges what the last one left, and a value exactly at its limit is kept. `left_out`
    counts the rows that never became trials, by `participant` and `rule`. They open the log.
    """
    left = trials.filter(JUDGED).reset_index(drop=True)
    left["participant"], names = pd.factorize(left["participant"])
    log, summary = _while_reading(left_out, names, len(trials))
    rules = list(_rules(left, names, limits, confidence_scale))
    order = list(dict.fromkeys(rule.name for rule in rules))
    removed_by = np.full(len(trials), -1, np.int8)
    for rule in rules:
        removed = rule.breaks(left)
        removed_by[left.index[removed]] = order.index(rule.name)
        counts = left.loc[removed, "participant"].value_counts(sort=False)
        log += [(names[number], rule.name, n, rule.reason) for number, n in counts.items()]
        before = left["participant"].nunique()
        left = left[~removed]
        if left.empty:
            named = rule.name if rule.limit is None else f"{rule.name}: {rule.limit}"
            unit = " Times are in seconds." if rule.name.endswith("_rt") else ""
            raise NoTrialsLeft(f"The exclusion rule {named} leaves no trials. Loosen it.{unit}")
        people = left["participant"].nunique()
        counted = (removed.sum(), before - people, len(left), people)
        summary.append((rule.name, rule.limit, *counted, rule.reason))
    left = left[[]]  # Frees its columns before the trials are copied.
    unused = [] if any(rule.reason for rule in rules) else ["reason"]
    logged = pd.DataFrame(log, columns=["participant", "rule", "trials_removed", "reason"])
    summed = pd.DataFrame(summary, columns=["rule", "limit", *COUNTS, "reason"])
    return Cleaned(
        trials.take(left.index).reset_index(drop=True),
        logged.drop(columns=unused),
        summed.drop(columns=unused).astype({"limit": float}),
        pd.Categorical.from_codes(removed_by, order),
    )


def _while_reading(
    left_out: pd.DataFrame | None, names: pd.Index, trials: int
) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
    """The rows of the log and of the summary for what the reader left out, in its order."""
    log: list[tuple[Any, ...]] = []
    summary: list[tuple[Any, ...]] = []
    if left_out is None:
        return log, summary
    for rule in left_out["rule"].unique():
        own = left_out[left_out["rule"] == rule]
        before = len({*names, *left_out["participant"].dropna()})
        left_out = left_out[left_out["rule"] != rule]
        people = len({*names, *left_out["participant"].dropna()})
        counts = own.groupby("participant", sort=False, dropna=False)["rows"].sum()
        log += [(name, rule, count, None) for name, count in counts.items()]
        rest = trials + left_out["rows"].sum()
        summary.append((rule, None, counts.sum(), before - people, rest, people, None))
    return log, summary


def _rules(
    trials: pd.DataFrame, names: pd.Index, limits: Mapping[str, Any], scale: Sequence[float] | None
) -> Iterator[_Rule]:
    """In the order applied: named participants, then single trials, then whole participants."""
    yield from _named(limits.get("participants") or {}, names)
    for name, setting in (("max_ceiling_share", scale), ("above_chance", limits.get("chance"))):
        if limits.get(name) is not None and setting is None:
            needed = "confidence_scale" if name == "max_ceiling_share" else "exclude.chance"
            raise InputError(f"The exclusion rule {name} needs '{needed}'. Set it.")
    tests: dict[str, tuple[str, Callable[[pd.Series, pd.Series, float], pd.Series]]] = {}
    for time, (shortest, longest, _) in TIME_RULES.items():
        tests[shortest] = time, lambda values, _, limit: values < limit
        tests[longest] = time, lambda values, _, limit: values > limit
    tests |= {rule: (time, _far_from_mean) for time, (*_, rule) in TIME_RULES.items()}
    tests |= {
        "min_accuracy": ("correct", lambda right, who, limit: _mean(right, who) < limit),
        "above_chance": ("correct", lambda right, who, limit: _p(right, who, limits) >= limit),
        "max_ceiling_share": ("confidence", lambda c, who, limit: _at_top(c, who, scale) > limit),
        "max_rating_share": ("confidence", lambda c, who, limit: _commonest(c, who) > limit),
    }
    for name, (column, test) in tests.items():
        if (limit := limits.get(name)) is None:
            continue
        if column not in trials:
            raise InputError(f"These trials have no {column}. Remove {name} from exclude.")
        yield _Rule(name, limit, _on_column(test, column, limit))


def _on_column(test: Callable[..., pd.Series], column: str, limit: float) -> Callable[..., Any]:
    return lambda trials: test(trials[column], trials["participant"], limit)


def _named(reasons: Mapping[str, str], names: pd.Index) -> Iterator[_Rule]:
    """A rule for each reason that the lab gives."""
    numbers = {str(name).casefold(): number for number, name in enumerate(names)}
    people: dict[str, list[int]] = {}
    for name, reason in reasons.items():
        if name.casefold() not in numbers:
            hint = suggestion(name, names[:30])
            raise InputError(f"'exclude.participants' names '{name}', who has no trials. {hint}")
        people.setdefault(reason, []).append(numbers[name.casefold()])
    for reason, own in people.items():
        yield _Rule("participants", None, partial(_among, own), reason)


def _among(people: list[int], trials: pd.DataFrame) -> pd.Series:
    return trials["participant"].isin(people)


def _mean(values: pd.Series, person: pd.Series) -> pd.Series:
    return values.groupby(person).transform("mean")


def _far_from_mean(times: pd.Series, person: pd.Series, deviations: float) -> pd.Series:
    spread = times.groupby(person).transform("std")
    return ((times - _mean(times, person)).abs() > deviations * spread) & (spread > 0)


def _p(correct: pd.Series, person: pd.Series, limits: Mapping[str, Any]) -> pd.Series:
    """The chance of guessing as many trials correctly, or more: a one-sided binomial test."""
    from scipy.special import bdtrc  # Slow to load, and few studies use this rule.

    counts = correct.groupby(person).agg(["sum", "count"]).astype(int)
    return person.map(bdtrc(counts["sum"] - 1, counts["count"], limits["chance"]))


def _at_top(confidence: pd.Series, person: pd.Series, scale: Any) -> pd.Series:
    return _mean((confidence >= scale[1]).astype(float).where(confidence.notna()), person)


def _commonest(confidence: pd.Series, person: pd.Series) -> pd.Series:
    """The share of a person's ratings that their most used one takes."""
    counts = confidence.groupby([person, confidence]).size().groupby(level=0)
    return person.map(counts.max() / counts.sum())
