"""Write the demo's stand-in for one public file."""

from conflab.engine.code import load_function
from conflab.jobs.job import Job
from conflab.seeds import stable_rng


def write(job: Job) -> None:
    settings = job.settings
    rng = stable_rng(settings["seed"], settings["file"])
    load_function(settings["function"])(job.draft("file"), settings["experiment_settings"], rng)
