"""All that reaches past Snakemake's documented interface.

Snakemake has no hook for these needs, so they wrap its methods or read its objects. Check each
against a new version of Snakemake before raising TESTED and the bounds in pyproject.toml.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any

import snakemake.api  # First, since its modules import each other in a circle.
from snakemake.dag import DAG
from snakemake.iocontainers import Wildcards
from snakemake.logging import logger
from snakemake.settings.types import DeploymentMethod, RerunTrigger

TESTED = "9.27"
# Snakemake's own notes of the files that a run is working on.
LOCKS = Path(".snakemake/locks")
# The parameter that every one of conflab's rules has, and that a rule added by a user has not.
LAUNCH = "launch"
# The default of --max-jobs-per-timespan, in jobs and seconds.
USUAL_RATE_LIMIT = (100, 1)


@dataclass(frozen=True)
class Scheduled:
    """One of Snakemake's jobs for a rule of conflab's."""

    # The name of its rule.
    step: str
    wildcards: Any
    inputs: dict[str, list[str]]
    outputs: dict[str, str]
    logs: list[str]


def warn_if_untested() -> None:
    if not snakemake.__version__.startswith(f"{TESTED}."):
        logger.warning(
            f"conflab is tested with Snakemake {TESTED}, and this is {snakemake.__version__}. "
            "If the run goes wrong, use ./run, which installs that version."
        )


# Rules


def shell_command(workflow: Any, rule: str) -> str:
    return workflow.get_rule(rule).shellcmd


def tracked(workflow: Any, rule: str, wildcards: Any) -> dict[str, Any]:
    """The values of a rule's parameters, without those that take `input`."""
    values, wildcards = {}, Wildcards(fromdict=dict(wildcards.items()))
    for name, value in _parameters(workflow.get_rule(rule), with_input=False).items():
        filled = value.format(**wildcards) if isinstance(value, str) else value
        values[name] = value(wildcards) if callable(value) else filled
    return values


def untracked(workflow: Any, rule: str, wildcards: Any, inputs: Any) -> dict[str, Any]:
    functions = _parameters(workflow.get_rule(rule), with_input=True)
    return {name: function(wildcards, inputs) for name, function in functions.items()}


@cache
def _parameters(rule: Any, with_input: bool) -> dict[str, Any]:
    return {
        name: value
        for name, value in rule.params.items()
        if name != LAUNCH
        and with_input == (callable(value) and "input" in signature(value).parameters)
    }


def by_name(files: Any) -> dict[str, list[str]]:
    """A job's inputs, each as a list of plain paths."""
    lists = {name: [own] if isinstance(own, str) else own for name, own in files.items()}
    return {name: list(map(str, own)) for name, own in lists.items()}


# The run


def is_main_process(workflow: Any) -> bool:
    """False in the copy of Snakemake that runs a job on a cluster's node."""
    return workflow.is_main_process


def runs_jobs_here(workflow: Any) -> bool:
    return workflow.local_exec and not workflow.touch


def executor_plugin(workflow: Any) -> Any:
    return workflow.executor_plugin


def uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def conda_python(workflow: Any) -> str | None:
    """The Python of a conda environment that this run's jobs use."""
    jobs = workflow.dag.needrun_jobs() if uses_conda(workflow) else ()
    return next((f"{job.conda_env.address}/bin/python" for job in jobs if job.conda_env), None)


def unfinished(workflow: Any) -> dict[int, Scheduled]:
    """The jobs that this run has yet to carry out, by their ids. Under --touch there are none."""
    jobs = [] if workflow.touch else workflow.dag.needrun_jobs()
    return {workflow.dag.jobid(job): ours for job in jobs for ours in _ours([job])}


def asked_for(workflow: Any) -> set[str]:
    """The files that the command named, or that the rules which it named collect."""
    return {str(file) for job in workflow.dag.targetjobs for file in job.output or job.input}


