"""What the engine needs from a task: the way from a stimulus and sensory noise to a posterior."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from conflab.models.base import Parameter, Trials

# Posteriors (nodes, alternatives), and weights (rows, nodes).
Quadrature = tuple[np.ndarray, np.ndarray | csr_array]


class Task(Protocol):
    """A stimulus is a row of numbers, the first of which is its number of alternatives.

    `posteriors` and `quadrature` take stimuli that all have the same number.
    """

    @property
    def sensory_noise(self) -> Parameter:
        """The SD of a measurement, in the task's units."""

    def stimuli(self, trials: Trials) -> np.ndarray:
        """Each trial's stimulus: (trials, features)."""

    def merits(self, stimuli: np.ndarray) -> np.ndarray:
        """How good each alternative that can be among the best two is: (trials, alternatives)."""

    def noise_dimensions(self, alternatives: int) -> int:
        """How many independent measurements a trial gives."""

    def posteriors(self, stimuli: np.ndarray, sigma: float, noise: np.ndarray) -> np.ndarray:
        """The posterior after measurements with standard normal `noise`: (trials, alternatives)."""

    def quadrature(self, stimuli: np.ndarray, sigmas: np.ndarray) -> Iterator[Quadrature]:
        """Averages over the measurements, a row for each stimulus and then each sigma, in blocks.

        Alternatives beyond the third are taken to share the mean of their and its noise.
        """
