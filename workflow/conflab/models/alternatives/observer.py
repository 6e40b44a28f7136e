"""Plain simulation of the observer, trial by trial."""

from collections.abc import Iterator

import numpy as np

from conflab.models.alternatives.rules import Rule
from conflab.models.alternatives.task import Task

# Of a Dirichlet variable. A posterior of exactly zero would have no distribution.
SMALLEST_SHAPE = 1e-12


def draw_readout(posteriors: np.ndarray, alpha: float, rng: np.random.Generator) -> np.ndarray:
    """q ~ Dirichlet(alpha p). Drawn in logarithms, since gammas of small shape underflow."""
    shapes = np.maximum(alpha * posteriors, SMALLEST_SHAPE)
    logs = np.log(rng.gamma(shapes + 1)) - rng.exponential(size=shapes.shape) / shapes
    q = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return q / q.sum(axis=-1, keepdims=True)


def readouts(
    task: Task, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each number of alternatives: which trials have it, and a draw of q for each."""
    for alternatives in np.unique(stimuli[:, 0]).astype(int):
        these = stimuli[:, 0] == alternatives
        noise = rng.standard_normal((these.sum(), task.noise_dimensions(alternatives)))
        yield these, draw_readout(task.posteriors(stimuli[these], sigma, noise), alpha, rng)


def observe(
    task: Task,
    rule: Rule,
    stimuli: np.ndarray,
    sigma: float,
    alpha: float,
    rng: np.random.Generator,
    weight: float = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's choice, numbered from 1, and raw confidence."""
    choices, confidence = np.empty(len(stimuli), dtype=int), np.empty(len(stimuli))
    for these, q in readouts(task, stimuli, sigma, alpha, rng):
        choices[these], confidence[these] = q.argmax(axis=1) + 1, rule.confidence(q, weight)
    return choices, confidence
