"""What the fitted observers share: their parameters, the decision, the delays and the starts.

They decide optimally, with α = 1 and a prior centred on zero. θ is `sensitivity` × coherence, or
else each level of difficulty has a sensitivity that is θ itself. The rating is u at the end, plus
logistic noise, cut at criteria. Decision time adds a constant to the sampling time, and confidence
time adds a log-logistic time.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from conflab.models.base import (
    CannotFit,
    ModelWithInformation,
    Parameter,
    Peak,
    Scoring,
    Trials,
    trial_count,
)
from conflab.models.family import Lookups
from conflab.models.lapses import Lapses
from conflab.models.stopping import densities
from conflab.models.stopping.boundaries import decision_boundary
from conflab.models.stopping.densities import START, Setup, Slopes
from conflab.models.stopping.layout import (
    BY_INSTRUCTION,
    INSTRUCTIONS,
    PRESSURES,
    Effect,
    Layout,
    TrialLayout,
)
from conflab.models.stopping.likelihood import SHORTEST, Likelihood
from conflab.models.stopping.rating_scale import RatingScale
from conflab.models.stopping.simulator import LONG_STEP, sample_until_stop

Pair = tuple[np.ndarray, np.ndarray]

# Cells for the second stage's length. The few that a search uses overstate a person's
# log-likelihood by about 4. The many that finish and score it overstate it by about 0.2.
SEARCH_CELLS, FINAL_CELLS = 10, 48
# Up to so many trials are scored at once, which keeps their arrays in the processor's cache.
BLOCK = 1000

SENSITIVITY = Parameter("sensitivity", (0, 40), (1, 8))
DRIFT_VARIANCE = Parameter("drift_variance", (0, 9), (0, 1), variance=True)
PRIOR_SCALE = Parameter("prior_scale", (0.2, 10), (0.5, 2), log_scale=True)
DECISION_COST = Parameter("decision_cost", (0.002, 20), (0.05, 0.2), log_scale=True)
DECISION_DELAY = Parameter("decision_delay", (0, 2), (0.2, 0.4))
RATING_DELAY = Parameter("rating_delay", (0.005, 5), (0.15, 0.6), log_scale=True)
RATING_DELAY_SPREAD = Parameter("rating_delay_spread", (0.08, 2), (0.2, 0.7), log_scale=True)
# How the names begin of the parameters that mean the same whatever the second stage.
BORROWED = ("sensitivity", "drift", "prior", "decision", "practice")


def _effect(name: str) -> Parameter:
    return Parameter(name, (-2, 2), (-0.3, 0.3))


COST_BY_PRACTICE = Effect(_effect("practice_on_cost"), "decision_cost", lambda t: t["practice"])
DELAY_BY_PRACTICE = Effect(_effect("practice_on_delay"), "rating_delay", lambda t: t["practice"])
DELAY_BY_PRESSURE = Effect(
    _effect("pressure_on_delay"), "rating_delay", lambda t: t["time_pressure"] - 0.5
)
DELAY_BY_TIME = Effect(
    _effect("decision_time_on_delay"),
    "rating_delay",
    lambda t: np.log(np.maximum(t["decision_rt"], SHORTEST)),
)
DELAY_BY_RATING = Effect(_effect("rating_on_delay"), "rating_delay", lambda t: t["confidence"] - 1)


def with_practice(trials: Trials) -> Trials:
    """Add `practice`: the logarithm of each row's number among one person's, less its mean."""
    logs = np.log1p(np.arange(trial_count(trials)))
    return {**trials, "practice": logs - logs.sum() / max(len(logs), 1)}


class Guess(NamedTuple):
    """Where a search starts, in the respects in which the likelihood's peaks differ."""

    # The prior's worth in seconds, and the quantile of decision times that sets their delay.
    prior_time: float
    quantile: float
    # The second stage's share of the confidence times, under each instruction.
    shares: tuple[float, float]
    # The rating's noise, as a share of a typical u.
    noise: float
    # Whether the decision and the effects come instead from another observer's fit, if any.
    borrows: bool = False
    # For free boundaries: the lower one's distance over the upper one's, and the rate of collapse.
    shape: tuple[float, float] = (1, 0)


