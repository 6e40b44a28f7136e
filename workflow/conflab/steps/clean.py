"""Apply an experiment's exclusion rules."""

from conflab.errors import InputError
from conflab.jobs.files import load, save, simulated_flags
from conflab.jobs.job import Job
from conflab.trials.exclusions import clean


def run(job: Job) -> None:
    settings, trials = job.settings, load(job, "trials")
    try:
        cleaned = clean(
            trials, settings["exclude"], settings["confidence_scale"], load(job, "left_out")
        )
    except InputError as error:
        raise InputError(f"Experiment {settings['experiment']}: {error}") from None
    simulated = True in simulated_flags([trials])
    save(job, "trials", cleaned.trials, simulated)
    save(job, "exclusions", cleaned.log, simulated)
    save(job, "exclusion_summary", cleaned.summary, simulated)
