"""The models, the fitter and the seeds that a job's settings describe."""

import importlib
from collections.abc import Mapping

from conflab.engine.settings import Settings
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.base import Model, Trials
from conflab.seeds import stable_seed

LABELS = ("study", "experiment", "variant")


def build_models(settings: Settings, tables: Trials | None) -> Mapping[str, Model]:
    family = settings["family"]
    options = family["options"] | ({} if tables is None else {"tables": tables})
    return importlib.import_module(family["module"]).build(family["models"], **options)


def build_fitter(settings: Settings, tables: Trials | None) -> Fitter:
    family = importlib.import_module(settings["family"]["module"])
    estimator = getattr(family, "estimate", None) or MaximumLikelihood(**settings["search"])
    extras = settings.get("profile", False), settings.get("folds", 0)
    return Fitter(
        build_models(settings, tables), estimator, *extras, getattr(family, "prepare", dict)
    )


def fit_name(settings: Settings) -> str:
    return "/".join(settings[label] for label in LABELS)


def fit_seed(settings: Settings, *purpose: str) -> int:
    return stable_seed(settings["seed"], *(settings[label] for label in LABELS), *purpose)
