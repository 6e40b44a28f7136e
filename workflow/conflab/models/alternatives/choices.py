"""The choice as the models record it: the first alternative, the second, or any of the others."""

import numpy as np

from conflab.models.base import CannotFit, Trials

CHOICES = 3


def observed_choices(trials: Trials, alternatives: np.ndarray) -> np.ndarray:
    """The trials' choices, counted from 0."""
    choices = trials["choice"]
    if not np.all(np.isin(choices, 1 + np.arange(CHOICES)) & (choices <= alternatives)):
        raise CannotFit("a choice is missing or not among the alternatives")
    return choices.astype(int) - 1


def guess_probabilities(alternatives: np.ndarray) -> np.ndarray:
    """The chance of each choice on a lapse: (trials, choices)."""
    each = 1 / alternatives
    return np.column_stack([each, each, 1 - 2 * each])


def with_lapses(
    choices: np.ndarray, alternatives: np.ndarray, lapse: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Simulated choices, from 1, with a share of them guessed; and which those are."""
    lapses, choices = rng.random(len(choices)) < lapse, choices.copy()
    choices[lapses] = 1 + rng.integers(alternatives[lapses].astype(int))
    return np.minimum(choices, CHOICES), lapses
