"""Which columns on a study's page have no explanation."""

from conflab.provenance.records import read_record
from conflab.review.report.glossary import meaning
from conflab.review.report.paper import is_findings
from conflab.spreadsheet import read_header


def unexplained_columns(results, study):
    contents = read_record(results / f"provenance/{study}/report.html.json")["settings"]["contents"]
    # The page has these as text, and not as tables.
    tables = [
        t for t in contents["tables"] if t not in ("claims", "methods") and not is_findings(t)
    ]
    assert tables
    return [
        (table, column)
        for table in tables
        for column in read_header(results / study / f"{table}.csv")
        if column != "simulated" and not meaning(column, table, contents)
    ]
