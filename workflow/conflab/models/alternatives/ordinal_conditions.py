"""The family for choice with a rating, in any task with a modest number of distinct stimuli."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from conflab.errors import InputError
from conflab.models.alternatives import continuous
from conflab.models.alternatives.conditions import ConditionTable
from conflab.models.alternatives.ordinal_report.by_condition import ByCondition
from conflab.models.alternatives.ordinal_report.model import OrdinalModel
from conflab.models.alternatives.rules import rule_named
from conflab.models.alternatives.task import Task
from conflab.models.alternatives.tasks import task_named
from conflab.models.base import Trials
from conflab.models.family import Lookups


def tabulate(trials: Trials, names: Sequence[str], ratings: int, **options: Any) -> Lookups:
    """The lookups end at raw confidence, so they are the same for both kinds of report."""
    return continuous.tabulate(trials, names, **options)


def build(
    names: Sequence[str], tables: Lookups, ratings: int, assumed_extra_noise: float = 0
) -> dict[str, OrdinalModel]:
    task = task_named(tables["task"].item(), assumed_extra_noise)
    return {name: rated_model(task, name, tables, ratings) for name in names}


def rated_model(task: Task, name: str, lookups: Lookups, ratings: int) -> OrdinalModel:
    """The observer with the rule of that name, who reports on a scale of so many steps."""
    rule = rule_named(name)
    if rule.towards:
        raise InputError(f"The rule '{name}' needs continuous confidence. Take it out of models.")
    noises = task.sensory_noise, continuous.PRECISION
    source = ByCondition(task, rule, ConditionTable.of(lookups, rule.statistic), noises)
    return OrdinalModel(task, source, ratings, "joint")


FAMILY = replace(continuous.FAMILY, build=build, tabulate=tabulate)
