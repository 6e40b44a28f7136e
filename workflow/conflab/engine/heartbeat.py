"""Notice when a cluster's node has died, without asking the scheduler.

The generic executor learns of a job's end from a file that the job writes, which a dead node never
does. So a running job also adds a byte to a file at intervals, and counts as failed once that file
stops growing. Only this machine's clock is read, since a node's may be wrong.
"""

import shlex
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

BEATS_PER_TIMEOUT = 10
DIED = "The cluster's job {} gave no sign of life for {} s (node_timeout). Its node may have died."


class Heartbeat:
    """The signs of life of one attempt at a job."""

    def __init__(self, stem: Path, timeout: int) -> None:
        self.beats, self.given_up = Path(f"{stem}.beats"), Path(f"{stem}.given_up")
        self.timeout, self.count, self.heard_at = timeout, 0, 0.0

    def command(self) -> str:
        """Shell code that beats in the background, for as long as the job's script runs.

        A scheduler may restart or resume a job after we have submitted it anew. The script then
        ends without a word, since its report would be taken for the new attempt's.
        """
        beats, given_up = (shlex.quote(str(path)) for path in (self.beats, self.given_up))
        beat = f"if [ -e {given_up} ]; then kill -KILL $$; else echo >>{beats}; fi"
        pause = self.timeout // BEATS_PER_TIMEOUT
        loop = f"while sleep {pause} && kill -0 $$; do {beat}; done"
        return f"{{ {beat}; ({loop}) </dev/null >/dev/null 2>&1 & }}"

    def has_stopped(self) -> bool:
        """A job that has never beaten is still in the queue, and may stay there for any time."""
        asked_at = time.monotonic()
        try:
            count = len(self.beats.read_bytes())  # NFS may give an old size, but not old contents.
        except OSError:
            return False
        if count != self.count or not self.heard_at:
            self.count, self.heard_at = count, time.monotonic()
        return asked_at - self.heard_at > self.timeout


def add(plugin: Any, timeout: int) -> None:
    """Extend the generic executor, unless the user has given it a way to ask the scheduler."""
    if plugin.name != "cluster-generic":
        return
    executor = plugin.executor
    usual_prefix, usual_check = executor.get_job_exec_prefix, executor.check_active_jobs
    hearts: dict[object, Heartbeat] = {}

    def prefix(self: Any, job: Any) -> str:
        if self.workflow.executor_settings.status_cmd:
            return usual_prefix(self, job)
        hearts[job.jobid] = Heartbeat(Path(self.tmpdir, f"{job.jobid}.{job.attempt}"), timeout)
        return f"{hearts[job.jobid].command()} && {usual_prefix(self, job)}"

    async def check(self: Any, active_jobs: list[Any]) -> AsyncIterator[Any]:
        async for submitted in usual_check(self, active_jobs):
            heart = hearts.get(submitted.job.jobid)
            if heart and heart.has_stopped():
                heart.given_up.touch()
                self.logger.warning(DIED.format(submitted.external_jobid, timeout))
                self.report_job_error(submitted)
            else:
                yield submitted

    executor.get_job_exec_prefix, executor.check_active_jobs = prefix, check
