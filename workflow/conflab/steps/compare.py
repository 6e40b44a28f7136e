"""Compare one variant's models in one experiment."""

from conflab.fitting.comparison import compare_models
from conflab.jobs.files import load, save, simulated_flags
from conflab.jobs.job import Job


def run(job: Job) -> None:
    fits = load(job, "fits")
    comparison = compare_models(fits, job.settings["reference"])
    save(job, "comparison", comparison, True in simulated_flags([fits]))
