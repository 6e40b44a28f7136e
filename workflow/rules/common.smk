# The plan, and the functions that the rules share.
#
# The plan (conflab/engine/plan.py) works out each job's settings and input files from config/ and
# the studies' outputs.yaml. `conflab verify` and the Python API read the same plan.

import re
import sys
from contextlib import contextmanager

from conflab.engine import batches, environment, paths, review_jobs, settled
from conflab.engine import snakemake_internals as internals
from conflab.engine.locations import CONDA, PROJECT
from conflab.engine.plan import Plan
from conflab.engine.privacy import RAW_FILES
from conflab.engine.resources import fitting_seconds, memory, runtime
from conflab.errors import InputError

# Priorities. Long jobs start first, and figures, which only the report needs, fill the gaps. Two
# jobs that start together would both compile the same loops, so a study's first fit goes ahead.
FIRST_FIT, TOWARDS_FITS, LATER_FITS, PLAIN_TABLES, COMPILED_TABLES, FIGURES = 3, 2, 1, 0, -1, -2
# On a cluster, fits that take longer than this are submitted one by one.
SHORT_SECONDS = 300
# Holds a file for each server to which this run could not connect.
UNREACHABLE = ".snakemake/unreachable"


@contextmanager
def plain_errors():
    """Show bad input as one message, with no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


sources_at_start = settled.state_of_sources(sys.argv[1:])
python = environment.choose(installed=CONFLAB_IS_INSTALLED, conda=internals.uses_conda(workflow))
with plain_errors():
    if RAW_FILES in config:
        raise InputError(
            "An archive's settings do not name the raw files, so they can be given to conflab "
            "verify, but not run. Run the study file or the settings that they were made from."
        )
    plan = Plan(config)


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    study=any_of(plan.studies),
    experiment="[^/]+",
    variant="[^/]+",
    root=any_of(plan.values("page", "root")),


# Inputs and settings


def planned(step, wildcards):
    """The plan's job for these wildcards. For a split or a batch, it is the whole fit."""
    job = plan.job(step, {k: v for k, v in wildcards.items() if k not in ("step", "batch")})
    if job is None:
        raise InputError(f"The settings declare no '{step}' job for: {', '.join(wildcards)}.")
    return job


def planned_input(step, name):
    """An input whose files depend on the settings, so that no pattern can name them."""
    return lambda wildcards: planned(step, wildcards).inputs[name]


def planned_inputs(step):
    """All of a job's inputs, where their names too depend on the settings."""

    def inputs(wildcards):
        job = planned(step, wildcards)
        for path in plan.unplanned(job):
            sys.exit(
                f"Error: the {step} {'/'.join(wildcards)} needs {path}, which these settings do "
                "not make. Switch that experiment, fit or recovery on again, or name other targets."
            )
        return job.inputs

    return unpack(inputs)


def setting(step, name):
    """A job's setting, or None. A rule may have a value, or a function of wildcards, instead."""
    return lambda wildcards: planned(step, wildcards).settings.get(name)


def untracked(value):
    """A parameter that reruns nothing when it changes: Snakemake ignores any that takes `input`."""
    return lambda wildcards, input: value


def caption(kind):
    """The caption for `snakemake --report`, as an untracked parameter."""
    return lambda wildcards, input: review_jobs.caption(
        plan.studies[wildcards.study], kind, wildcards[kind]
    )


def reported(path, kind):
    """Show an output in `snakemake --report`."""
    return report(
        path,
        caption=str(PROJECT / "workflow" / "report" / "caption.rst"),
        category=lambda wildcards: review_jobs.heading(plan.studies[wildcards.study]),
        subcategory=f"{kind.capitalize()}s",
        labels=lambda wildcards: {kind: wildcards[kind]},
    )


# Starting a job


def as_ruled(rule, wildcards):
    """The planned job, with the parameters and the module that its rule names."""
    step = wildcards.get("step", rule)
    command = internals.shell_command(workflow, step)
    runs = re.search(r"\{params.launch\}\s+([\w.]+)", command)[1]
    return planned(step, wildcards).changed(runs, internals.tracked(workflow, step, wildcards))


def launcher(rule):
    """The start of a shell command that runs the module named after it as one of `rule`'s jobs."""

    def launch(wildcards, input, output, threads):
        recipe = as_ruled(rule, wildcards).recipe
        if "step" in wildcards.keys():
            recipe = batches.part_of(recipe, rule, **internals.tracked(workflow, rule, wildcards))
        files = {
            "wildcards": dict(wildcards.items()),
            "inputs": internals.by_name(input),
            "outputs": dict(output.items()),
            "untracked": internals.untracked(workflow, rule, wildcards, input),
        }
        return python.launch(recipe, files, threads)

    return launch


def table_priority(wildcards):
    return COMPILED_TABLES if planned("table", wildcards).uses("numba") else PLAIN_TABLES


def fit_priority(wildcards):
    fits = (job for job in plan.jobs["fit"].values() if job.wildcards["study"] == wildcards.study)
    return FIRST_FIT if next(fits) is planned("fit", wildcards) else LATER_FITS


# Fits, whole or in batches


def participants(step, wildcards):
    study = plan.studies[wildcards.study]
    return batches.most_participants(study, step, wildcards.experiment, wildcards.variant)


def is_scattered(step, wildcards):
    return participants(step, wildcards) > plan.settings["batch_size"]


def seconds_each(step, wildcards):
    return fitting_seconds(step, plan.studies[wildcards.study].variants[wildcards.variant])


def fitting(step):
    """The CPU seconds of a fit or a recovery. A job that only gathers batches fits nobody."""

    def seconds(wildcards):
        count = 0 if is_scattered(step, wildcards) else participants(step, wildcards)
        return count * seconds_each(step, wildcards)

    return seconds


def group_if_short(wildcards):
    """On a cluster, short fits join the submission of their study's `compare` jobs.

    A group that fails loses all its outputs, which would be costly for long fits.
    """
    here = {name: wildcards[name] for name in ("study", "experiment", "variant")}
    steps = [step for step in ("fit", "recover", "curves") if plan.job(step, here)]
    if any(is_scattered(step, wildcards) for step in steps):
        return None
    short = sum(fitting(step)(wildcards) for step in steps) < SHORT_SECONDS
    return f"fits_{wildcards.study}" if short else None


def gathered(step):
    """The batches of a fit, a recovery or curves, which are known once its `split` has run."""

    def inputs(wildcards):
        if not is_scattered(step, wildcards):
            return {}
        split = checkpoints.split.get(step=step, **wildcards).output.split
        return {"batches": expand(paths.BATCH, batch=batches.names(split), step=step, **wildcards)}

    return unpack(inputs)


def tables_to_split(wildcards):
    tables = {"trials": paths.TRIALS}
    if wildcards.step != "fit":
        tables["fits"] = paths.FITS
    return {name: path.format(**wildcards) for name, path in tables.items()}
