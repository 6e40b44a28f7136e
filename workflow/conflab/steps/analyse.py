"""Run an experiment's declared analyses."""

from conflab.jobs.files import load, save, simulated_flags
from conflab.jobs.job import Job
from conflab.stats.analyses import analyse


def run(job: Job) -> None:
    trials = load(job, "trials")
    for name, table in vars(analyse(trials, job.settings["analyses"])).items():
        save(job, name, table, True in simulated_flags([trials]))
