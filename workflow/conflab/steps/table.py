"""Make one of a study's own tables."""

from conflab.jobs.files import save
from conflab.jobs.job import Job
from conflab.steps.declared import call
from conflab.steps.family import build_models


def run(job: Job) -> None:
    models = {"models": build_models(job)} if "family" in job.settings else {}
    table, flags = call(job, **models)
    save(job, "table", table, True in flags)
