"""Keep a lab's results folder true to its study file."""

import re
from pathlib import Path

from conflab.errors import InputError
from conflab.planning.plan import Plan
from conflab.review.chain import Chain
from conflab.review.records import FOLDER, checksum

RESULTS = Path("results")


def remove_leftovers(plan: Plan) -> None:
    """Remove the results of analyses that are no longer run, except any that someone edited."""
    if "lab" not in plan.settings:
        return
    for link in Chain(RESULTS).links:
        record = link.record
        own = record["wildcards"].get("study") in plan.studies and not link.outside
        if own and plan.job(record["rule"], record["wildcards"]) is None:
            for output in record["outputs"]:
                path = RESULTS / output["path"]
                if path.is_file() and checksum(path) == output["sha256"]:
                    path.unlink()
            (RESULTS / link.file).unlink()


def protect_other_files(name: str, files: list[Path]) -> None:
    """Refuse to run where results would replace the data, or files that conflab did not make."""
    for file in files:
        if re.search(r"\{\s*\w+\s*(,.*)?\}", str(file)):
            raise InputError(f"{file}: Snakemake reads {{...}} as a wildcard. Rename it.")
    report = [RESULTS / "index.html", RESULTS / "report"]
    for folder in (RESULTS / name, RESULTS / "report", Path("cache", name), Path("logs", name)):
        for file in files:
            if file.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{file} lies in {folder}, which a run rewrites. Move the data.")
    for record, places in (("index.html.json", report), (name, [RESULTS / name])):
        for place in [] if (RESULTS / FOLDER / record).exists() else places:
            if place.is_file() or any(path.is_file() for path in place.rglob("[!.]*")):
                raise InputError(
                    f"{place} is there already, and conflab has no record of making it. "
                    "Move it away, or run in another folder."
                )
