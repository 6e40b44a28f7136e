"""Run parameter and model recovery for one variant in one experiment, at once or in batches."""

import pandas as pd

from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.jobs.batches import Tables, gather, write_batch, write_split
from conflab.jobs.files import load, save
from conflab.jobs.job import BATCHES, Job
from conflab.seeds import stable_seed
from conflab.steps.family import build_models
from conflab.steps.fitter import build_fitter


def run(job: Job) -> None:
    refits = gather(job) if BATCHES in job.inputs else _refit(job, **_sample(job))
    save(job, "recovery_fits", refits, simulated=True)
    save(job, "parameter_recovery", parameter_recovery(refits, build_models(job)), simulated=True)
    save(job, "model_recovery", model_recovery(refits), simulated=True)


def split(job: Job, size: int) -> None:
    write_split(job, _sample(job), size)


def batch(job: Job, number: int) -> None:
    write_batch(job, _refit, number)


def _sample(job: Job) -> Tables:
    """The trials and fits of the participants who are simulated."""
    tables = {name: load(job, name) for name in ("trials", "fits")}
    everyone = tables["trials"]["participant"].unique()
    chosen = Recovery(**job.settings["recovery"]).sample(everyone, _seed(job))
    return {name: table[table["participant"].isin(chosen)] for name, table in tables.items()}


def _refit(job: Job, trials: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    recovery, label = Recovery(**job.settings["recovery"]), f"Recovering {'/'.join(_names(job))}"
    return recovery.refit(build_fitter(job), trials, fits, _seed(job), label)


def _seed(job: Job) -> int:
    return stable_seed(job.settings["seed"], *_names(job), "recovery")


def _names(job: Job) -> list[str]:
    return [job.settings[key] for key in ("study", "experiment", "variant")]
