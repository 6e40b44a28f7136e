"""Run an observer through a session, with constant stimuli or a staircase."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conflab.models.dual_decision.responses import Traits, respond

# A staircase can move this many steps above and below its start.
STEPS_UP, STEPS_DOWN = 8, 24


@dataclass(frozen=True)
class Staircase:
    """One step harder after `down` correct first decisions in a row; easier after an error."""

    start: float
    factor: float
    down: int

    @property
    def rungs(self) -> np.ndarray:
        return self.start * self.factor ** np.arange(STEPS_UP, -STEPS_DOWN - 1, -1.0)

    def walk(self, correct: np.ndarray) -> np.ndarray:
        """The rung of each trial, given whether it would be correct on each: (trials, rungs)."""
        path, rung, run = [], STEPS_UP, 0
        for outcomes in correct:
            path.append(rung)
            run = run + 1 if outcomes[rung] else 0
            if run == 0:
                rung = max(rung - 1, 0)
            elif run == self.down:
                rung, run = min(rung + 1, STEPS_UP + STEPS_DOWN), 0
        return np.array(path)


def draw_strengths(
    levels: Sequence[float], trials: int, rng: np.random.Generator, jitter: float = 0
) -> np.ndarray:
    """Strengths shaped (2, trials): every pair of levels equally often, in a random order."""
    pairs = rng.permutation(np.resize(rng.permutation(len(levels) ** 2), trials))
    chosen = np.array(levels, dtype=float)[np.array(np.divmod(pairs, len(levels)))]
    return chosen * rng.lognormal(0, jitter, chosen.shape)


def run_session(
    traits: Traits,
    strengths: np.ndarray,
    rng: np.random.Generator,
    staircase: Staircase | None = None,
) -> dict[str, np.ndarray]:
    """Each trial's strengths and outcomes. A staircase's value multiplies `strengths`."""
    first, second = strengths[..., None] * (staircase.rungs if staircase else 1)
    # Every trial is answered on every rung at once, and the walk picks the one that was shown.
    possible = {"strength_1": first, "strength_2": second} | respond(traits, first, second, rng)
    rung = staircase.walk(possible["correct_1"]) if staircase else 0
    return {name: values[np.arange(len(first)), rung] for name, values in possible.items()}
