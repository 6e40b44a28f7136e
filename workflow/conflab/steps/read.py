"""Make an experiment's trial table, from its raw files or by simulation."""

from conflab.seeds import stable_rng
from conflab.steps.files import raw_files, save
from conflab.steps.job import Job, load_function


def run(job: Job) -> None:
    settings = job.settings
    function = load_function(settings["function"])
    if job.inputs["raw_files"]:
        trials = function(raw_files(job), settings["experiment_settings"])
    else:
        rng = stable_rng(settings["seed"], settings["study"], settings["experiment"])
        trials = function(settings["experiment_settings"], rng)
    save(job, "trials", trials, settings["simulated"])
