"""What a study's trials can be.

The models take `correct`, `confidence` (from 1) and `decision_rt` (s). As the design asks, they
also take `level` (from 0), `stimulus` (0 or 1), `confidence_rt` and each factor's column. A
*stratum* is a level in a condition, and a *kind* is a stratum with a stimulus and a response.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from conflab.errors import InputError
from conflab.models.base import Trials, trial_count
from conflab.models.conditions import Factorial

# A second stage is never shorter than this many seconds.
SHORTEST_STAGE = 1e-3


@dataclass(frozen=True)
class Design(Factorial):
    ratings: int
    level_count: int = 1
    # Whether trials say which stimulus was shown. If not, neither answer can be favoured.
    sides: bool = False
    # Whether both responses share their thresholds.
    symmetric: bool = False
    # A factor's column, if that has another name.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Whether one response gave the choice and the rating, so that its time includes a second stage.
    one_response: bool = False
    # Whether each trial's second stage lasts for its confidence time, less `motor_delay` seconds.
    confidence_time: bool = False
    motor_delay: float = 0.0
    # The share of random trials, or True to fit it. `models/lapses.py` explains long ones.
    lapse: float | bool = 0.01
    long_lapses: bool = True

    @property
    def strata(self) -> int:
        return len(self.conditions) * self.level_count

    def stratum(self, trials: Trials) -> np.ndarray:
        index = np.zeros(trial_count(trials), int)
        for factor, values in self.factors.items():
            column = trials[self.columns.get(factor, factor)]
            matches = np.array([column == value for value in values])
            if len(strays := column[~matches.any(axis=0)]):
                raise InputError(
                    f"A trial has {factor} = {strays[0]}, which the fit's option 'factors' does "
                    "not list. Add it there."
                )
            index = index * len(values) + matches.argmax(axis=0)
        return index * self.level_count + (trials["level"] if self.level_count > 1 else 0)

    def stimulus(self, trials: Trials) -> np.ndarray:
        return trials["stimulus"] if self.sides else np.ones(trial_count(trials), int)

    def response(self, trials: Trials) -> np.ndarray:
        return 1 * (self.stimulus(trials) == trials["correct"])

    def kind(self, trials: Trials, response: np.ndarray | int) -> np.ndarray:
        """Each trial's place in an array shaped (response, stratum, stimulus)."""
        return (response * self.strata + self.stratum(trials)) * 2 + self.stimulus(trials)

    def stage(self, trials: Trials) -> np.ndarray:
        """The time that each trial leaves for a second stage."""
        return np.maximum(trials["confidence_rt"] - self.motor_delay, SHORTEST_STAGE)
