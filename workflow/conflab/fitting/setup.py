"""The fitter and the seeds that a job's settings describe."""

import numpy as np

from conflab.engine.settings import Settings
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.variant import Variant
from conflab.models.family import Lookups
from conflab.seeds import stable_seed

LABELS = ("study", "experiment", "variant")


def build_fitter(settings: Settings, lookups: Lookups | None) -> Fitter:
    _keep_freed_memory()
    models = Variant(settings["family"], lookups)
    estimator = models.family.estimate or MaximumLikelihood(**settings["search"])
    extras = settings.get("profile", False), settings.get("folds", 0)
    return Fitter(models, estimator, *extras, models.prepare)


def fit_name(settings: Settings) -> str:
    return "/".join(settings[label] for label in LABELS)


def fit_seed(settings: Settings, *purpose: str) -> int:
    return stable_seed(settings["seed"], *(settings[label] for label in LABELS), *purpose)


def _keep_freed_memory() -> None:
    """Free one large block, after which glibc keeps smaller ones for reuse (see mallopt(3)).

    Otherwise a fit can spend a fifth of its time getting its arrays back from the kernel.
    """
    np.empty(2**21)