def files_if_settled(workflow: Any) -> list[str] | None:
    """All that a finished run read or made. None if a job has a command that is not conflab's,
    or if its files were removed or edited while the run went on.
    """
    files = [*map(str, workflow.configfiles)]
    for job in workflow.dag.jobs:
        if not (job.rule.norun or LAUNCH in job.rule.params.keys()):  # noqa: SIM118
            return None
        try:
            given, made = (
                [Path(f).stat().st_mtime for f in own] for own in (job.input, job.output)
            )
        except OSError:
            return None
        if given and made and max(given) > min(made):
            return None
        files += map(str, [*job.input, *job.output])
    return files


def _ours(jobs: Iterable[Any]) -> Iterator[Scheduled]:
    for job in jobs:
        if LAUNCH in job.rule.params.keys():  # noqa: SIM118
            outputs = {name: str(path) for name, path in job.output.items()}
            files = by_name(job.input), outputs, list(map(str, job.log))
            yield Scheduled(job.rule.name, job.wildcards, *files)


# Hooks


def add_rerun_trigger(workflow: Any, is_stale: Callable[[Scheduled], bool]) -> None:
    """Force the jobs that are stale, unless --rerun-triggers leaves out `params`."""
    update_needrun, judged = DAG.update_needrun, set()

    async def after_our_check(dag: Any, *arguments: Any, **options: Any) -> None:
        if RerunTrigger.PARAMS in workflow.rerun_triggers:
            for job in [job for job in dag.jobs if job not in judged]:
                judged.add(job)
                if any(map(is_stale, _ours([job]))):
                    dag.forcefiles.update(job.output)
        await update_needrun(dag, *arguments, **options)

    DAG.update_needrun = after_our_check


def before_deleting_outputs(check: Callable[[Iterable[Scheduled]], None]) -> None:
    """--delete-all-output does not call `onstart`."""
    clean = DAG.clean

    async def after_our_check(dag: Any, only_temp: bool = False, dryrun: bool = False) -> None:
        if not (only_temp or dryrun):
            check(_ours(dag.jobs))
        await clean(dag, only_temp, dryrun)

    DAG.clean = after_our_check


def around_run(workflow: Any, context: Callable[[], AbstractContextManager[None]]) -> None:
    """Unlike `onstart` and `onsuccess`, this also covers a run that has nothing to do."""
    execute = workflow.execute

    def within_context(*arguments: Any, executor_plugin: Any, **options: Any) -> None:
        if executor_plugin.common_settings.local_exec:
            _lift_rate_limit(workflow.scheduling_settings)
        with context() if is_main_process(workflow) else nullcontext():
            execute(*arguments, executor_plugin=executor_plugin, **options)

    if not workflow.output_settings.dryrun:
        workflow.execute = within_context


def _lift_rate_limit(scheduling: Any) -> None:
    """The limit on submissions protects a cluster's scheduler, and only slows a local run.

    Under it, each finished job starts a timer that renews itself every second while jobs wait, and
    Snakemake looks at all their inputs each time. No option switches the limit off.
    """
    limit = scheduling.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == USUAL_RATE_LIMIT:
        scheduling.max_jobs_per_timespan = None


def keep_parameters_out_of_report(workflow: Any) -> None:
    """`snakemake --report` lists each job's parameters, which may name raw files and people."""
    create_report = workflow.create_report

    def without_parameters(*arguments: Any, **options: Any) -> None:
        from snakemake.report import FileRecord  # Slow to load.

        FileRecord.params = property(lambda record: "", lambda record, text: None)
        create_report(*arguments, **options)

    workflow.create_report = without_parameters


# The log


def add_log_plugin(workflow: Any, make: Callable[[Any, Any], logging.Handler]) -> None:
    """As --logger would, which finds only the plugins that were installed with Snakemake.

    `make` takes the output settings and Snakemake's handler for the terminal, which it replaces.
    That is None if the user has named a logger of their own.
    """
    usual = next((h for h in logger.handlers if h.name == "DefaultStreamHandler"), None)
    logger.removeHandler(usual)
    logger.addHandler(make(workflow.output_settings, usual))


def keep_out_of_log(text: str) -> None:
    """Drop the errors that hold `text`, from the log's file too."""
    logger.addFilter(lambda r: not (vars(r).get("event") == "error" and text in r.getMessage()))
