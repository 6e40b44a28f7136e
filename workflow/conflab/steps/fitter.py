"""Set up the fitting path that a job's settings describe."""

import importlib

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.jobs.job import Job
from conflab.steps.family import build_models


def build_fitter(job: Job) -> Fitter:
    settings = job.settings
    family = importlib.import_module(settings["family"]["module"])
    estimator = getattr(family, "estimate", None) or MaximumLikelihood(**settings["search"])
    extras = settings.get("profile", False), settings.get("folds", 0)
    return Fitter(build_models(job), estimator, *extras, getattr(family, "prepare", dict))
