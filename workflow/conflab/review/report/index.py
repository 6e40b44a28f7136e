"""Write the index of the studies in a folder, and the list of their claims."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conflab.engine.closing import status_in_words
from conflab.review.report import claims
from conflab.review.report.site import Site
from conflab.review.report.study_pages import SUMMARY_FORMAT


def write_index(summaries: Mapping[str, str], demo: bool, folder: Path) -> None:
    """`summaries` has the text of each study's summary.json. A study without one is only named."""
    read = {name: _read(text) for name, text in summaries.items()}
    studies = [study for name, study in read.items() if study.get("name") == name]
    studies.sort(key=lambda study: (study["order"] or math.inf, study["name"]))
    site = Site(
        folder,
        "",
        studies=studies,
        claimed=[study for study in studies if study["claims"]],
        simulated=demo or all(study["simulated"] for study in studies),
        counts_by_basis=claims.counts_by_basis,
        bases=claims.BASES,
        statuses=claims.STATUSES,
        status_in_words=status_in_words,
    )
    pageless = [name for name, study in read.items() if study not in studies]
    site.write("index.html", "index.html", pageless=pageless)
    if any(study["claims"] for study in studies):
        site.write("report/claims.html", "claims.html")


def _read(text: str) -> dict[str, Any]:
    """A damaged summary of one study must not stop the run of another."""
    try:
        summary = json.loads(text)
        return summary if summary["format"] == SUMMARY_FORMAT else {}
    except (ValueError, KeyError, TypeError):
        return {}
