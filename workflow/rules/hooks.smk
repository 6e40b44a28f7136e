# What happens before and after the jobs, with the hooks that Snakemake lacks.

import atexit
import shutil

from snakemake.dag import DAG
from snakemake.logging import logger
from snakemake.settings.types import RerunTrigger

from conflab.lab.leftovers import remove_leftovers
from conflab.lab.owner import claim_at_start
from conflab.engine import lock
from conflab.engine.closing import ClosingSummary
from conflab.engine.failures import FailureReport, watch_disk
from conflab.provenance.protection import protect
from conflab.provenance.raw_paths import note_raw_files
from conflab.provenance.staleness import stale_outputs
from conflab.jobs import server


def rerun_stale_jobs():
    """Snakemake has no hook for a rerun trigger of one's own, so this goes before its own check."""
    update_needrun, judged = DAG.update_needrun, set()

    async def with_records(dag, *arguments, **options):
        if RerunTrigger.PARAMS in workflow.rerun_triggers:
            for job in set(dag.jobs) - judged:
                judged.add(job)
                dag.forcefiles.update(stale_outputs(plan, job))
        await update_needrun(dag, *arguments, **options)

    DAG.update_needrun = with_records


def protect_from_cleaning():
    """--delete-all-output calls no hook either."""
    clean = DAG.clean

    async def ours_only(dag, only_temp=False, dryrun=False):
        if not (only_temp or dryrun):
            with plain_errors():
                protect(dag.jobs, logs=False)
        await clean(dag, only_temp, dryrun)

    DAG.clean = ours_only


def keep_parameters_out_of_report():
    """`snakemake --report` lists each job's parameters, which may name raw files and people."""
    create_report = workflow.create_report

    def without_parameters(*arguments, **options):
        from snakemake.report import FileRecord  # Slow to load.

        FileRecord.params = property(lambda record: "", lambda record, text: None)
        create_report(*arguments, **options)

    workflow.create_report = without_parameters


failures = FailureReport()
logger.addFilter(failures)
closing = ClosingSummary(plan, workflow)
logger.addFilter(closing)
atexit.register(closing.show)
if workflow.is_main_process:
    watch_disk()
    lock.clear_if_abandoned()
    rerun_stale_jobs()
    protect_from_cleaning()
    keep_parameters_out_of_report()
    note_raw_files(plan)


onstart:
    lock.hold()
    with plain_errors():
        protect([] if workflow.touch else workflow.dag.needrun_jobs())
        claim_at_start(plan)
    remove_leftovers(plan)
    shutil.rmtree(UNREACHABLE, ignore_errors=True)
    if workflow.local_exec:
        server.start()


onsuccess:
    closing.succeed()


onerror:
    logger.error(failures.summary())
