"""Compute the tables that a model family shares between all experiments."""

from conflab.jobs.arrays import save_arrays
from conflab.jobs.job import Job, load_function


def run(job: Job) -> None:
    save_arrays(job.draft("model_tables"), load_function(job.settings["function"])())
