"""Cross-validated log-likelihood."""

from collections.abc import Mapping

import numpy as np

from conflab.fitting.estimate import Estimate, Estimator
from conflab.models.base import Model, Trials, trial_count
from conflab.seeds import stable_rng, stable_seed


def cross_validated_log_likelihood(
    models: Mapping[str, Model], trials: Trials, estimator: Estimator, folds: int, seed: int
) -> dict[str, float]:
    """Each model's log-likelihood of every trial, under estimates made without that trial's fold.

    All models share the folds, and no fold starts from the fit to all trials.
    """
    count = trial_count(trials)
    fold_of = stable_rng(seed, "folds").permutation(count) % folds
    totals = dict.fromkeys(models, 0.0)
    for fold in np.unique(fold_of):
        training = {name: column[fold_of != fold] for name, column in trials.items()}
        held_out = {name: column[fold_of == fold] for name, column in trials.items()}
        for name, estimate in estimator(models, training, stable_seed(seed, fold)).items():
            model = models[name].finer() or models[name]
            totals[name] += (
                model.log_likelihood(held_out)(estimate.values)
                if isinstance(estimate, Estimate)
                else np.nan
            )
    return totals
