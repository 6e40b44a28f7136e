"""What the fitted observers share: the decision, the delays, lapses and the likelihood.

They decide optimally, with α = 1 and a prior centred on zero. θ is `sensitivity` × coherence, or
else each level of difficulty has a sensitivity that is θ itself. The rating is u at the end, plus
logistic noise, cut at criteria. Decision time adds a constant to the sampling time, and confidence
time adds a log-logistic time.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conflab.models.base import (
    CannotFit,
    LogLikelihood,
    LogLikelihoodAndGradient,
    Model,
    Parameter,
    Trials,
    trial_count,
)
from conflab.models.family import Lookups
from conflab.models.stopping import densities
from conflab.models.stopping.boundaries import decision_boundary
from conflab.models.stopping.densities import START
from conflab.models.stopping.rating_scale import RatingScale
from conflab.models.stopping.simulator import sample_until_stop

# Each parameter's value on each trial, by its name without the instruction.
Setup = Mapping[str, np.ndarray]
Pair = tuple[np.ndarray, np.ndarray]

INSTRUCTIONS = ("accurate", "fast")
# The columns that say which of those applied to the decision, and to the rating.
PRESSURES = ("time_pressure", "confidence_pressure")
# A lapse is a random choice and rating, with exponential times of this mean.
LAPSE_SECONDS = 1.0
# The relative step of the differences in the gradient.
NUDGE = 1e-6
# A confidence time recorded as zero is taken as this many seconds.
SHORTEST = 1e-3

SENSITIVITY = Parameter("sensitivity", (0, 40), (1, 8))
PRIOR_SCALE = Parameter("prior_scale", (0.2, 10), (0.5, 2), log_scale=True)
DECISION_COST = Parameter("decision_cost", (0.002, 20), (0.05, 0.2), log_scale=True)
DECISION_DELAY = Parameter("decision_delay", (0, 2), (0.2, 0.4))
RATING_DELAY = Parameter("rating_delay", (0.005, 5), (0.15, 0.6), log_scale=True)
RATING_DELAY_SPREAD = Parameter("rating_delay_spread", (0.08, 2), (0.2, 0.7), log_scale=True)
OF_THE_DECISION = (PRIOR_SCALE.name, DECISION_COST.name, DECISION_DELAY.name)


class Decision(NamedTuple):
    """Each trial at the moment of its decision."""

    drift: np.ndarray
    prior_time: np.ndarray
    age: np.ndarray  # s
    u: np.ndarray

    @property
    def y(self) -> np.ndarray:
        return self.u * np.sqrt(self.age)


class Observer(Model):
    # What governs sampling after the decision, and whether it shifts the rating's delay.
    second: Parameter
    timing: tuple[str, ...] = (RATING_DELAY.name, RATING_DELAY_SPREAD.name)
    # For each start: the prior's worth in seconds, the quantile of decision times that sets their
    # delay, and the second stage's share of confidence times. Optima differ mostly in these.
    start_choices: tuple[tuple[float, float, float], ...]

    def __init__(
        self,
        lookups: Lookups,
        ratings: int,
        lapse_rate: float,
        delay_by_instruction: bool = False,
        pressures: Sequence[str] = PRESSURES,
        levels: int = 0,
    ) -> None:
        """`pressures` are those that the trials have. With `levels`, they need no coherence."""
        self.lookups, self.lapse_rate, self.scale = lookups, lapse_rate, RatingScale(ratings)
        self.pressures, self.levels = pressures, levels
        # The columns on which parameters depend, each with the names of its values.
        self.varied: dict[str, Sequence[object]] = dict.fromkeys(pressures, INSTRUCTIONS)
        self.varied |= {"level": range(1, levels + 1)} if levels > 1 else {}
        # Each parameter, with the column that it depends on if that is among them.
        self.layout = {
            replace(SENSITIVITY, plausible=(0.3, 3)) if levels else SENSITIVITY: "level",
            PRIOR_SCALE: "",
            DECISION_COST: "time_pressure",
            self.second: "confidence_pressure",
            DECISION_DELAY: "",
            RATING_DELAY: "confidence_pressure" if delay_by_instruction else "",
            RATING_DELAY_SPREAD: "",
        }
        own = [
            replace(p, name=f"{p.name}_{value}" if value else p.name)
            for p, column in self.layout.items()
            for value in self.varied.get(column, [""])
        ]
        self.parameters, self.rating_part = (*own, *self.scale.parameters), slice(len(own), None)

    def coherence(self, trials: Trials) -> np.ndarray:
        return np.ones(trial_count(trials)) if self.levels else trials["coherence"]

    def cells(self, trials: Trials, column: str) -> list[np.ndarray]:
        """Which trials have each value of a column, or all of them if nothing depends on it."""
        if column not in self.varied:
            return [np.full(trial_count(trials), True)]
        return [trials[column] == index for index in range(len(self.varied[column]))]

    @abstractmethod
    def endings(self, setup: Setup, decision: Decision, rt: np.ndarray) -> Pair:
        """The ways to end after the decision: weights and last u, each (ways, trials)."""

    @abstractmethod
    def delay_density(self, setup: Setup, rt: np.ndarray) -> np.ndarray:
        """The density of the delay that completes the confidence time, for each way to end."""

    @abstractmethod
    def sample_on(self, setup: Setup, decision: Decision, rng: np.random.Generator) -> Pair:
        """Simulated s and y at the end of the second stage."""

    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        likelihood = Likelihood(self, trials)
        return lambda values: float(np.log(likelihood.of_trials(values)).sum())

    def log_likelihood_and_gradient(self, trials: Trials) -> LogLikelihoodAndGradient:
        return Likelihood(self, trials).with_gradient

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        setup = {name: values[index] for name, index in self.indices(trials).items()}
        drift = setup["sensitivity"] * self.coherence(trials) / np.sqrt(2)
        count, prior_time = len(drift), setup["prior_scale"] ** -2
        rate = setup["decision_cost"] ** (2 / 3)
        decided, y = sample_until_stop(decision_boundary(START), rate, prior_time, 0, drift, rng)
        correct = y > 0
        rated, y = self.sample_on(
            setup, Decision(drift, prior_time, decided, y / np.sqrt(decided)), rng
        )
        delay = setup["rating_delay"] * np.exp(rng.logistic(0, setup["rating_delay_spread"]))
        u = np.where(correct, y, -y) / np.sqrt(rated)
        attentive = {
            "correct": correct.astype(int),
            "confidence": self.scale.simulate(values[self.rating_part], u, rng),
            "decision_rt": decided - prior_time + setup["decision_delay"],
            "confidence_rt": rated - decided + delay,
        }
        lapses = (
            rng.integers(2, size=count),
            rng.integers(self.scale.ratings, size=count) + 1,
            *rng.exponential(LAPSE_SECONDS, (2, count)),
        )
        lapsed = rng.random(count) < self.lapse_rate
        pairs = zip(attentive.items(), lapses, strict=True)
        return {name: np.where(lapsed, lapse, column) for (name, column), lapse in pairs}

    def indices(self, trials: Trials) -> dict[str, np.ndarray]:
        """For each name in a Setup, which of the values applies on each trial."""
        first, indices = 0, {}
        for parameter, column in self.layout.items():
            cells = self.cells(trials, column)
            indices[parameter.name] = first + np.argmax(cells, axis=0)
            first += len(cells)
        return indices

    def starts(self, trials: Trials) -> list[np.ndarray]:
        return [self._start(trials, *choices) for choices in self.start_choices]

    @abstractmethod
    def second_start(self, age: float, u: float, rt: np.ndarray, share: float) -> float:
        """A value of `second` that fills about `share` of the confidence times with sampling."""

    def _start(
        self, trials: Trials, prior_time: float, quantile: float, share: float
    ) -> np.ndarray:
        """Values that roughly give the person's accuracy, times and ratings."""
        rt, confidence_rt = trials["decision_rt"], trials["confidence_rt"]
        delay = 0.8 * np.quantile(rt, quantile)

        def typical(rts: np.ndarray) -> tuple[float, float]:
            # A constant boundary at y = ±√t is reached after about t.
            time = max(np.mean(rts) - delay, 0.05)
            return prior_time + time, np.sqrt(time / (prior_time + time))

        age, u = typical(rt)
        accuracy = [np.mean(trials["correct"][own]) for own in self.cells(trials, "level")]
        odds = 1 / np.clip(1 - np.array(accuracy), 0.02, 0.48) - 1
        theta = np.log(odds) / np.sqrt(2 * (age - prior_time))
        decisions = [typical(rt[own]) for own in self.cells(trials, "time_pressure")]
        rated = [confidence_rt[own] for own in self.cells(trials, "confidence_pressure")]
        scaled_time = decision_boundary(START).time_of
        own = {
            "sensitivity": theta / max(np.mean(self.coherence(trials)), 0.01),
            "prior_scale": prior_time**-0.5,
            "decision_cost": [(scaled_time(np.array(h)) / s) ** 1.5 for s, h in decisions],
            self.second.name: [self.second_start(age, u, rts, share) for rts in rated],
            "decision_delay": delay,
            "rating_delay": (1 - share) * np.median(confidence_rt),
            "rating_delay_spread": 0.4,
        }
        parts = [np.resize(own[p.name], len(self.cells(trials, c))) for p, c in self.layout.items()]
        return np.concatenate([*parts, self.scale.start(trials["confidence"], u, u / 2)])


