"""Call the function behind an entry of a study's outputs.yaml."""

from typing import Any

from conflab.jobs.files import load, raw_files, simulated_flags
from conflab.jobs.job import Job, load_function
from conflab.seeds import stable_seed


def call(job: Job, **arguments: Any) -> tuple[Any, set[bool]]:
    """What the function returns, and whether its data were simulated, real, or some of each."""
    settings = job.settings
    tables = {name: load(job, f"from_{name}") for name in settings["tables"]}
    flags = simulated_flags(tables.values())
    if "checksums" in settings:
        arguments["files"] = raw_files(job)
    if "seed" in settings:
        arguments["seed"] = stable_seed(settings["seed"], settings["study"], settings["name"])
    if settings["simulated"]:
        flags.add(True)
    result = load_function(settings["function"])(**tables, **settings["arguments"], **arguments)
    return result, {True} if settings["demo"] else flags
