"""How a family says which summaries of the trials show its fit. Each is one panel of a figure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conflab.models.base import Trials


@dataclass(frozen=True)
class Measure:
    """A value on each trial: a column of the prepared trials, or a function of them."""

    label: str
    of: str | Callable[[Trials], np.ndarray]

    def __call__(self, trials: Trials) -> np.ndarray:
        return np.asarray(trials[self.of] if isinstance(self.of, str) else self.of(trials), float)


@dataclass(frozen=True)
class Summary:
    """A participant's mean of `y` at each `x` or, without `y`, their share of trials at each `x`.

    An `x` with many values is binned.
    """

    x: Measure
    y: Measure | None = None
    # Only the trials on which this is true. Its label is the panel's title.
    among: Measure | None = None
    # This quantile of `y` takes the place of its mean.
    quantile: float | None = None
    # A participant's quantile is taken only where they have at least so many trials.
    fewest: int = 1


ACCURACY = Measure("Accuracy", "correct")
LEVEL = Measure("Level of difficulty (1 is hardest)", lambda trials: trials["level"] + 1)
OUTCOMES = (
    Measure("Correct trials", "correct"),
    Measure("Errors", lambda trials: trials["correct"] == 0),
)
