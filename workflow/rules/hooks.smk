# What happens before and after the jobs.

import atexit
import gc
import math
import os
import shutil
from dataclasses import replace
from pathlib import Path

from snakemake.logging import logger

from conflab.engine import heartbeat, lock
from conflab.engine.closing import closing_lines
from conflab.engine.failures import FailureReport, watch_disk
from conflab.engine.log_plugin import LogHandler
from conflab.engine.progress import Progress
from conflab.jobs import server
from conflab.lab.leftovers import remove_leftovers
from conflab.lab.owner import claim_at_start
from conflab.provenance.protection import protect
from conflab.provenance.raw_paths import note_raw_files
from conflab.provenance.staleness import must_run_again

# What a job takes if it fits no model.
USUAL_SECONDS = 1


def todays_job(rule, wildcards):
    return plan.job(rule, wildcards) and as_ruled(rule, wildcards)


def is_stale(job):
    # A public file is checked against its pinned checksum, and a batch against its split.
    if job.step in ("fetch", "batch"):
        return False
    return must_run_again(as_ruled(job.step, job.wildcards), job.inputs, job.outputs, todays_job)


def expected_seconds(job):
    """Only the ratios matter, since the progress display measures the pace of the run."""
    step, count = job.wildcards.get("step", job.step), 0
    if job.step == "batch":
        count = min(participants(step, job.wildcards), plan.settings["batch_size"])
    elif job.step in ("fit", "recover", "curves") and "batches" not in job.inputs:
        count = participants(step, job.wildcards)
        count = plan.settings["batch_size"] if math.isinf(count) else count
    return USUAL_SECONDS + (count and count * seconds_each(step, job.wildcards))


def remaining_seconds():
    return {id: expected_seconds(job) for id, job in internals.unfinished(workflow).items()}


def jobs_python():
    """For starting the jobs' Python without Snakemake, which activates any conda environment."""
    return replace(python, executable=internals.conda_python(workflow) or python.executable)


def report_without_data():
    """After a download has failed, write the report of the results that did not need it."""
    if failures.rules() != {"fetch"}:
        return []
    jobs = internals.unfinished(workflow).values()
    absent = {path for job in jobs for path in job.outputs.values()}
    missing = sorted({job.wildcards.study for job in jobs if "study" in job.wildcards.keys()})
    made = []
    for job in (job for step in review_jobs.REPORT_STEPS for job in jobs if job.step == step):
        ruled = as_ruled(job.step, job.wildcards)
        ruled = ruled.changed(ruled.module, {"missing": missing})
        inputs = {name: [p for p in own if p not in absent] for name, own in job.inputs.items()}
        files = {"wildcards": ruled.wildcards, "inputs": inputs, "outputs": job.outputs}
        if jobs_python().run(ruled.module, ruled.recipe, files, Path(job.logs[0])):
            absent -= set(job.outputs.values())
            made += [job.outputs["index"]] if job.step == "page" else []
    return [f"Report of what needs no data: {Path(index).resolve()}" for index in made]


@contextmanager
def followed():
    """Show a run's progress, and end it with its failures or its summary."""
    progress = None
    if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" and not plan.settings["full_log"]:
        progress = Progress(sys.stderr, remaining_seconds)
    internals.add_log_plugin(workflow, lambda *given: LogHandler(*given, failures, progress))
    try:
        yield
        last_lines.extend([progress.outcome()] if progress else [])
        closing = closing_lines(plan, internals.asked_for(workflow))
        last_lines.extend(closing)
        if sources_at_start and (used := internals.files_if_settled(workflow)):
            settled.remember(sources_at_start, used, closing)
    finally:
        if progress:
            progress.close()
        if last_lines:
            print("", *last_lines, sep="\n")


def protect_outputs(jobs, logs=True):
    with plain_errors():
        protect(jobs, logs=logs)


# Collecting garbage at exit would keep the user waiting for a tenth of a short run.
atexit.register(gc.freeze)
failures, last_lines = FailureReport(), []
# A failed job's own message says more than its long command does.
internals.keep_out_of_log(f"-m {environment.RUNNER} ")
internals.around_run(workflow, followed)
if internals.is_main_process(workflow):
    internals.warn_if_untested()
    internals.add_rerun_trigger(workflow, is_stale)
    internals.before_deleting_outputs(lambda jobs: protect_outputs(jobs, logs=False))
    internals.keep_parameters_out_of_report(workflow)
    watch_disk()
    lock.clear_if_abandoned()
    note_raw_files(plan)


onstart:
    lock.hold()
    protect_outputs(internals.unfinished(workflow).values())
    with plain_errors():
        claim_at_start(plan)
    remove_leftovers(plan)
    shutil.rmtree(UNREACHABLE, ignore_errors=True)
    python.install()
    heartbeat.add(internals.executor_plugin(workflow), plan.settings["node_timeout"])
    if internals.runs_jobs_here(workflow):
        server.start(jobs_python())


onerror:
    logger.error(failures.summary())
    last_lines.extend(report_without_data())
