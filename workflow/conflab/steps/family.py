"""Build the models of a job's family, a module that offers `build`."""

import importlib
from collections.abc import Mapping

import numpy as np

from conflab.models.base import Model
from conflab.steps.job import Job


def build_models(job: Job) -> Mapping[str, Model]:
    family = job.settings["family"]
    options = dict(family["options"])
    for path in job.inputs.get("model_tables", []):
        with np.load(path) as tables:
            options["tables"] = dict(tables)
    return importlib.import_module(family["module"]).build(family["models"], **options)
