"""Put the experiments' tables one below the other."""

from conflab.jobs.files import load, save
from conflab.jobs.job import Job


def run(job: Job) -> None:
    # Every part brings its own `simulated` column.
    save(job, "table", load(job, "parts"), simulated=False)
