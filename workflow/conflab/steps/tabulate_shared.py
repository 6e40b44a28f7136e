"""Compute the tables that a model family shares between all experiments."""

import numpy as np

from conflab.steps.job import Job, load_function


def run(job: Job) -> None:
    with job.draft("model_tables").open("wb") as file:
        np.savez(file, **load_function(job.settings["function"])())
