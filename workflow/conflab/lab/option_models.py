"""The multi-alternative rules on a lab's options, with sensory noise in the lab's own unit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.models.alternatives import continuous
from conflab.models.alternatives.cloud_task import CENTRE_COLUMNS, CloudTask
from conflab.models.alternatives.conditions import tabulate_conditions
from conflab.models.alternatives.ordinal_conditions import rated_model
from conflab.models.alternatives.rules import RULES, rule_named
from conflab.models.alternatives.task import Task
from conflab.models.alternatives.value_task import ValueTask
from conflab.models.base import Model, Parameter, Trials
from conflab.models.offer import Defaults, Design, Offer
from conflab.trials.options import GAPS, PREFIX, typical_lead

# The bounds and the plausible range of sensory noise, in typical leads of the best option.
BY_VALUE = ((0.05, 6), (0.2, 2))
BY_POSITION = ((0.01, 1.5), (0.05, 0.5))


def prepare(trials: Trials) -> Trials:
    own = {n.removeprefix(PREFIX): c.astype(float) for n, c in trials.items() if PREFIX in n}
    own["confidence"] = own.pop("report")
    if GAPS[0] in own:
        return own | {"gaps": np.column_stack([own[name] for name in GAPS if name in own])}
    return dict.fromkeys(CENTRE_COLUMNS, np.zeros(len(own["choice"]))) | own


def tabulate(trials: Trials, names: Sequence[str], unit: float, ratings: int) -> Trials:
    trials = prepare(trials)
    by_value = np.array("gaps" in trials)
    task, statistics = _task(by_value, unit), [rule_named(name).statistic for name in names]
    lookups = tabulate_conditions(task, task.stimuli(trials), statistics, continuous.PRECISION)
    return lookups | {"by_value": by_value}


def build(names: Sequence[str], tables: Trials, unit: float, ratings: int) -> Mapping[str, Model]:
    """`ratings` is the number of steps of the scale, or 0 for a continuous one."""
    task = _task(tables["by_value"], unit)
    if ratings:
        return {name: rated_model(task, name, tables, ratings) for name in names}
    return {name: continuous.ContinuousModel(task, rule_named(name), tables) for name in names}


def _task(by_value: np.ndarray, unit: float) -> Task:
    (low, high), (usual_low, usual_high) = np.multiply(unit, BY_VALUE if by_value else BY_POSITION)
    noise = Parameter("sensory_noise", (low, high), (usual_low, usual_high), log_scale=True)
    return ValueTask(sensory_noise=noise) if by_value else CloudTask(sensory_noise=noise)


def _defaults(design: Design) -> Defaults:
    own = {n.removeprefix(PREFIX): c for n, c in design.table.items() if n.startswith(PREFIX)}
    stimuli = pd.DataFrame(own)
    if pd.Series(design.table["confidence"]).nunique() < 2:
        raise InputError("Confidence never varies, so no rule can be fitted. Remove 'options'.")
    ratings = int(stimuli["report"].max()) if stimuli["report"].max() > 1 else 0
    weighted = [name for name, rule in RULES.items() if rule.towards]
    return Defaults(
        options={"unit": typical_lead(stimuli), "ratings": ratings},
        models=[r for r in _distinguishable(stimuli["alternatives"], ratings) if r not in weighted],
        unsuited=dict.fromkeys(weighted if ratings else [], "continuous confidence"),
        search={"random_starts": 0, "borrowed_starts": 2},
        seconds_per_participant=2,
    )


def _distinguishable(alternatives: pd.Series, ratings: int) -> list[str]:
    """Some rules differ only in how they change with the number of options."""
    if alternatives.max() == 2:
        return ["max"] if ratings else ["max", "entropy", "ratio"]
    same_as_max = ("average_residual", "contrast") if alternatives.nunique() == 1 else ()
    return [rule for rule in RULES if rule not in same_as_max]


FAMILY = replace(
    continuous.FAMILY,
    build=build,
    tabulate=tabulate,
    tabulate_shared=None,  # For one experiment, it is quicker to tabulate only the rules in use.
    prepare=prepare,
    offer=Offer(
        needs=[PREFIX + name for name in ("alternatives", "choice", "report")], defaults=_defaults
    ),
)
