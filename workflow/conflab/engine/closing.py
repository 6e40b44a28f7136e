"""End a successful run with the count of claims and the path of the report."""

import logging
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from conflab.engine import review_jobs
from conflab.engine.plan import Plan
from conflab.spreadsheet import Row, read_rows

STATUS_WORDS = {
    "matches": "match",
    "differs": "differ",
    "unverifiable": "cannot be checked",
    "simulated": "on simulated data only",
}


def count_claims(claims: list[Row]) -> dict[str, int]:
    counts = Counter(claim["status"] for claim in claims)
    return {status: counts[status] for status in STATUS_WORDS}


def status_in_words(status: str, count: int) -> str:
    return status if count == 1 and status in ("matches", "differs") else STATUS_WORDS[status]


class ClosingSummary(logging.Filter):
    """Listens to Snakemake's log, since it calls no hook when there is nothing to do."""

    def __init__(self, plan: Plan, workflow: Any) -> None:
        super().__init__()
        self.plan, self.workflow = plan, workflow
        self.lines: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Nothing to be done"):
            self.succeed()
        return True

    def succeed(self) -> None:
        """Summarise what was asked for. Other results may be out of date."""
        if self.workflow.dryrun:
            return
        dag = self.workflow.dag
        asked = {str(file) for job in dag.targetjobs for file in job.output or job.input}
        self.lines = []
        for demo in (True, False):
            report, archive = (
                f"{review_jobs.root(demo)}/{n}" for n in ("index.html", "archive.zip")
            )
            for study in self.plan.chosen(demo=demo):
                claims = f"results/{study.subfolder}/claims.csv"
                if asked & {claims, report} and Path(claims).is_file():
                    self.lines.append(f"{review_jobs.heading(study)}: {_in_words(Path(claims))}")
            names = {report: "Report", archive: "Archive"}
            self.lines += [f"{names[p]}: {Path(p).resolve()}" for p in names if p in asked]

    def show(self) -> None:
        if self.lines:
            print("", *self.lines, sep="\n", file=sys.stdout)


def _in_words(path: Path) -> str:
    claims = read_rows(path)
    counts = [
        f"{n} {status_in_words(status, n)}" for status, n in count_claims(claims).items() if n
    ]
    return f"{len(claims)} claim{'s' * (len(claims) != 1)}: {', '.join(counts)}"
