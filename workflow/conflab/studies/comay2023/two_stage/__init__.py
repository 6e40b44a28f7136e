"""The paper's two-stage fit, as a model family.

Stage 1 fits both noises to whether each choice was correct. Stage 2 holds them, and fits a line
from raw confidence to each cell's mean confidence, both rounded to one decimal. The log-likelihood
that is reported is stage 2's, as in the paper. cell_scores.py has the two ways of scoring a cell.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from conflab.fitting.estimate import Estimate
from conflab.fitting.search import Search
from conflab.models.alternatives.choices import CHOICES
from conflab.models.alternatives.conditions import (
    ConditionTable,
    tabulate_conditions,
    tabulate_readouts,
)
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import Rule, about_rules, gap, largest, rule_named
from conflab.models.alternatives.size_task import SizeTask
from conflab.models.alternatives.summaries import summaries
from conflab.models.base import CannotFit, LogLikelihood, Model, Parameter, Trials, require_known
from conflab.models.family import Family, Lookups
from conflab.studies.comay2023.two_stage.cell_scores import FLOOR, LINE_BOUNDS, SCORINGS, Cells

# The released code's bounds. It has no upper one for precision, but choices cannot tell 2000 from
# more.
SENSORY_NOISE = Parameter("sensory_noise", (0.001, 1), (0.02, 0.2), log_scale=True)
PRECISION = Parameter("precision", (4, 2000), (4, 200), log_scale=True)


def tabulate_shared() -> dict[str, np.ndarray]:
    """The readout for the paper's four rules, which is the same for every observer."""
    return tabulate_readouts([largest, gap], [CHOICES], PRECISION)


def tabulate(
    trials: Trials,
    names: Sequence[str],
    scoring: str,
    shared: Lookups | None = None,
    **observer: Any,
) -> dict[str, np.ndarray]:
    task = SizeTask(sensory_noise=SENSORY_NOISE, **observer)
    statistics = [rule_named(name).statistic for name in names]
    return tabulate_conditions(task, task.stimuli(trials), statistics, PRECISION, shared)


def build(
    names: Sequence[str], tables: Mapping[str, np.ndarray], scoring: str, **observer: Any
) -> dict[str, "TwoStageModel"]:
    require_known("scoring", scoring, SCORINGS)
    task = SizeTask(sensory_noise=SENSORY_NOISE, **observer)
    return {name: TwoStageModel(task, rule_named(name), tables, scoring) for name in names}


def estimate(
    models: Mapping[str, "TwoStageModel"], trials: Trials, seed: int
) -> dict[str, Estimate | CannotFit]:
    """Choices are the same under every rule, so stage 1 runs once for all of them."""
    if not models:
        return {}
    choices = next(iter(models.values())).choices
    try:
        search = Search(choices, trials)
    except CannotFit as reason:
        return dict.fromkeys(models, reason)
    noises = search.climb(choices.starts(trials)[0])
    estimates: dict[str, Estimate | CannotFit] = {}
    for name, model in models.items():
        cells = model.cells(noises.values, trials)
        line = model.scoring.best_line(cells)
        details = {
            "choice_log_likelihood": noises.log_likelihood,
            "missed_cells": cells.missed(line),
        }
        values, score = np.append(noises.values, line), model.scoring.log_likelihood(cells, line)
        estimates[name] = Estimate(values, score, noises.converged, details)
    return estimates


FAMILY = Family(
    title="the two-stage fits",
    models=about_rules(),
    build=build,
    tabulate=tabulate,
    tabulate_shared=tabulate_shared,
    estimate=estimate,
    summaries=summaries,
)


