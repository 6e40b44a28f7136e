"""What every model offers to the fitting layer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from conflab.errors import InputError, suggestion

# One participant's columns of the trial table.
Trials = Mapping[str, np.ndarray]
# Both take parameter values in the order of `Model.parameters`.
LogLikelihood = Callable[[np.ndarray], float]
LogLikelihoodAndGradient = Callable[[np.ndarray], tuple[float, np.ndarray]]
# The log-likelihood, its gradient and the information, shaped (parameters, parameters).
Scoring = Callable[[np.ndarray], tuple[float, np.ndarray, np.ndarray]]
# Two parameters' values at each node of a grid, by name, and the log-likelihood at each.
Surface = tuple[Mapping[str, np.ndarray], np.ndarray]


class CannotFit(Exception):
    """This participant's trials cannot be fitted. The reason is recorded and the others go on."""


def trial_count(trials: Trials) -> int:
    return len(next(iter(trials.values())))


def require_known(kind: str, name: str, known: Collection[str]) -> None:
    """Refuse a misspelt name among a fit's settings."""
    if name not in known:
        raise InputError(f"There is no {kind} '{name}'. {suggestion(name, known)}")


@dataclass(frozen=True)
class Parameter:
    name: str
    bounds: tuple[float, float]
    # Where estimates usually lie. Sets the random starts and the optimiser's step size.
    plausible: tuple[float, float]
    log_scale: bool = False
    # Wider bounds for likelihood curves, if the likelihood is defined there. Without them, errors
    # can point only inwards from a bound, and a group at that bound would seem to be off it.
    reach: tuple[float, float] | None = None
    # A variance. A group is described by its square root, with a narrower prior on its spread.
    variance: bool = False


@dataclass(frozen=True)
class Peak:
    """A local maximum of a model's likelihood."""

    estimates: Mapping[str, float]
    log_likelihood: float


class Model(ABC):
    parameters: tuple[Parameter, ...]
    # The least gain in log-likelihood that is worth a Newton step, if the usual one is too fine.
    tolerance: float | None = None
    # A curvature, per squared plausible range, that shortens the first of Newton's steps. A larger
    # one keeps a climb in the basin where it starts, and costs hardly any more steps.
    first_damping: float = 1.0
    # A climb that is still below an earlier one's top ends when its next step promises less than
    # this share of the gap. About 0.003 saves a quarter of the steps.
    hopeless_share: float = 0.0

    @abstractmethod
    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        """The summed log-likelihood as a function of the values. Prepare the trials once, here."""

    @abstractmethod
    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        """New responses to the same trials: the columns that replace the participant's."""

    def log_likelihood_and_gradient(self, trials: Trials) -> LogLikelihoodAndGradient | None:
        """The same with its gradient. None leaves the optimiser to take differences."""
        return None

    def starts(self, trials: Trials) -> list[np.ndarray]:
        """Values from which a search always starts: one in each basin that the model has."""
        centres = [
            np.sqrt(np.prod(p.plausible)) if p.log_scale else np.mean(p.plausible)
            for p in self.parameters
        ]
        return [np.array(centres)]

    def starts_after(
        self, trials: Trials, earlier: Mapping[str, Sequence[Peak]]
    ) -> list[np.ndarray]:
        """`starts`, for a model that can save work by starting where a related one ended.

        `earlier` has the distinct peaks, highest first, of the models already fitted to these
        trials. Users choose the models and their order, so it may lack any of them.
        """
        return self.starts(trials)

    def borrow(self, own: np.ndarray, other: Mapping[str, float]) -> np.ndarray:
        """A start that takes, from another model's estimates, those that mean the same here."""
        return np.array([other.get(p.name, v) for p, v in zip(self.parameters, own, strict=True)])

    def curvature(self, trials: Trials) -> float:
        """Roughly how sharply the log-likelihood falls, per squared plausible range.

        It sizes a search's first step. With 1, that step usually overshoots to a bound.
        """
        return 1.0

    def finer(self) -> "Model | None":
        """The same model on a finer grid, on which each estimate is checked, if it has a grid."""
        return None

    def canonical(self, values: np.ndarray) -> np.ndarray:
        """The one to report among values with the same likelihood, such as sorted criteria."""
        return values

    def unidentified(self, trials: Trials) -> list[int]:
        """Parameters that these trials cannot show. They stay at their lower bounds, uncounted."""
        return []

    def derived(self, values: np.ndarray, trials: Trials) -> dict[str, float | str]:
        """Further columns for the table of fits, such as criteria that were fitted as widths."""
        return {}

    def surface(self, trials: Trials, fitted: np.ndarray, names: Sequence[str]) -> Surface | None:
        """The log-likelihood over these parameters, maximised over the others, for the group.

        Only a model with a shortcut gives it. None leaves it to a search at each node.
        """
        return None

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]

    def values_from(self, estimates: Mapping[str, float]) -> np.ndarray:
        """The values in a row of a table of fits, where an `unidentified` one is empty."""
        values = np.array([estimates[name] for name in self.names], dtype=float)
        return np.where(np.isnan(values), [p.bounds[0] for p in self.parameters], values)


class ModelWithGradient(Model):
    """A model that computes its log-likelihood and the gradient together."""

    @abstractmethod
    def log_likelihood_and_gradient(self, trials: Trials) -> LogLikelihoodAndGradient:
        """Prepare the trials once, here."""

    def log_likelihood(self, trials: Trials) -> LogLikelihood:
        both = self.log_likelihood_and_gradient(trials)
        return lambda values: both(values)[0]


class ModelWithInformation(ModelWithGradient):
    """A model that also knows its curvature, so that the search can take Newton's steps.

    The expected information serves, and so does `scores.T @ scores` of each trial's gradient.
    """

    @abstractmethod
    def scoring(self, trials: Trials) -> Scoring:
        """Prepare the trials once, here."""

    def log_likelihood_and_gradient(self, trials: Trials) -> LogLikelihoodAndGradient:
        scoring = self.scoring(trials)
        return lambda values: scoring(values)[:2]
