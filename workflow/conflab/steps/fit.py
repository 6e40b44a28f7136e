"""Fit one variant's models to an experiment's participants, all at once or in batches."""

import pandas as pd

from conflab.jobs.batches import gather, write_batch, write_split
from conflab.jobs.files import load, save, simulated_flags
from conflab.jobs.job import BATCHES, Job
from conflab.seeds import stable_seed
from conflab.steps.fitter import build_fitter


def run(job: Job) -> None:
    trials = load(job, "trials")
    fits = gather(job) if BATCHES in job.inputs else _fit(job, trials)
    save(job, "fits", fits, True in simulated_flags([trials]))


def split(job: Job, size: int) -> None:
    write_split(job, {"trials": load(job, "trials")}, size)


def batch(job: Job, number: int) -> None:
    write_batch(job, _fit, number)


def _fit(job: Job, trials: pd.DataFrame) -> pd.DataFrame:
    names = [job.settings[key] for key in ("study", "experiment", "variant")]
    seed = stable_seed(job.settings["seed"], *names)
    return build_fitter(job).fit_table(trials, seed, label=f"Fitting {'/'.join(names)}")