@dataclass(frozen=True)
class ChoiceModel(Model):
    """Stage 1: whether each choice was correct."""

    task: SizeTask
    table: ConditionTable
    parameters = (SENSORY_NOISE, PRECISION)

    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        score = self._scorer(trials)
        return lambda values: float(score(self.table.moments(*values)[0]))

    def starts(self, trials: Trials) -> list[np.ndarray]:
        """The best point of a fine grid, since a local search stalls on the likelihood's ridge."""
        axes = self.table.log_sigma, self.table.log_alpha
        sigmas, alphas = (np.linspace(axis.low, axis.high, 4 * axis.size) for axis in axes)
        by_sigma, by_alpha = axes[0].basis(sigmas).toarray(), axes[1].basis(alphas).toarray()
        accuracy = by_alpha @ np.tensordot(by_sigma, self.table.moment_splines[:, :, 0], 1)
        grid = self._scorer(trials)(accuracy)
        row, column = np.unravel_index(grid.argmax(), grid.shape)
        return [np.exp([sigmas[row], alphas[column]])]

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        (sigma, alpha), stimuli = values, self.task.stimuli(trials)
        choices, _ = observe(self.task, rule_named("max"), stimuli, sigma, alpha, rng)
        return {"choice": np.minimum(choices, CHOICES)}

    def _scorer(self, trials: Trials) -> Callable[[np.ndarray], np.ndarray]:
        conditions = self.table.conditions(self.task.stimuli(trials))
        count = len(self.table.stimuli)
        correct = np.bincount(conditions, trials["choice"] == 1, count)
        errors = np.bincount(conditions, minlength=count) - correct
        return lambda p: np.log(p.clip(FLOOR)) @ correct + np.log((1 - p).clip(FLOOR)) @ errors


class TwoStageModel(Model):
    parameters = (
        *ChoiceModel.parameters,
        *(Parameter(name, LINE_BOUNDS, (0, 1)) for name in ("intercept", "slope")),
    )

    def __init__(
        self, task: SizeTask, rule: Rule, lookups: Mapping[str, np.ndarray], scoring: str
    ) -> None:
        self.task, self.rule, self.scoring = task, rule, SCORINGS[scoring]
        self.table = ConditionTable.of(lookups, rule.statistic)
        self.choices = ChoiceModel(task, self.table)
        self._lines = np.array([rule.line_at(int(k)) for k in self.table.stimuli[:, 0]]).T

    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        return lambda v: self.scoring.log_likelihood(self.cells(v[:2], trials), v[2:])

    def cells(self, noises: np.ndarray, trials: Trials) -> Cells:
        """A cell is a number of alternatives at a difficulty, with its duds of whatever size."""
        stimuli = self.task.stimuli(trials)
        _, cell = np.unique(
            stimuli[:, 0] + 1j * stimuli[:, 1], return_inverse=True
        )  # Pairs, quickly.
        _, mean, variance = self.moments(noises)[:, self.table.conditions(stimuli)]
        observed, mean, square = (
            np.bincount(cell, values) / np.bincount(cell)
            for values in (trials["confidence"], mean, variance + mean**2)
        )
        return Cells(np.round(observed, 1), mean, np.sqrt(np.maximum(square - mean**2, 1e-8)))

    def expected(self, values: np.ndarray) -> dict[str, np.ndarray]:
        accuracy, mean, _ = self.moments(values[:2])
        return {"accuracy": accuracy, "confidence": values[2] + values[3] * mean}

    def moments(self, noises: np.ndarray) -> np.ndarray:
        """In each condition: P(correct), and raw confidence's mean and variance."""
        (accuracy, mean, square), nodes = self.table.moments(*noises), self.table.nodes
        variance = square - mean**2 - (nodes[1] - nodes[0]) ** 2 / 6  # What the nodes added.
        offset, slope = self._lines
        return np.array([accuracy, offset + slope * mean, slope**2 * variance])

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        sigma, alpha, intercept, slope = values
        choices, raw = observe(self.task, self.rule, self.task.stimuli(trials), sigma, alpha, rng)
        return {"choice": np.minimum(choices, CHOICES), "confidence": intercept + slope * raw}
