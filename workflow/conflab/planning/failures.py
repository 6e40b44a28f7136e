"""Report a failed run in the jobs' own words, each message once."""

import logging
from pathlib import Path

from conflab.errors import LOG_PREFIX

LAST_LINES = 12


class FailureReport(logging.Filter):
    """Keeps the logs of failed jobs, and holds back Snakemake's echo of their long commands."""

    def __init__(self) -> None:
        super().__init__()
        self.logs: dict[str, Path] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == "job_error":
            for log in map(Path, getattr(record, "log", [])):
                self.logs.setdefault(_message(log, getattr(record, "rule_name", "")), log)
        return not (event == "error" and "CalledProcessError" in record.getMessage())

    def summary(self) -> str:
        return "".join(f"\n{message}\n(Log: {log})\n" for message, log in self.logs.items())


def _message(log: Path, rule: str) -> str:
    text = log.read_text(encoding="utf-8", errors="replace") if log.is_file() else ""
    _, explained, explanation = f"\n{text}".partition(f"\n{LOG_PREFIX}")
    if explained:  # The first paragraph is the message; the rest is detail.
        return LOG_PREFIX + explanation.split("\n\n")[0].strip()
    ending = "\n".join(text.splitlines()[-LAST_LINES:]) or "It wrote nothing; was it killed?"
    return f"{LOG_PREFIX}a job of the rule '{rule}' failed.\n{ending}"
