"""Compute the tables that a model family shares between participants."""

import numpy as np

from conflab.steps.files import load
from conflab.steps.job import Job, load_function


def run(job: Job) -> None:
    family = job.settings["family"]
    trials = {name: column.to_numpy() for name, column in load(job, "trials").items()}
    tabulate = load_function(f"{family['module']}:tabulate")
    with job.draft("model_tables").open("wb") as file:
        np.savez(file, **tabulate(trials, family["models"], **family["options"]))
