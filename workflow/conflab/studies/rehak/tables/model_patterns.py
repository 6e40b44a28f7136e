"""The 13 patterns in the model's simulations."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflab.models.stopping.problem import Problem
from conflab.models.stopping.simulator import simulate
from conflab.stats.patterns import pattern_table
from conflab.studies.rehak.tables.problems import Settings


def model_patterns(
    model: Settings, costs: list[float], simulation: Settings, seed: int
) -> pd.DataFrame:
    """Difficulty is −|θ|. Pressure multiplies the cost of deciding or, in `_both`, both costs."""
    rng, factor, tables = np.random.default_rng(seed), simulation["pressure"], []
    for cost in costs:
        problem = Problem(confidence_cost=cost, **model)
        relaxed = _trials(problem, simulation, rng).assign(time_pressure=0)
        hurried = replace(problem, decision_cost=factor * problem.decision_cost)
        both = replace(hurried, confidence_cost=factor * cost)
        for suffix, pressed in (("", hurried), ("_both", both)):
            trials = pd.concat([relaxed, _trials(pressed, simulation, rng).assign(time_pressure=1)])
            tables.append(pattern_table(trials).assign(experiment=f"model_{cost:g}{suffix}"))
    return pd.concat(tables)


def _trials(problem: Problem, simulation: Settings, rng: np.random.Generator) -> pd.DataFrame:
    participant = np.arange(simulation["participants"]).repeat(simulation["trials"])
    trials = simulate(problem, len(participant), rng)
    return pd.DataFrame(
        {
            "participant": participant,
            "difficulty": -np.abs(trials.theta),
            "correct": trials.correct,
            "confidence": trials.confidence,
            "decision_rt": trials.decision_time,
            "confidence_rt": trials.confidence_time,
        }
    )
