# The plan, and what every rule shares. conflab.engine.study_jobs says what each job depends on.

import json
import re
import sys
from contextlib import contextmanager
from pathlib import Path

from conflab.errors import InputError
from conflab.engine import batches, paths
from conflab.engine import review_jobs
from conflab.engine.plan import Plan
from conflab.engine.privacy import RAW_FILES
from conflab.engine.resources import fitting_seconds, memory, runtime


@contextmanager
def plain_errors():
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


with plain_errors():
    if RAW_FILES in config:
        raise InputError(
            "An archive's settings do not name the raw files, so they can be given to conflab "
            "verify, but not run. Run the study file or the settings that they were made from."
        )
    plan = Plan(config)

# Through a pipe, since a list of many files is longer than one argument may be.
# Snakemake itself limits the threads of BLAS and OpenMP.
RUN_STEP = (
    "printf '[%s,%s]' {params.recipe:q} {params.files:q}"
    " | NUMBA_NUM_THREADS={threads} {sys.executable:q} -m conflab.jobs 2> {log:q}"
)
# The long jobs start first, and the many short ones fill the gaps.
TOWARDS_FITS = 1
# A file for each server to which this run could not connect.
UNREACHABLE = ".snakemake/unreachable"


def planned(step, wildcards):
    job = plan.job(step, dict(wildcards.items()))
    if job is None:
        raise InputError(f"The settings declare no '{step}' job for: {', '.join(wildcards)}.")
    for path in plan.unplanned(job):
        sys.exit(
            f"Error: the {step} {'/'.join(wildcards)} needs {path}, which these settings do not "
            "make. Switch that experiment, fit or recovery on again, or name other targets."
        )
    return job


def recipe(step):
    return lambda wildcards: planned(step, wildcards).recipe


def planned_input(step, name):
    """An input whose files depend on the settings, so that no pattern can name them."""
    return lambda wildcards: planned(step, wildcards).inputs[name]


def planned_inputs(step):
    return unpack(lambda wildcards: planned(step, wildcards).inputs)


def files(**untracked):
    """The job's files by name. Snakemake does not track a parameter that takes `input`."""

    def describe(wildcards, input, output):
        inputs = {
            name: [paths] if isinstance(paths, str) else list(paths)
            for name, paths in input.items()
        }
        names = {"wildcards": dict(wildcards.items()), "outputs": dict(output.items())}
        return json.dumps({**names, "inputs": inputs, "untracked": untracked})

    return describe


def reported(path, kind):
    """Show an output in `snakemake --report`."""
    return report(
        path,
        caption=str(Path(workflow.basedir) / "workflow" / "report" / "caption.rst"),
        category=lambda wildcards: review_jobs.heading(plan.studies[wildcards.study]),
        subcategory=f"{kind.capitalize()}s",
        labels=lambda wildcards: {kind: wildcards[kind]},
    )


def caption(kind):
    """Takes `input`, so that a new caption reruns nothing."""
    return lambda wildcards, input: review_jobs.caption(
        plan.studies[wildcards.study], kind, wildcards[kind]
    )


def per_study(stage):
    """On a cluster, a study's short jobs of one stage are one submission.

    The profiles join all components of a group. If they joined only some, Snakemake would choose
    them anew after each checkpoint, and submit jobs that are already running.
    """

    def name(wildcards):
        group = f"{stage}_{wildcards.study.replace('/', '_')}"
        workflow.parent_groupids[group] = stage  # The name under group-components.
        return group

    return name


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    study=any_of(plan.studies),
    experiment="[^/]+",
    variant="[^/]+",
    root=any_of(plan.values("page", "root")),
