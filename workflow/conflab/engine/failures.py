"""Report a failed run in the jobs' own words, each message once."""

import atexit
import logging
import shutil
import sys
from pathlib import Path
from typing import Any

from conflab.errors import DISK_FULL, DONE_PREFIX, LOG_HEADING, LOG_PREFIX

LAST_LINES = 12
FULL_BELOW_BYTES = 2**20
SILENT = "It wrote nothing. It may have been killed, or have run out of memory or time."
REFUSED = (
    "The scheduler refused a job. Check the account and the partition; with Slurm, "
    "`sbatch --test-only --wrap true` gives the reason."
)


class FailureReport(logging.Filter):
    """Keeps the logs of failed jobs, and holds back Snakemake's echo of their long commands."""

    def __init__(self) -> None:
        super().__init__()
        # By job id: the message, and the logs that say more.
        self.failed: dict[int, tuple[str, list[str]]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        event, details = getattr(record, "event", None), vars(record)
        if event == "job_finished":  # On a retry.
            self.failed.pop(details["job_id"], None)
        elif event == "group_error":
            self._note_group(details)
            return False
        elif event == "job_error" and details.get("indent"):  # Any member of a failed group.
            return False
        elif event == "job_error":
            self._note(details, details["log"])
        return not (event == "error" and "CalledProcessError" in record.getMessage())

    def summary(self) -> str:
        first = dict(reversed(self.failed.values()))
        return "".join(
            f"\n{message}\n" + (f"(Log: {', '.join(logs)})\n" if logs else "")
            for message, logs in reversed(first.items())
        )

    def _note(self, job: dict[str, Any], logs: list[str]) -> None:
        self.failed[job["jobid"]] = _message(job), logs

    def _note_group(self, group: dict[str, Any]) -> None:
        """Snakemake names neither the member that failed nor the scheduler's reason."""
        jobs = group["job_error_info"]
        for job in jobs:
            self.failed.pop(job["jobid"], None)
        if "external_jobid" not in group:
            self.failed[jobs[0]["jobid"]] = LOG_PREFIX + REFUSED, []
        elif culprits := [job for job in jobs if _log(job) and DONE_PREFIX not in _log(job)]:
            for job in culprits:
                self._note(job, [*job["log"], *group["aux_logs"]])
        else:
            message = f"{LOG_PREFIX}the cluster's job {group['external_jobid']} failed. {SILENT}"
            self.failed[jobs[0]["jobid"]] = message, group["aux_logs"]


def watch_disk() -> None:
    """Say that the disk is full, before the run or after it, since Snakemake itself then fails."""
    if _disk_is_full():
        sys.exit(LOG_PREFIX + DISK_FULL)
    logging.raiseExceptions = False  # Or else each line of its log becomes a traceback.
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
