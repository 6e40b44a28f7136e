# The plan, and what every rule shares. conflab.planning.recipes says what each job depends on.

import json
import re
import sys
from pathlib import Path

from snakemake.logging import logger

from conflab.errors import InputError
from conflab.planning.failures import FailureReport
from conflab.planning.plan import Plan

try:
    plan = Plan(config)
except InputError as error:
    sys.exit(f"Error: {error}")

RUN_STEP = "{sys.executable:q} -m conflab.steps {params.recipe:q} {params.files:q} 2> {log:q}"
EXPERIMENT = "results/{study}/experiments/{experiment}"
VARIANT = EXPERIMENT + "/{variant}"
OFFLINE_MARKER = Path("logs/fetch/offline")


def planned(step, wildcards):
    job = plan.job(step, dict(wildcards.items()))
    if job is None:
        raise InputError(f"The settings declare no '{step}' job for: {', '.join(wildcards)}.")
    return job


def recipe(step):
    return lambda wildcards: planned(step, wildcards).recipe


def planned_inputs(step):
    return unpack(lambda wildcards: planned(step, wildcards).inputs)


def files(**untracked):
    """The job's files by name. Snakemake does not track a parameter that takes `input`."""

    def describe(wildcards, input, output):
        inputs = {
            name: [paths] if isinstance(paths, str) else list(paths)
            for name, paths in input.items()
        }
        outputs = dict(output.items())
        return json.dumps({"inputs": inputs, "outputs": outputs, "untracked": untracked})

    return describe


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    study=any_of(plan.studies),
    experiment="[^/]+",
    variant="[^/]+",


failures = FailureReport()
logger.addFilter(failures)


onstart:
    OFFLINE_MARKER.unlink(missing_ok=True)


onerror:
    logger.error(failures.summary())
