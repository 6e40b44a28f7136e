"""The same ANOVA effect under stricter exclusions, or without each participant in turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from conflab.stats.anova import effect_test
from conflab.stats.cells import CellGrid
from conflab.trials.exclusions import NoTrialsLeft, clean

TRIAL_RULES, PARTICIPANT_RULES = ("min_rt", "max_rt"), ("min_accuracy", "max_ceiling_share")
OF_RATINGS = {"min_rt": "min_confidence_rt", "max_rt": "max_confidence_rt"}
Limits = dict[str, float | None]


def stricter_limits(
    own: Mapping[str, float | None], grid: Mapping[str, Sequence[float]]
) -> dict[str, list[float | None]]:
    """For each rule, its own limit and then the grid's stricter ones. Looser ones would change
    nothing in trials that were already cleaned, and so would only pad the count."""
    limits = {}
    for rule in (*TRIAL_RULES, *PARTICIPANT_RULES):
        sign, limit = 1 if rule.startswith("min") else -1, own.get(rule)
        stricter = {
            value for value in grid.get(rule, ()) if limit is None or sign * (value - limit) > 0
        }
        limits[rule] = [limit, *sorted(stricter, reverse=sign < 0)]
    return limits


def specifications(
    trials: pd.DataFrame,
    limits: Mapping[str, Sequence[float | None]],
    scale: Sequence[float] | None,
) -> Iterator[tuple[pd.DataFrame, list[tuple[Limits, set[str]]]]]:
    """The trials left by each pair of time limits, with the participants whom each full set keeps.

    Each rule's first limit is the experiment's own. A stricter limit on time holds for both times.
    A participant rule judges each person alone, so cell means need computing only once a pair.
    """

    def left(table: pd.DataFrame, rules: Limits) -> pd.DataFrame:
        try:
            return clean(table, rules, scale).trials
        except NoTrialsLeft:
            return table.iloc[:0]

    for times in _combinations(limits, TRIAL_RULES):
        stricter = {rule: limit for rule, limit in times.items() if limit != limits[rule][0]}
        timely = left(trials, times | {OF_RATINGS[rule]: stricter[rule] for rule in stricter})
        passing = {
            (rule, limit): set(left(timely, {rule: limit})["participant"].unique())
            for rule in PARTICIPANT_RULES
            for limit in limits[rule]
        }
        samples = [
            (times | rules, set.intersection(*(passing[item] for item in rules.items())))
            for rules in _combinations(limits, PARTICIPANT_RULES)
        ]
        yield timely, samples


def leave_one_out(grid: CellGrid, effect: Sequence[str]) -> np.ndarray:
    """The effect's Greenhouse-Geisser p without each participant; NaN where it has none."""
    grids = (replace(grid, means=np.delete(grid.means, i, axis=0)) for i in range(len(grid.means)))
    return np.array([effect_test(fewer, effect).get("p_gg", np.nan) for fewer in grids])


def _combinations(
    limits: Mapping[str, Sequence[float | None]], rules: Sequence[str]
) -> list[Limits]:
    return [
        dict(zip(rules, values, strict=True)) for values in product(*(limits[r] for r in rules))
    ]
