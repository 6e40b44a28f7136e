"""Write a study's page, its tables' rows, its traces, its code and its summary for the index."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from conflab.engine.closing import status_in_words
from conflab.engine.contents import OPENING
from conflab.provenance.chain import Link
from conflab.provenance.verify import check, code_is_current
from conflab.review.report import claims, traces
from conflab.review.report.glossary import glossary
from conflab.review.report.graph import rule_graph
from conflab.review.report.paper import Paper, is_findings, kind_of_data
from conflab.review.report.site import Site
from conflab.review.report.tables import MOST_ROWS, shown_table

# The rows that are in the page itself. A script loads the others when the table is opened.
FIRST_ROWS = 50
# Raise this when the keys of a summary change, so that the index does not misread an older one.
SUMMARY_FORMAT = 1


def write_study(paper: Paper, folder: Path) -> None:
    chain, pages = paper.chain, f"{paper.name}/report"
    site = Site(
        folder,
        paper.name,
        paper=paper,
        chain=chain,
        simulated=paper.contents["simulated"],
        steps=glossary()["steps"],
        trace_page=partial(_trace_page, pages),
        code_of=traces.code_of,
        bases=claims.BASES,
        statuses=claims.STATUSES,
        status_in_words=status_in_words,
    )
    summary = _summary(paper, pages)
    site.save(f"{paper.name}/summary.json", json.dumps(summary, ensure_ascii=False, indent=1))
    site.write(
        f"{paper.name}/report.html",
        "study.html",
        study=summary,
        counts=claims.counts_by_basis(summary["claims"]),
        tables=[_table(paper, site, name) for name in paper.tables if _is_shown(paper, name)],
    )
    _write_claims(paper, site, summary["claims"])
    _write_traces(paper, site)


def _summary(paper: Paper, pages: str) -> dict[str, Any]:
    """All that the index says of the study, so that a run of another study can list this one."""
    problems = [f"{own.kind}: {own.file}" for own in check(paper.chain, paper.links).problems]
    problems += [
        f"other code: {own.name}" for own in paper.links if not code_is_current(own.record)
    ]
    parts = {"answer": paper.answer, "caveat": paper.part("caveat")}
    return {
        "format": SUMMARY_FORMAT,
        **{key: paper.contents.get(key) for key in ("name", "title", "simulated", *OPENING)},
        **{part: " ".join(own.text for own in found) for part, found in parts.items()},
        "answer_is_simulated": any(own.simulated for own in paper.answer),
        "figure": paper.lead_figure and asdict(paper.lead_figure),
        "claims": claims.shown_claims(paper.rows("claims"), pages),
        "problems": problems,
        "incomplete": paper.is_incomplete,
    }


def _is_shown(paper: Paper, table: str) -> bool:
    """Findings, claims and a lab's methods are on the pages as text."""
    as_text = ("claims", *["methods"] * ("sections" in paper.contents))
    return not (is_findings(table) or table in as_text or paper.has_trials(paper.path(table)))


def _table(paper: Paper, site: Site, name: str) -> dict[str, Any]:
    rows = paper.rows(name, MOST_ROWS + 1)
    table = shown_table(name, rows[:MOST_ROWS], paper.contents | {"labels": paper.labels(name)})
    script = f"{site.pages}/tables/{name}.js"
    if table.rows:  # A page that is opened from a disk may load scripts, but may not fetch data.
        data = json.dumps(table.rows, ensure_ascii=False, separators=(",", ":"))
        site.save(script, f"showRows(document.currentScript,{data});\n")
    return (
        paper.tables[name]
        | vars(table)
        | {
            "name": name,
            "rows": table.rows[:FIRST_ROWS],
            "total": len(table.rows),
            "cut": len(rows) > MOST_ROWS,
            "script": script,
            "data": kind_of_data(paper.chain.root / paper.path(name)),
        }
    )


def _write_claims(paper: Paper, site: Site, every: list[claims.Claim]) -> None:
    named = any(claim["tables"] for claim in every)
    for claim in every:
        judge = paper.maker(paper.path("claims"))
        jobs = traces.chain_of_claim(paper.chain, paper.name, claim, judge, named)
        printed = [entry for entry in paper.chain.origins([judge]) if entry["name"] != "raw_files"]
        site.write(
            claim["page"],
            "claim.html",
            claim=claim,
            jobs=jobs,
            origins=[*paper.chain.origins(jobs[:-1]), *printed],
            shown=[name for name in paper.tables if _is_shown(paper, name)],
        )


def _write_traces(paper: Paper, site: Site) -> None:
    chain, records = paper.chain, [link.record for link in paper.links]
    modules = {link: traces.modules_of(link) for link in paper.links}
    for module, lines in map(traces.source_of, set().union(*modules.values())):
        site.write(f"{site.pages}/code/{module}.html", "code.html", module=module, lines=lines)
    for link in paper.links:
        behind = chain.ancestry(link)
        site.write(
            _trace_page(site.pages, link),
            "trace.html",
            link=link,
            jobs=behind[::-1],
            origins=chain.origins(behind),
            modules=[traces.source_of(module)[0] for module in modules[link]],
            uses_simulated=_uses_simulated(paper, link),
        )
    site.write(
        f"{site.pages}/provenance.html",
        "provenance.html",
        origins=[entry for entry in chain.origins(paper.links) if entry["name"] == "raw_files"],
        graph=rule_graph(paper.links),
        commits=sorted({(r["git"]["commit"] or "", bool(r["git"]["dirty"])) for r in records}),
    )


def _uses_simulated(paper: Paper, link: Link) -> bool:
    tables = (own["path"] for own in link.record["outputs"] if own["path"].endswith(".csv"))
    return any(kind_of_data(paper.chain.root / table) != "real" for table in tables)


def _trace_page(pages: str, link: Link) -> str:
    return f"{pages}/{'outside' if link.outside else 'trace'}/{link.name}.html"
