"""conflab's logger plugin. It reads the events in Snakemake's log, and never their wording."""

import logging
import time
from typing import Any

from snakemake.settings.types import Quietness
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from conflab.engine.failures import FailureReport
from conflab.engine.progress import Progress


class LogHandler(LogHandlerBase):
    """Notes failures. With a progress display, it passes only warnings and errors to `terminal`."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __init__(
        self,
        settings: Any,
        terminal: logging.Handler | None,
        failures: FailureReport,
        progress: Progress | None,
    ) -> None:
        super().__init__(settings, None)
        self.terminal, self.failures = terminal, failures
        self.progress = None if settings.verbose or settings.printshellcmds else progress
        self.silent = Quietness.ALL in (settings.quiet or ())
        if self.progress and terminal and not self.silent:
            self.progress.show_until_closed()

    def emit(self, record: logging.LogRecord) -> None:
        event, details = vars(record).get("event"), vars(record)
        if event == LogEvent.JOB_FINISHED:
            self.failures.forget(details["job_id"])
        elif event == LogEvent.GROUP_ERROR:
            self.failures.note_group(details)
        elif event == LogEvent.JOB_ERROR and not details.get("indent"):  # Indented in a group.
            self.failures.note(details, details["log"])
        if self.terminal and self.progress:
            with self.progress.lock:
                self._follow(self.progress, event, details)
                if record.levelno >= logging.WARNING:
                    self.progress.erase()
                    self.terminal.handle(record)
        elif self.terminal:
            self.terminal.handle(record)

    def _follow(self, progress: Progress, event: LogEvent | None, details: dict[str, Any]) -> None:
        if event == LogEvent.JOB_STARTED:
            progress.start(details["jobs"], time.monotonic())
            if not self.silent:  # A short run may end before the next timed redraw.
                progress.draw()
        elif event == LogEvent.JOB_FINISHED:
            progress.end(details["job_id"])
        elif event == LogEvent.JOB_ERROR:
            progress.end(details["jobid"], failed=True)
        elif event == LogEvent.RUN_INFO:  # Planning is over, and `onstart` may now print.
            progress.status = ""
            progress.erase()
        elif event is None and details["msg"]:  # Such as that a conda environment is being made.
            progress.status = str(details["msg"]).strip().partition("\n")[0]
