"""Write a study's tests for a manuscript."""

from conflab.jobs.job import Job
from conflab.review import apa
from conflab.review.statements import has_tests, tests_of
from conflab.spreadsheet import read_header, read_rows


def write(job: Job) -> None:
    tables = {
        path.stem: read_rows(path) for path in job.inputs["tables"] if has_tests(read_header(path))
    }
    tests = [tests_of(name, rows) for name, rows in tables.items() if rows]
    for output, typeset in (("markdown", apa.markdown), ("latex", apa.latex)):
        job.draft(output).write_text(typeset(job.settings["title"], tests), "utf-8")
