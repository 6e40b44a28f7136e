"""Compute the tables that a model family shares between participants."""

from conflab.jobs.arrays import load_arrays, save_arrays
from conflab.jobs.files import load
from conflab.jobs.job import Job, load_function


def run(job: Job) -> None:
    family = job.settings["family"]
    trials = {name: column.to_numpy() for name, column in load(job, "trials").items()}
    tabulate = load_function(f"{family['module']}:tabulate")
    options = dict(family["options"])
    for path in job.inputs.get("shared_tables", []):
        options["shared"] = load_arrays(path)
    save_arrays(job.draft("model_tables"), tabulate(trials, family["models"], **options))
