"""The multi-alternative rules on a lab's options, with sensory noise in the lab's own unit."""

from collections.abc import Mapping, Sequence

import numpy as np

from conflab.models.alternatives.cloud_task import CENTRE_COLUMNS, CloudTask
from conflab.models.alternatives.conditions import tabulate_conditions
from conflab.models.alternatives.continuous import PRECISION, ContinuousModel
from conflab.models.alternatives.ordinal_conditions import with_ratings
from conflab.models.alternatives.rules import rule_named
from conflab.models.alternatives.task import Task
from conflab.models.alternatives.value_task import ValueTask
from conflab.models.base import Model, Parameter, Trials
from conflab.trials.options import GAPS, PREFIX

# The bounds and the plausible range of sensory noise, in typical leads of the best option.
BY_VALUE = ((0.05, 6), (0.2, 2))
BY_POSITION = ((0.01, 1.5), (0.05, 0.5))


def prepare(trials: Trials) -> Trials:
    """The trials that have a display, a choice and a report."""
    own = {n.removeprefix(PREFIX): c.astype(float) for n, c in trials.items() if PREFIX in n}
    own["confidence"] = own.pop("report")
    complete = np.isfinite([own[name] for name in ("alternatives", "choice", "confidence")])
    own = {name: column[complete.all(axis=0)] for name, column in own.items()}
    if GAPS[0] in own:
        return own | {"gaps": np.column_stack([own[name] for name in GAPS if name in own])}
    return dict.fromkeys(CENTRE_COLUMNS, np.zeros(len(own["choice"]))) | own


def tabulate(trials: Trials, names: Sequence[str], unit: float, ratings: int) -> Trials:
    trials = prepare(trials)
    by_value = np.array("gaps" in trials)
    task, statistics = _task(by_value, unit), [rule_named(name).statistic for name in names]
    tables = tabulate_conditions(task, task.stimuli(trials), statistics, PRECISION)
    return tables | {"by_value": by_value}


def build(names: Sequence[str], tables: Trials, unit: float, ratings: int) -> Mapping[str, Model]:
    """`ratings` is the number of steps of the scale, or 0 for a continuous one."""
    task = _task(tables["by_value"], unit)
    models = {name: ContinuousModel(task, rule_named(name), tables) for name in names}
    if ratings:
        return {name: with_ratings(name, model, ratings) for name, model in models.items()}
    return models


def _task(by_value: np.ndarray, unit: float) -> Task:
    (low, high), (usual_low, usual_high) = np.multiply(unit, BY_VALUE if by_value else BY_POSITION)
    noise = Parameter("sensory_noise", (low, high), (usual_low, usual_high), log_scale=True)
    return ValueTask(sensory_noise=noise) if by_value else CloudTask(sensory_noise=noise)
