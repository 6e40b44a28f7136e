"""The family for choice with a rating, in any task with a modest number of distinct stimuli."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from conflab.errors import InputError
from conflab.models.alternatives import continuous
from conflab.models.alternatives.continuous import tabulate_shared as tabulate_shared
from conflab.models.alternatives.ratings.by_condition import ByCondition
from conflab.models.alternatives.ratings.model import OrdinalModel
from conflab.models.base import Trials


def tabulate(
    trials: Trials, names: Sequence[str], ratings: int, **options: Any
) -> dict[str, np.ndarray]:
    return continuous.tabulate(trials, names, **options)


def build(
    names: Sequence[str], tables: Mapping[str, np.ndarray], ratings: int, **options: Any
) -> dict[str, OrdinalModel]:
    """The same tasks, rules and tables as for the continuous report."""
    twins = continuous.build(names, tables, **options)
    return {name: with_ratings(name, twin, ratings) for name, twin in twins.items()}


def with_ratings(name: str, twin: continuous.ContinuousModel, ratings: int) -> OrdinalModel:
    """The same observer, reporting on a scale of so many steps."""
    if twin.rule.towards:
        raise InputError(f"The rule '{name}' needs continuous confidence. Take it out of models.")
    source = ByCondition(twin.task, twin.rule, twin.table, twin.parameters[:2])
    return OrdinalModel(twin.task, source, ratings, "joint")
