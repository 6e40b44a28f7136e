"""Write the demo's stand-in for one public file."""

from conflab.seeds import stable_rng
from conflab.steps.job import Job, load_function


def run(job: Job) -> None:
    settings = job.settings
    rng = stable_rng(settings["seed"], settings["file"])
    load_function(settings["function"])(job.draft("file"), settings["experiment_settings"], rng)
