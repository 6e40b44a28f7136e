"""What the ordinal report needs from an observer."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from conflab.models.base import Parameter

# From sigma, alpha and the sorted criteria to five rows with a column for each response: its
# probability, and that one's slopes in sigma, alpha, the criterion below it and the one above.
Probabilities = Callable[[float, float, np.ndarray], np.ndarray]


class Source(Protocol):
    @property
    def noises(self) -> tuple[Parameter, ...]:
        """The free ones among `sensory_noise` and `precision`."""

    @property
    def knots(self) -> np.ndarray:
        """Raw confidence at its least, at any kink in its distribution, and at its most."""

    def bind(
        self, stimuli: np.ndarray, choices: np.ndarray | None, ratings: np.ndarray
    ) -> Probabilities:
        """Prepare for these responses. Choices and ratings count from 0; None is any choice."""

    def draw(
        self, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Simulated choices, from 1, and raw confidence."""
