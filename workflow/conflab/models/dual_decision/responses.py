"""Simulate both decisions of a trial."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Traits:
    """One observer. The defaults are the ideal observer's."""

    sensory_noise: float
    # m: the noise that the observer believes they have, over the true one. Above 1 is doubt.
    confidence_bias: float = 1.0
    # The variance of ln m across trials.
    confidence_variance: float = 0.0
    # If set, the second criterion lies this many sensory SDs to the left, whatever the confidence.
    criterion_shift: float | None = None
    # The share of trials on which both responses are guesses.
    lapse: float = 0.0


def variance_from_cv(cv: float) -> float:
    """The variance of ln m at which a log-normal m has this coefficient of variation."""
    return np.log1p(np.square(cv))


def cv_from_variance(variance: float) -> float:
    return np.sqrt(np.expm1(variance))


def respond(
    traits: Traits, strength_1: np.ndarray, strength_2: np.ndarray, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """`correct_1` and `correct_2` for stimuli of these unsigned strengths, in any shape."""
    shape, variance = strength_1.shape, traits.confidence_variance
    # The first evidence is signed towards the correct side, the second towards the right.
    evidence_1 = rng.normal(strength_1 / traits.sensory_noise)
    correct_1 = evidence_1 > 0
    evidence_2 = rng.normal(np.where(correct_1, strength_2, -strength_2) / traits.sensory_noise)
    bias = traits.confidence_bias * rng.lognormal(-variance / 2, np.sqrt(variance), shape)
    shift = np.abs(evidence_1) / bias if traits.criterion_shift is None else traits.criterion_shift
    correct = np.array([correct_1, (evidence_2 > -shift) == correct_1], dtype=int)
    lapsed = rng.random(shape) < traits.lapse
    correct[:, lapsed] = rng.integers(2, size=(2, lapsed.sum()))
    return {"correct_1": correct[0], "correct_2": correct[1]}
