"""Run parameter and model recovery for one variant in one experiment."""

from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.seeds import stable_seed
from conflab.steps.files import load, save
from conflab.steps.fitter import build_fitter
from conflab.steps.job import Job


def run(job: Job) -> None:
    fitter = build_fitter(job)
    names = [job.settings[key] for key in ("study", "experiment", "variant")]
    refits = Recovery(**job.settings["recovery"]).refit(
        fitter,
        load(job, "trials"),
        load(job, "fits"),
        stable_seed(job.settings["seed"], *names, "recovery"),
        label=f"Recovering {'/'.join(names)}",
    )
    save(job, "recovery_fits", refits, simulated=True)
    save(job, "parameter_recovery", parameter_recovery(refits, fitter.models), simulated=True)
    save(job, "model_recovery", model_recovery(refits), simulated=True)