class Observer(ModelWithInformation):
    # What governs sampling after the decision, each with the column that it depends on.
    second: tuple[tuple[Parameter, str], ...]
    # The tables are piecewise linear, so smaller gains than this only chase their kinks.
    tolerance, hopeless_share = 0.01, 0.003
    # Whether the likelihood sums over cells of the second stage's time, and if they are fine.
    uses_cells, is_fine = True, False
    # With and without confidence times: the few of many starts that, between them, came closest to
    # the best peaks in the data of Herregods et al.
    guesses: tuple[Guess, ...]
    untimed_guesses: tuple[Guess, ...]

    def __init__(
        self,
        lookups: Lookups,
        ratings: int,
        lapse_rate: float,
        *,
        drift_variability: bool = False,
        practice: bool = False,
        delay_by_instruction: bool = False,
        delay_by_decision_time: bool = False,
        delay_by_rating: bool = False,
        confidence_times: bool = True,
        pressures: Sequence[str] = PRESSURES,
        levels: int = 0,
    ) -> None:
        """`pressures` are those that the trials have. With `levels`, they need no coherence.

        Without `confidence_times`, the likelihood is of the choice, its time and the rating.
        """
        self.lookups, self.lapse_rate, self.scale = lookups, lapse_rate, RatingScale(ratings)
        self.pressures, self.levels = pressures, levels
        self.cells = densities.cells_of(confidence_times, SEARCH_CELLS)
        codes: dict[str, Sequence[object]] = dict.fromkeys(pressures, INSTRUCTIONS)
        codes |= {"level": range(1, levels + 1)} if levels > 1 else {}
        quantities = [
            (replace(SENSITIVITY, plausible=(0.3, 3)) if levels else SENSITIVITY, "level"),
            *[(DRIFT_VARIANCE, "")] * drift_variability,
            (PRIOR_SCALE, ""),
            (DECISION_COST, "time_pressure"),
            *self.second,
            (DECISION_DELAY, ""),
        ]
        effects = [COST_BY_PRACTICE] * practice
        if confidence_times:
            quantities.append((RATING_DELAY, BY_INSTRUCTION if delay_by_instruction else ""))
            quantities.append((RATING_DELAY_SPREAD, ""))
            effects += [DELAY_BY_PRACTICE] * practice
            effects += [DELAY_BY_PRESSURE] * (delay_by_instruction and "time_pressure" in codes)
            effects += [DELAY_BY_TIME] * delay_by_decision_time
            effects += [DELAY_BY_RATING] * delay_by_rating
        self.layout = Layout(quantities, effects, codes)
        self.parameters = (*self.layout.parameters, *self.scale.parameters)
        self.rating_part = slice(len(self.layout.parameters), None)

    @abstractmethod
    def slopes(self, setup: Setup) -> Slopes:
        """The slopes of each attentive trial's density by the entries of `setup`.

        The density is its own slope by `log_weight`, the decision's log density without drift.
        """

    @abstractmethod
    def sample_on(self, setup: Setup, rng: np.random.Generator) -> Pair:
        """Simulated s and y at the end of the second stage."""

    @abstractmethod
    def second_start(
        self, age: float, y: float, rts: np.ndarray, share: float, guess: Guess
    ) -> dict[str, float]:
        """Values of `second` that fill about `share` of these times after deciding at s and y."""

    def coherence(self, trials: Trials) -> np.ndarray:
        return np.ones(trial_count(trials)) if self.levels else trials["coherence"]

    def finer(self) -> "Observer | None":
        if self.is_fine or not self.uses_cells:
            return None
        finer = copy(self)
        finer.cells = densities.cells_of(self.cells.timed, FINAL_CELLS)
        finer.is_fine, finer.tolerance = True, 0.02
        return finer

    def scoring(self, trials: Trials) -> Scoring:
        for column in self.pressures:
            if len(np.unique(trials[column])) < 2:
                raise CannotFit(f"{column} has only one level")
        if not self.layout.cells(trials, "level").any(axis=1).all():
            raise CannotFit("a level of difficulty has no trials")
        count = trial_count(trials)
        blocks = [
            Likelihood(self, {name: column[rows] for name, column in trials.items()})
            for rows in np.array_split(np.arange(count), ceil(count / BLOCK))
        ]

        def scoring(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            total, gradient, information = 0.0, np.zeros(len(values)), np.zeros((len(values),) * 2)
            for block in blocks:
                density, scores = block.of_trials(values)
                total += float(np.log(density).sum())
                gradient += scores.sum(axis=1)
                information += scores @ scores.T
            return total, gradient, information

        return scoring

    def setup(self, values: np.ndarray, trials: Trials) -> dict[str, np.ndarray]:
        """Each quantity on each trial. The rating's delay is right once trials have responses."""
        unknown = dict.fromkeys(("decision_rt", "confidence"), np.ones(trial_count(trials)))
        layout = TrialLayout(self.layout, {**unknown, **trials})
        return layout.quantities(values[: self.rating_part.start])

    def at_decision(self, values: np.ndarray, trials: Trials) -> dict[str, np.ndarray]:
        """`setup`, with the s and y of decisions that are made at the trials' times."""
        setup = self.setup(values, trials)
        time = np.maximum(trials["decision_rt"] - setup["decision_delay"], 0)
        age = setup["prior_scale"] ** -2 + time
        u = decision_boundary(START)(setup["decision_cost"] ** (2 / 3) * age)
        return setup | {"age": age, "y": u * np.sqrt(age)}

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        setup = self.setup(values, trials)
        mean = setup["sensitivity"] * self.coherence(trials) / np.sqrt(2)
        drift = rng.normal(mean, np.sqrt(setup.get("drift_variance", 0)))
        prior_time = setup["prior_scale"] ** -2
        rate = setup["decision_cost"] ** (2 / 3)
        boundary = decision_boundary(START)
        decided, y = sample_until_stop(boundary, rate, prior_time, 0, drift, rng, LONG_STEP)
        choice = np.where(y > 0, 1, -1)
        setup |= {"age": decided, "y": choice * y, "drift": choice * drift}
        rated, y = self.sample_on(setup, rng)
        attentive = {
            "correct": (choice > 0).astype(int),
            "confidence": self.scale.simulate(values[self.rating_part], y / np.sqrt(rated), rng),
            "decision_rt": decided - prior_time + setup["decision_delay"],
        }
        if self.cells.timed:
            median = self.setup(values, {**trials, **attentive})["rating_delay"]
            delay = median * np.exp(rng.logistic(0, setup["rating_delay_spread"]))
            attentive["confidence_rt"] = rated - decided + delay
        return Lapses(self.scale.ratings).mixed(self.lapse_rate, attentive, rng)

    def starts(self, trials: Trials) -> list[np.ndarray]:
        return self.starts_after(trials, {})

    def starts_after(
        self, trials: Trials, earlier: Mapping[str, Sequence[Peak]]
    ) -> list[np.ndarray]:
        peaks = [own[0] for own in earlier.values()]
        other = max(peaks, key=lambda peak: peak.log_likelihood).estimates if peaks else {}
        shared = {name: value for name, value in other.items() if name.startswith(BORROWED)}
        guesses = self.guesses if self.cells.timed else self.untimed_guesses
        return [self._start(trials, guess, shared if guess.borrows else {}) for guess in guesses]

    def _start(self, trials: Trials, guess: Guess, shared: Mapping[str, float]) -> np.ndarray:
        """Values that roughly give the person's accuracy, times and ratings."""
        rt, cells = trials["decision_rt"], self.layout.cells
        # Without confidence times, they are taken to be as long as the decisions.
        confidence_rt = np.maximum(trials["confidence_rt"] if self.cells.timed else rt, SHORTEST)
        delay = shared.get("decision_delay", 0.8 * np.quantile(rt, guess.quantile))
        prior_time = shared.get("prior_scale", guess.prior_time**-0.5) ** -2

        def typical(rts: np.ndarray) -> tuple[float, float]:
            # A constant boundary at y = ±√t is reached after about t.
            time = max(np.mean(rts) - delay, 0.05)
            return prior_time + time, np.sqrt(time / (prior_time + time))

        age, u = typical(rt)
        accuracy = [np.mean(trials["correct"][own]) for own in cells(trials, "level")]
        odds = 1 / np.clip(1 - np.array(accuracy), 0.02, 0.48) - 1
        theta = np.log(odds) / np.sqrt(2 * (age - prior_time))
        decisions = [typical(rt[own]) for own in cells(trials, "time_pressure")]
        instructed = zip(cells(trials, BY_INSTRUCTION), guess.shares, strict=False)
        rated = [(confidence_rt[own], share) for own, share in instructed]
        seconds = [self.second_start(age, u * age**0.5, *each, guess) for each in rated]
        scaled_time = decision_boundary(START).time_of
        own = {
            "sensitivity": theta / max(np.mean(self.coherence(trials)), 0.01),
            "drift_variance": 0.2,
            "prior_scale": prior_time**-0.5,
            "decision_cost": [(scaled_time(np.array(h)) / s) ** 1.5 for s, h in decisions],
            **{name: [second[name] for second in seconds] for name in seconds[0]},
            "decision_delay": delay,
            "rating_delay": [(1 - share) * np.median(rts) for rts, share in rated],
            "rating_delay_spread": 0.4,
        }
        scale = self.scale.start(trials["confidence"], u, guess.noise * u)
        return self.borrow(np.r_[self.layout.values(own), scale], shared)
