"""Make an experiment's trial table, from its raw files or by simulation."""

import pandas as pd

from conflab.jobs.files import raw_files, save
from conflab.jobs.job import Job, load_function
from conflab.seeds import stable_rng

NOTHING_LEFT_OUT = pd.DataFrame(columns=["participant", "rule", "rows"])


def run(job: Job) -> None:
    settings = job.settings
    function = load_function(settings["function"])
    if job.inputs["raw_files"]:
        trials = function(raw_files(job), settings["experiment_settings"])
    else:
        rng = stable_rng(settings["seed"], settings["study"], settings["experiment"])
        trials = function(settings["experiment_settings"], rng)
    # A reader that leaves rows out returns their counts too.
    trials, left_out = trials if isinstance(trials, tuple) else (trials, NOTHING_LEFT_OUT)
    save(job, "left_out", left_out, settings["simulated"])
    save(job, "trials", trials, settings["simulated"])
