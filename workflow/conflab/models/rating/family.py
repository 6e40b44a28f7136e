"""The rating observers as models of one participant's `stimulus`, `rating` and `block`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri

from conflab.errors import InputError
from conflab.models.base import (
    CannotFit,
    Model,
    ModelWithInformation,
    Parameter,
    Scoring,
    Trials,
    require_known,
)
from conflab.models.criteria import criteria_matrix, middle_and_widths
from conflab.models.family import About, Family
from conflab.models.rating import lab_trials
from conflab.models.rating.observers import DistanceObserver, LikelihoodRatioObserver, Observer
from conflab.models.summaries import Measure, Summary
from conflab.strengths import LogLikelihoodRatio, Strengths


class Definition(NamedTuple):
    about: About
    # Whether it rates the likelihood ratio, and not the distance from a cutoff.
    optimal: bool
    unequal: bool = False
    # For the distance rule, a free criterion noise would only rescale the other parameters.
    noisy: bool = False


_RATIO, _DISTANCE = (
    "Ratings follow the likelihood ratio",
    "Ratings follow the distance from a cutoff",
)
_UNEQUAL, _NOISY = "the stimuli differ in variance", "the criteria are noisy"
MODELS = {
    "likelihood_ratio": Definition(About("Likelihood ratio", f"{_RATIO}.", "#004488"), True),
    "likelihood_ratio_unequal": Definition(
        About("Likelihood ratio, unequal", f"{_RATIO}, and {_UNEQUAL}.", "#33BBEE"), True, True
    ),
    "distance": Definition(About("Distance", f"{_DISTANCE}.", "#994455"), False),
    "distance_unequal": Definition(
        About("Distance, unequal", f"{_DISTANCE}, and {_UNEQUAL}.", "#EE99AA"), False, True
    ),
    "likelihood_ratio_noisy": Definition(
        About("Likelihood ratio, noisy", f"{_RATIO}, and {_NOISY}.", "#997700"), True, noisy=True
    ),
    "likelihood_ratio_unequal_noisy": Definition(
        About("Likelihood ratio, both", f"{_RATIO}, {_UNEQUAL}, and {_NOISY}.", "#EECC66"),
        optimal=True,
        unequal=True,
        noisy=True,
    ),
}
ONE_BLOCK = {"all": {"A": 0.5, "B": 0.5}}
# Added to each probability, so that an impossible rating leaves a finite likelihood to climb.
FLOOR = 1e-10
STEP = 1e-7
WIDER = 1.5

Blocks = Mapping[str, Mapping[str, float]]


def build(
    names: Sequence[str], ratings: int, blocks: Blocks = ONE_BLOCK, criterion_noise: float = 0.0
) -> dict[str, Model]:
    """`blocks` gives the prior probability of each stimulus in each block; `A` is in all."""
    for name in names:
        require_known("rating model", name, MODELS)
    for name, priors in blocks.items():
        if not 0 < priors.get("A", 0) < sum(priors.values()):
            raise InputError(f"Block '{name}' needs a positive prior for A and for some B.")
    return {name: RatingModel(name, ratings, blocks, criterion_noise) for name in names}


def summaries(model: "RatingModel") -> list[Summary]:
    """The distribution of ratings for each stimulus in each block."""
    rating = Measure("Rating, from surest A to surest B", "rating")

    def cell(block: int, stimulus: int) -> Measure:
        title = model.stimuli[stimulus] + f" in {model.blocks[block]}" * (len(model.blocks) > 1)
        return Measure(
            f"Stimulus {title}",
            lambda trials: (np.transpose(model.cells(trials)) == (block, stimulus)).all(axis=1),
        )

    return [Summary(rating, among=cell(*shown)) for shown in np.argwhere(model.priors)]


FAMILY = Family(
    title="the rating observers",
    models={name: definition.about for name, definition in MODELS.items()},
    build=build,
    summaries=summaries,
    nuisance=["width_*"],
    offer=lab_trials.offer([name for name, definition in MODELS.items() if definition.noisy]),
)


class RatingModel(ModelWithInformation):
    """Values are each B's mean, any SDs, shifts and noise, the middle criterion and widths."""

    # Where a criterion is near the least ln L, finer steps would only crawl along a ridge.
    tolerance, hopeless_share = 1e-5, 0.003

    def __init__(self, name: str, ratings: int, blocks: Blocks, criterion_noise: float) -> None:
        _, self.optimal, self.unequal, self.free_noise = MODELS[name]
        self.criterion_noise = criterion_noise
        self.ratings, self.blocks = ratings, list(blocks)
        self.stimuli = list(dict.fromkeys(["A", *(s for block in blocks.values() for s in block)]))
        self.priors = np.array([[b.get(s, 0.0) for s in self.stimuli] for b in blocks.values()])
        signals, shifted = self.stimuli[1:], [] if self.optimal else self.blocks[1:]
        self.parameters = (
            *(Parameter(f"mean_{s}", (0.01, 8), (0.3, 2.5)) for s in signals),
            *(Parameter(f"sd_{s}", (0.25, 5), (0.6, 2), True) for s in signals if self.unequal),
            *(Parameter(f"shift_{block}", (-6, 6), (-1, 1)) for block in shifted),
            *[Parameter("criterion_noise", (0.05, 4), (0.1, 1), True)] * self.free_noise,
            Parameter("criterion", (-12, 12), (-0.5, 1)),
            *(Parameter(f"width_{k}", (1e-4, 20), (0.05, 1)) for k in range(2, ratings)),
        )
        self.first_criterion = self.names.index("criterion")
        self.spacing = criteria_matrix(ratings)

    def observers(self, values: np.ndarray) -> list[Observer]:
        """The observer of each block."""
        signals, first = len(self.stimuli) - 1, self.first_criterion
        sds = values[signals : 2 * signals] if self.unequal else 1.0
        shared: dict[str, Any] = {
            "strengths": Strengths.standard(values[:signals], sds),
            "criteria": self.spacing @ values[first:],
            "criterion_noise": values[first - 1] if self.free_noise else self.criterion_noise,
        }
        if self.optimal:
            return [LikelihoodRatioObserver(priors=priors, **shared) for priors in self.priors]
        shifts = [0.0, *values[first - len(self.blocks) + 1 : first]]
        return [DistanceObserver(cutoff=shift, **shared) for shift in shifts]

    def scoring(self, trials: Trials) -> Scoring:
        counts, first = self._counts(trials), self.first_criterion
        steps = STEP * np.eye(first + 1, len(self.parameters))

        def evaluate(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            cumulative = self._cumulative(values)
            chances = _chances(cumulative)
            moved = (
                np.array([self._cumulative(step) for step in values + steps]) - cumulative
            ) / STEP
            # The slopes of P(rating ≤ k), for k from 0 to K: (parameters, blocks, stimuli, k).
            slopes = np.zeros((len(values), *counts.shape[:2], self.ratings + 1))
            slopes[:first, ..., 1:-1] = moved[:first]
            # P(rating ≤ k) depends on criterion k alone, so one step in all gives every slope.
            slopes[first:, ..., 1:-1] = moved[first] * self.spacing.T[:, None, None]
            scores = ((slopes[..., 1:] - slopes[..., :-1]) / chances).reshape(len(values), -1)
            information = scores * counts.ravel() @ scores.T
            return float(np.vdot(counts, np.log(chances))), scores @ counts.ravel(), information

        return evaluate

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        block, stimulus = self.cells(trials)
        rating = np.zeros(len(stimulus), dtype=int)
        for index, observer in enumerate(self.observers(values)):
            here = block == index
            rating[here] = observer.rate(observer.strengths.sample(stimulus[here], rng), rng)
        return {"rating": rating}

    def starts(self, trials: Trials) -> list[np.ndarray]:
        """The observers that the ratings' normal quantiles suggest.

        With unequal variances ln L has a least or greatest value. A climb can stall where a
        criterion passes it, so that model also starts from a wider B.
        """
        counts = self._counts(trials).sum(axis=0) + 0.5
        below = counts.cumsum(axis=1)
        z = ndtri(below[:, :-1] / below[:, -1:])
        sds = [1.0, WIDER] if self.optimal and self.unequal else [1.0]
        return [self._start(z, sd) for sd in sds]

    def _start(self, z: np.ndarray, sd: float) -> np.ndarray:
        strengths = Strengths.standard(np.clip((z[0] - sd * z[1:]).mean(axis=1), 0.05, 4), sd)
        criteria = (z * strengths.sds[:, None] + strengths.means[:, None]).mean(axis=0)
        if self.optimal:
            criteria = np.sort(LogLikelihoodRatio(strengths, self.priors.mean(axis=0))(criteria))
        start = super().starts({})[0]
        start[: len(z) - 1] = strengths.means[1:]
        start[[name.startswith("sd_") for name in self.names]] = sd
        start[self.first_criterion :] = middle_and_widths(criteria)
        return start

    def _cumulative(self, values: np.ndarray) -> np.ndarray:
        return np.array([observer.cumulative() for observer in self.observers(values)])

    def cells(self, trials: Trials) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's block and stimulus, as indices."""
        stimulus = _positions(trials, "stimulus", self.stimuli)
        if len(self.blocks) == 1:
            return np.zeros_like(stimulus), stimulus
        return _positions(trials, "block", self.blocks), stimulus

    def _counts(self, trials: Trials) -> np.ndarray:
        """Shaped (blocks, stimuli, ratings)."""
        rating = _positions(trials, "rating", list(range(1, self.ratings + 1)))
        counts = np.zeros((*self.priors.shape, self.ratings))
        np.add.at(counts, (*self.cells(trials), rating), 1)
        if not counts.sum(axis=(0, 2)).all():
            raise CannotFit("a stimulus was never shown")
        return counts


def _chances(cumulative: np.ndarray) -> np.ndarray:
    chances = np.ones((*cumulative.shape[:-1], cumulative.shape[-1] + 1))
    chances[..., :-1] = cumulative
    chances[..., 1:] -= cumulative
    return np.maximum(chances, 0) + FLOOR


def _positions(trials: Trials, column: str, known: Sequence[object]) -> np.ndarray:
    if column not in trials:
        raise InputError(f"The rating models need the column '{column}', which the trials lack.")
    matches = np.array([trials[column] == value for value in known])
    if not matches.any(axis=0).all():
        raise InputError(
            f"The trials have the {column} '{trials[column][~matches.any(axis=0)][0]}', but the "
            f"fit's options allow only {', '.join(map(str, known))}. Set `ratings` and `blocks`."
        )
    return matches.argmax(axis=0)
