"""Fit one variant's models to an experiment's participants."""

from conflab.seeds import stable_seed
from conflab.steps.files import load, save, simulated_flags
from conflab.steps.fitter import build_fitter
from conflab.steps.job import Job


def run(job: Job) -> None:
    trials = load(job, "trials")
    names = [job.settings[key] for key in ("study", "experiment", "variant")]
    seed = stable_seed(job.settings["seed"], *names)
    fits = build_fitter(job).fit_table(trials, seed, label=f"Fitting {'/'.join(names)}")
    save(job, "fits", fits, True in simulated_flags([trials]))
