"""The dual-decision observers as a model family.

Trials need `strength_1` and `strength_2` (unsigned, in any one unit), `correct_1` and `correct_2`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import bdtrc, ndtr, ndtri

from conflab.models.base import (
    CannotFit,
    LogLikelihood,
    Model,
    ModelWithInformation,
    Parameter,
    Scoring,
    Surface,
    Trials,
    require_known,
)
from conflab.models.dual_decision import presentation, surfaces
from conflab.models.dual_decision.probabilities import (
    Outcomes,
    constant_criterion,
    noisy_confidence,
    steady_confidence,
)
from conflab.models.dual_decision.responses import Traits, respond, variance_from_cv
from conflab.models.family import Family
from conflab.models.offer import Defaults, Design, Offer

COLUMNS = ("strength_1", "strength_2", "correct_1", "correct_2")
# Added to every probability: differences of normal integrals are not resolved below it.
FLOOR = 1e-12
LARGEST_CV = 5
# The first decisions must beat guessing at this level, or every estimate would be arbitrary.
ABOVE_CHANCE = 0.05
# Without a lapse, one slip on an easy trial inflates the noise. Fitting one costs much precision.
ASSUMED_LAPSE = 0.01

# The unit of strength is the lab's, so the bounds are wide and the start comes from the trials.
SENSORY_NOISE = Parameter("sensory_noise", (1e-9, 1e9), (0.5, 2), log_scale=True)
BIAS = Parameter("confidence_bias", (0.02, 50), (0.25, 8), log_scale=True)
# Fitted as a variance, as the likelihood has no slope in the CV at zero and searches stall there.
VARIANCE = Parameter(
    "confidence_variance", (0, variance_from_cv(LARGEST_CV)), (0, 3.25), variance=True
)
SHIFT = Parameter("criterion_shift", (-5, 5), (-0.5, 1.5))
LAPSE = Parameter("lapse", (0, 0.5), (0, 0.2))

# Each model's free parameters beside the sensory noise, and the traits that it fixes.
MODELS: dict[str, tuple[tuple[Parameter, ...], dict[str, float]]] = {
    "ideal": ((), {}),
    "bias": ((BIAS,), {}),
    "noise": ((VARIANCE,), {}),
    "bias_noise": ((BIAS, VARIANCE), {}),
    "constant_shift": ((SHIFT,), {}),
    "no_shift": ((), {SHIFT.name: 0}),
}
STARTS = {BIAS.name: 1.3, VARIANCE.name: 0.3, SHIFT.name: 0.5, LAPSE.name: 0.02}


def build(names: Sequence[str], lapse: bool | float = False) -> dict[str, "Observer"]:
    """`lapse` is True to fit the share of guesses, or else the share to assume."""
    for name in names:
        require_known("dual-decision model", name, MODELS)
    return {name: Observer(*MODELS[name], lapse=lapse) for name in names}


def _defaults(design: Design) -> Defaults:
    return Defaults(
        options={"lapse": design.study.get("dual_decision", {}).get("lapse", ASSUMED_LAPSE)},
        models=list(MODELS),
        reference="ideal",
        search={"random_starts": 0, "borrowed_starts": 1},
        seconds_per_participant=0.3,
    )


FAMILY = Family(
    title="the dual-decision observers",
    models=presentation.ABOUT,
    build=build,
    summaries=lambda model: presentation.SUMMARIES,
    nuisance=["lapse"],
    offer=Offer(needs=COLUMNS, defaults=_defaults),
)


class Observer(ModelWithInformation):
    def __init__(
        self, free: Sequence[Parameter], fixed: Mapping[str, float], lapse: bool | float
    ) -> None:
        self.parameters = (SENSORY_NOISE, *free, *([LAPSE] if lapse is True else []))
        self.fixed = dict(fixed) | ({} if lapse is True else {LAPSE.name: float(lapse or 0)})

    def traits(self, values: np.ndarray) -> Traits:
        return Traits(**self.fixed, **dict(zip(self.names, values.tolist(), strict=True)))

    def scoring(self, trials: Trials) -> Scoring:
        outcomes, counts = _distinct(trials)
        names, noisy = self.names, VARIANCE in self.parameters
        logged = np.array([1.0 * parameter.log_scale for parameter in self.parameters])

        def evaluate(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            traits = self.traits(values)
            attentive, slopes = _without_lapses(traits, outcomes, noisy)
            chances = _with_lapses(attentive, traits.lapse) + FLOOR
            if LAPSE.name in names:
                slopes[LAPSE.name] = (0.25 - attentive) / (1 - traits.lapse)
            scores = np.array([slopes[name] for name in names]) / chances
            scores *= ((1 - traits.lapse) / values**logged)[:, None]
            return float(counts @ np.log(chances)), scores @ counts, scores * counts @ scores.T

        return evaluate

    def surface(self, trials: Trials, fitted: np.ndarray, names: Sequence[str]) -> Surface | None:
        lapse = self.fixed.get(LAPSE.name, 0)
        if set(names) != {BIAS.name, VARIANCE.name} or lapse < surfaces.LEAST_LAPSE:
            return None
        *nodes, heights = surfaces.surface(
            *_distinct(trials), fitted[0], lapse, BIAS.bounds, VARIANCE.bounds[1]
        )
        return dict(zip([BIAS.name, VARIANCE.name], nodes, strict=True)), heights

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        return respond(self.traits(values), trials["strength_1"], trials["strength_2"], rng)

    def starts(self, trials: Trials) -> list[np.ndarray]:
        usual = STARTS | {SENSORY_NOISE.name: _rough_noise(trials)}
        starts = [usual]
        if LAPSE in self.parameters and VARIANCE in self.parameters:
            # Lapses and very noisy confidence explain the same slips, so each has a basin.
            starts.append(usual | {BIAS.name: 5, VARIANCE.name: 3})
        return list(map(self.values_from, starts))

    def borrow(self, own: np.ndarray, other: Mapping[str, float]) -> np.ndarray:
        """What the other model lacks takes the ideal value, so a nested model's fit is a start."""
        return super().borrow(own, {BIAS.name: 1, VARIANCE.name: 0, **other})