class Likelihood:
    """One person's trials under one observer: a sum over the ways in which each could end."""

    def __init__(self, observer: Observer, trials: Trials) -> None:
        for column in observer.pressures:
            if len(np.unique(trials[column])) < 2:
                raise CannotFit(f"{column} has only one level")
        if not np.any(observer.cells(trials, "level"), axis=1).all():
            raise CannotFit("a level of difficulty has no trials")
        self.observer, self.indices = observer, observer.indices(trials)
        self.toward_choice = (2 * trials["correct"] - 1) * observer.coherence(trials) / np.sqrt(2)
        self.rating = trials["confidence"].astype(int)
        self.decision_rt = trials["decision_rt"]
        self.confidence_rt = np.maximum(trials["confidence_rt"], SHORTEST)
        times = np.exp(-(self.decision_rt + self.confidence_rt) / LAPSE_SECONDS) / LAPSE_SECONDS**2
        self.lapse = observer.lapse_rate * times / (2 * observer.scale.ratings)

    def of_trials(self, values: np.ndarray) -> np.ndarray:
        observer, setup = self.observer, self._setup(values)
        mass, end = self._paths(setup, *self._decisions(setup))
        rated = observer.scale.probability(values[observer.rating_part], self.rating, end)[0]
        delay = observer.delay_density(setup, self.confidence_rt)
        return (mass * delay * rated).sum(axis=0) + self.lapse

    def with_gradient(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        """Trials are independent, so one difference serves a parameter's values in all cells."""
        observer, setup = self.observer, self._setup(values)
        decisions = self._decisions(setup)
        mass, end = self._paths(setup, *decisions)
        delay = observer.delay_density(setup, self.confidence_rt)
        rating_values = values[observer.rating_part]
        rated, *edges = observer.scale.probability(rating_values, self.rating, end)
        timed = mass * delay
        total = _over_ways(timed, rated) + self.lapse
        gradient = np.zeros(len(values))
        gradient[observer.rating_part], by_end = observer.scale.gradient(
            rating_values, self.rating, end, timed / total, *edges
        )
        rated /= total
        by_mass, by_delay = delay * rated, mass * rated
        # To first order in the nudges, each trial's log-likelihood changes as these sums do.
        of_paths = _over_ways(by_mass, mass) + _over_ways(by_end, end)
        of_delay = _over_ways(by_delay, delay)
        for name, index in self.indices.items():
            step = NUDGE * np.maximum(setup[name], 0.01)
            nudged, change = setup | {name: setup[name] + step}, np.zeros(len(index))
            if name in observer.timing:
                new_delay = observer.delay_density(nudged, self.confidence_rt)
                change += _over_ways(by_delay, new_delay) - of_delay
            if name not in Observer.timing:
                first = self._decisions(nudged) if name in OF_THE_DECISION else decisions
                new_mass, new_end = self._paths(nudged, *first)
                change += _over_ways(by_mass, new_mass) + _over_ways(by_end, new_end) - of_paths
            gradient += np.bincount(index, change / step, len(values))
        return float(np.log(total).sum()), gradient

    def _setup(self, values: np.ndarray) -> dict[str, np.ndarray]:
        return {name: values[index] for name, index in self.indices.items()}

    def _decisions(self, setup: Setup) -> tuple[np.ndarray, ...]:
        """Each decision's density under the prior, the prior's worth in time, and s and u."""
        prior_time, cost = 1 / setup["prior_scale"] ** 2, setup["decision_cost"]
        age = prior_time + np.maximum(self.decision_rt - setup["decision_delay"], 0)
        density, u = densities.first_stage(self.observer.lookups, prior_time, age, cost)
        return (1 - self.observer.lapse_rate) * density, prior_time, age, u

    def _paths(self, setup: Setup, density: np.ndarray, *state: np.ndarray) -> Pair:
        decision = Decision(setup["sensitivity"] * self.toward_choice, *state)
        mass, end = self.observer.endings(setup, decision, self.confidence_rt)
        return density * mass, end


def _over_ways(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The weighted sum for each trial, without an array of the products."""
    return np.einsum("wn,wn->n", weights, values)
