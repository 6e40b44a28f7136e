"""The two measures of metacognition that are parameters of a model: larger is worse in both."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from conflab.fitting.estimate import Estimate, MaximumLikelihood
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel

# The limits of Rahnev's (2025) routine.
UNCERTAINTY_LIMITS = (0.01, 5)
_FIT = MaximumLikelihood(random_starts=0, borrowed_starts=0)


def noise_measures(
    counts: np.ndarray, owner: np.ndarray, wanted: ArrayLike = True
) -> dict[str, np.ndarray]:
    """For each owner, logN's noise, and CAS's with the same boundaries for both responses.

    The arguments are those of `conflab.stats.measures`. Each stratum has its own sensitivity.
    An owner who is not `wanted` is not fitted.
    """
    counts = counts.astype(int) * np.broadcast_to(wanted, owner.max() + 1)[owner, None, None, None]
    owned = np.split(counts, np.flatnonzero(np.diff(owner)) + 1)
    free, symmetric = (np.array([_noise(own, same) for own in owned]) for same in (False, True))
    uncertainty = np.clip(np.sqrt(np.expm1(symmetric**2)), *UNCERTAINTY_LIMITS)
    return {"meta_noise": free, "meta_uncertainty": uncertainty}


def _noise(counts: np.ndarray, symmetric: bool) -> float:
    model = _model(len(counts), counts.shape[-1], symmetric)
    cells = np.indices(counts.shape).reshape(4, -1).repeat(counts.ravel(), axis=1)
    if not cells.size:
        return np.nan
    stratum, stimulus, response, rating = cells
    trials = {
        "condition": stratum,
        "stimulus": stimulus,
        "response": response,
        "rating": rating + 1,
    }
    fit = _FIT({"logn": model}, trials, 0)["logn"]
    if isinstance(fit, Estimate) and fit.converged:
        return fit.values[model.names.index("noise")]
    return np.nan


@cache
def _model(strata: int, ratings: int, symmetric: bool) -> TwoChoiceModel:
    vary, factors = {"sensitivity": ["stratum"]}, {"stratum": range(strata)}
    return TwoChoiceModel("logn", Design(ratings, vary=vary, factors=factors, symmetric=symmetric))