class FirstDecision(Model):
    """The first decision alone, whose sensory noise owes nothing to a model of confidence."""

    parameters = (SENSORY_NOISE,)

    def __init__(self, lapse: float = 0) -> None:
        self.lapse = lapse

    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        signed = trials["strength_1"] * (2 * trials["correct_1"] - 1)
        return lambda values: float(np.log(self._chance(signed / values[0]) + FLOOR).sum())

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        chances = self._chance(trials["strength_1"] / values[0])
        return {"correct_1": (rng.random(len(chances)) < chances).astype(int)}

    def starts(self, trials: Trials) -> list[np.ndarray]:
        return [np.array([_rough_noise(trials)])]

    def curvature(self, trials: Trials) -> float:
        return len(trials["correct_1"])

    def _chance(self, signed: np.ndarray) -> np.ndarray:
        return (1 - self.lapse) * ndtr(signed) + self.lapse / 2


def outcome_probabilities(traits: Traits, strength_1: Any, strength_2: Any) -> np.ndarray:
    """P(correct_1, correct_2) for each pair of strengths, shaped (2, 2, pairs). 0 is an error."""
    grid = np.broadcast_arrays(strength_1, strength_2, [[[0]], [[1]]], [[0], [1]])
    outcomes = Outcomes.of(*(column.ravel() for column in grid))
    attentive, _ = _without_lapses(traits, outcomes, traits.confidence_variance > 0)
    return _with_lapses(attentive, traits.lapse).reshape(grid[0].shape)


def _without_lapses(
    traits: Traits, outcomes: Outcomes, noisy: bool
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The probabilities, and their slopes by each parameter, or by its log on a log scale."""
    noise, bias = traits.sensory_noise, traits.confidence_bias
    if traits.criterion_shift is not None:
        rows, by = constant_criterion(outcomes, noise, traits.criterion_shift), [SHIFT.name]
    elif noisy:
        rows = noisy_confidence(outcomes, noise, bias, traits.confidence_variance)
        by = [BIAS.name, VARIANCE.name]
    else:
        rows, by = steady_confidence(outcomes, noise, bias), [BIAS.name]
    return np.maximum(rows[0], 0), {n: rows[i] for i, n in enumerate([SENSORY_NOISE.name, *by], 1)}


def _with_lapses(attentive: np.ndarray, lapse: float) -> np.ndarray:
    return (1 - lapse) * attentive + lapse / 4 if lapse else attentive


def _distinct(trials: Trials) -> tuple[Outcomes, np.ndarray]:
    """Each kind of trial once, with its count. np.unique over rows takes ten times as long."""
    table = np.array([trials[column] for column in COLUMNS], dtype=float)
    table = table[:, np.lexsort(table)]
    firsts = np.flatnonzero(np.append(True, (table[:, 1:] != table[:, :-1]).any(axis=0)))
    counts = np.append(firsts[1:], table.shape[1]) - firsts
    return Outcomes.of(*table[:, firsts]), counts.astype(float)


def _rough_noise(trials: Trials) -> float:
    """The noise at which a stimulus of the median strength gives the first decisions' accuracy."""
    shown = trials["strength_1"] > 0
    correct = trials["correct_1"][shown]
    if correct.all():
        raise CannotFit("no first decision on a stimulus above zero strength was an error")
    if bdtrc(correct.sum() - 1, len(correct), 0.5) >= ABOVE_CHANCE:
        raise CannotFit("the first decisions were not significantly above chance")
    return np.median(trials["strength_1"][shown]) / ndtri(max(correct.mean(), 0.55))
