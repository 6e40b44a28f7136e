"""End a successful run with the count of claims and the path of the report."""

from collections import Counter
from pathlib import Path

from conflab.engine import paths, review_jobs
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


def closing_lines(plan: Plan, asked: set[str]) -> list[str]:
    """Only the files that were `asked` for are summarised, since others may be out of date."""
    lines = []
    for demo in (True, False):
        report, archive = (
            path.format(root=review_jobs.root(demo)) for path in (paths.INDEX, paths.ARCHIVE)
        )
        for study in plan.chosen(demo=demo):
            claims = paths.TABLE.format(study=study.subfolder, table="claims")
            if asked & {claims, report} and Path(claims).is_file():
                lines.append(f"{review_jobs.heading(study)}: {_in_words(Path(claims))}")
        names = {report: "Report", archive: "Archive"}
        lines += [f"{names[path]}: {Path(path).resolve()}" for path in names if path in asked]
    return lines


def _in_words(path: Path) -> str:
    claims = read_rows(path)
    counts = [
        f"{n} {status_in_words(status, n)}" for status, n in count_claims(claims).items() if n
    ]
    return f"{len(claims)} claim{'s' * (len(claims) != 1)}: {', '.join(counts)}"
