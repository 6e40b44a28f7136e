"""Put the experiments' tables one below the other."""

from conflab.steps.files import load, save
from conflab.steps.job import Job


def run(job: Job) -> None:
    # Every part brings its own `simulated` column.
    save(job, "table", load(job, "parts"), simulated=False)
