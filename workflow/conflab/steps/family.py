"""Build the models of a job's family, a module that offers `build`."""

import importlib
from collections.abc import Mapping

from conflab.jobs.arrays import load_arrays
from conflab.jobs.job import Job
from conflab.models.base import Model


def build_models(job: Job) -> Mapping[str, Model]:
    family = job.settings["family"]
    options = dict(family["options"])
    for path in job.inputs.get("model_tables", []):
        options["tables"] = load_arrays(path)
    return importlib.import_module(family["module"]).build(family["models"], **options)
