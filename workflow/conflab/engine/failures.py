"""Report a failed run in the jobs' own words, each message once."""

import atexit
import logging
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

from conflab.errors import DISK_FULL, DONE_PREFIX, LOG_HEADING, LOG_PREFIX

LAST_LINES = 12
FULL_BELOW_BYTES = 2**20
SILENT = "It wrote nothing. It may have been killed, or have run out of memory or time."
REFUSED = (
    "The scheduler refused a job. Check the account and the partition; with Slurm, "
    "`sbatch --test-only --wrap true` gives the reason."
)


class Failure(NamedTuple):
    rule: str
    message: str
    # The logs that say more.
    logs: list[str]


class FailureReport:
    """The jobs that failed, as Snakemake's log describes them."""

    def __init__(self) -> None:
        self.failed: dict[int, Failure] = {}

    def summary(self) -> str:
        first_logs: dict[str, list[str]] = {}
        for failure in self.failed.values():
            first_logs.setdefault(failure.message, failure.logs)
        return "".join(
            f"\n{message}\n" + (f"(Log: {', '.join(logs)})\n" if logs else "")
            for message, logs in first_logs.items()
        )

    def rules(self) -> set[str]:
        return {failure.rule for failure in self.failed.values()}

    def forget(self, job: int) -> None:
        """A job that failed may succeed when it is tried again."""
        self.failed.pop(job, None)

    def note(self, job: dict[str, Any], logs: list[str], message: str | None = None) -> None:
        self.failed[job["jobid"]] = Failure(job["rule_name"], message or _message(job), logs)

    def note_group(self, group: dict[str, Any]) -> None:
        """Find which job of a cluster's submission failed from their logs, as Snakemake cannot."""
        jobs = group["job_error_info"]
        for job in jobs:
            self.forget(job["jobid"])
        if "external_jobid" not in group:
            self.note(jobs[0], [], LOG_PREFIX + REFUSED)
        elif culprits := [job for job in jobs if _log(job) and DONE_PREFIX not in _log(job)]:
            for job in culprits:
                self.note(job, [*job["log"], *group["aux_logs"]])
        else:
            message = f"{LOG_PREFIX}the cluster's job {group['external_jobid']} failed. {SILENT}"
            self.note(jobs[0], group["aux_logs"], message)


def watch_disk() -> None:
    """Say that the disk is full, before the run or after it, since Snakemake itself then fails."""
    if _disk_is_full():
        sys.exit(LOG_PREFIX + DISK_FULL)
    logging.raiseExceptions = False  # On a full disk, every line logged would print a traceback.
    atexit.register(_warn_if_full)


def _warn_if_full() -> None:
    if _disk_is_full():
        print(LOG_PREFIX + DISK_FULL, file=sys.stderr)


def _disk_is_full() -> bool:
    space = shutil.disk_usage(".")
    return space.free < FULL_BELOW_BYTES < space.total  # Some file systems report no size at all.


def _log(job: dict[str, Any]) -> str:
    logs = (log for log in map(Path, job["log"][:1]) if log.is_file())
    text = "".join(log.read_text(encoding="utf-8", errors="replace") for log in logs)
    return text.replace(LOG_HEADING, "")


def _message(job: dict[str, Any]) -> str:
    text = _log(job)
    _, explained, explanation = f"\n{text}".partition(f"\n{LOG_PREFIX}")
    if explained:  # The first paragraph is the message; the rest is detail.
        return LOG_PREFIX + explanation.split("\n\n")[0].strip()
    if _disk_is_full():  # The log had no room to say so.
        return LOG_PREFIX + DISK_FULL
    ending = "\n".join(text.splitlines()[-LAST_LINES:]) or job.get("rule_msg") or SILENT
    return f"{LOG_PREFIX}a job of the rule '{job['rule_name']}' failed.\n{ending}"
