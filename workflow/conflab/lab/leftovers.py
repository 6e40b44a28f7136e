"""Keep a lab's results folder true to its study file."""

import json
import re
import sys
from pathlib import Path

from conflab.engine.plan import Plan
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.chain import Chain
from conflab.provenance.records import Record, from_recipe

RESULTS = Path("results")


def remove_leftovers(plan: Plan) -> None:
    """Remove the results of analyses that are no longer run, except any that someone edited."""
    if "lab" not in plan.settings:
        return
    for link in Chain(RESULTS).links:
        record = link.record
        own = record["wildcards"].get("study") in plan.studies and not link.outside
        dropped = own and plan.job(record["rule"], record["wildcards"]) is None
        if dropped or (record["rule"] == "pack" and _packs_other_trials(record, plan)):
            for output in record["outputs"]:
                path = RESULTS / output["path"]
                if path.is_file() and not path.is_symlink() and checksum(path) == output["sha256"]:
                    path.unlink()
                    if not dropped:
                        print(f"Removed {path}, which held earlier trials.", file=sys.stderr)
            (RESULTS / link.file).unlink()


def _packs_other_trials(record: Record, plan: Plan) -> bool:
    """Such an archive may name someone who has since withdrawn, or been given a pseudonym."""
    job = plan.job(record["rule"], record["wildcards"])
    if job is None or not (then := record["settings"]["in_force"].get("lab")):
        return False
    now = from_recipe(json.loads(job.recipe))["settings"]["in_force"]["lab"]
    return then["name"] == now["name"] and then["experiments"] != now["experiments"]


def protect_other_files(name: str, files: list[Path]) -> None:
    """Refuse raw files that Snakemake would misread, or that lie among the results."""
    for file in files:
        if re.search(r"\{\s*\w+\s*(,.*)?\}", str(file)):
            raise InputError(f"{file}: Snakemake reads {{...}} as a wildcard. Rename it.")
    for folder in (RESULTS / name, RESULTS / "report", Path("cache", name), Path("logs", name)):
        for file in files:
            if file.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{file} lies in {folder}, which a run rewrites. Move the data.")
