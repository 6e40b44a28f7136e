"""What the engine needs from a task: the way from a stimulus and sensory noise to a posterior."""

from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from conflab.models.base import Trials


class Task(Protocol):
    """A stimulus is a row of numbers, the first of which is its number of alternatives.

    `posteriors` and `quadrature` take stimuli that all have the same number.
    """

    def stimuli(self, trials: Trials) -> np.ndarray:
        """Each trial's stimulus: (trials, features)."""

    def noise_dimensions(self, alternatives: int) -> int:
        """How many independent measurements a trial gives."""

    def posteriors(self, stimuli: np.ndarray, sigma: float, noise: np.ndarray) -> np.ndarray:
        """The posterior after measurements with standard normal `noise`: (trials, alternatives)."""

    def quadrature(
        self, stimuli: np.ndarray, sigmas: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | csr_array]:
        """Posteriors (nodes, alternatives), and their weights (stimuli x sigmas, nodes)."""
