"""Exclusion rules, and the log of what each removed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from conflab.errors import InputError

RESPONSE_TIMES = ("decision_rt", "confidence_rt")
# All that the rules look at.
JUDGED = ("participant", "correct", "confidence", *RESPONSE_TIMES)


class NoTrialsLeft(InputError):
    """A rule removed every trial."""


@dataclass(frozen=True)
class Cleaned:
    trials: pd.DataFrame
    log: pd.DataFrame  # participant, rule, trials_removed
    summary: pd.DataFrame  # a row for each rule in force, even if it removed nothing


def clean(
    trials: pd.DataFrame,
    limits: Mapping[str, float | None],
    confidence_scale: Sequence[float] | None = None,
) -> Cleaned:
    """Apply the rules that have a limit. A trial counts under the first rule that removes it.

    Trials go first, and participants are judged on the trials that remain, so cleaning a
    cleaned table removes nothing. A value exactly at its limit is kept.
    """
    log, summary = [], []
    left = trials.filter(JUDGED).reset_index(drop=True)
    left["participant"], names = pd.factorize(left["participant"])
    for rule, breaks in _rules(confidence_scale).items():
        limit = limits.get(rule)
        if limit is None:
            continue
        removed = breaks(left, limit)
        counts = left.loc[removed, "participant"].value_counts(sort=False)
        log += [(names[number], rule, count) for number, count in counts.items()]
        before = left["participant"].nunique()
        left = left[~removed]
        if left.empty:
            raise NoTrialsLeft(f"The exclusion rule {rule}: {limit} leaves no trials. Loosen it.")
        people = left["participant"].nunique()
        summary.append((rule, limit, removed.sum(), before - people, len(left), people))
    left = left[[]]  # Frees its columns before the trials are copied.
    counted = ["trials_removed", "participants_removed", "trials_left", "participants_left"]
    return Cleaned(
        trials.take(left.index).reset_index(drop=True),
        pd.DataFrame(log, columns=["participant", "rule", "trials_removed"]),
        pd.DataFrame(summary, columns=["rule", "limit", *counted]),
    )


def _rules(scale: Sequence[float] | None) -> dict[str, Callable[[pd.DataFrame, float], pd.Series]]:
    def times(trials: pd.DataFrame) -> pd.DataFrame:
        _need(trials, "min_rt and max_rt", *RESPONSE_TIMES)
        return trials[trials.columns.intersection(RESPONSE_TIMES)]

    def accuracy(trials: pd.DataFrame) -> pd.Series:
        _need(trials, "min_accuracy", "correct")
        return trials.groupby("participant")["correct"].transform("mean")

    def ceiling_share(trials: pd.DataFrame) -> pd.Series:
        _need(trials, "max_ceiling_share", "confidence")
        if scale is None:
            raise InputError("The exclusion rule max_ceiling_share needs confidence_scale. Set it.")
        at_ceiling = (trials["confidence"] >= scale[1]).astype(float)
        rated = at_ceiling.where(trials["confidence"].notna())
        return rated.groupby(trials["participant"]).transform("mean")

    return {
        "min_rt": lambda trials, limit: (times(trials) < limit).any(axis="columns"),
        "max_rt": lambda trials, limit: (times(trials) > limit).any(axis="columns"),
        "min_accuracy": lambda trials, limit: accuracy(trials) < limit,
        "max_ceiling_share": lambda trials, limit: ceiling_share(trials) > limit,
    }


def _need(trials: pd.DataFrame, rule: str, *columns: str) -> None:
    if trials.columns.intersection(columns).empty:
        raise InputError(
            f"These trials have no {' or '.join(columns)}. Remove {rule} from exclude."
        )
