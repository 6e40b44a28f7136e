"""Judge each job by its provenance record, which travels with the results.

Snakemake judges by dates and by its own notes in .snakemake/. Alone, it would keep a stale result
that was copied without that folder, or restored from a backup.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from conflab.engine.plan import Plan
from conflab.engine.planned import Planned
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance import records

_checksum = cache(checksum)


def stale_outputs(plan: Plan, job: Any) -> list[str]:
    """The outputs of one of Snakemake's jobs, unless its record shows them to be up to date.

    Outputs that are gone are judged too, since results that were made from them may remain.
    """
    wildcards = dict(job.wildcards_dict or {})
    planned = plan.job(wildcards.pop("step", job.rule.name), wildcards)
    # A public file is checked against its pinned checksum when it is read.
    if planned is None or job.rule.name == "fetch":
        return []
    outputs = list(map(Path, job.output))
    record_file = records.record_path(outputs[0])
    try:
        record = records.read_record(record_file)
    except (OSError, InputError):
        return list(job.output) if any(map(Path.exists, outputs)) else []
    current = (
        _same_recipes(record, planned, plan)
        and _same_inputs(record, job.input)
        and not any(_is_older_version(path, record, record_file) for path in outputs)
    )
    return [] if current else list(job.output)


def _same_recipes(record: records.Record, planned: Planned, plan: Plan) -> bool:
    """The job's own, and those behind its inputs in cache/ and data/, which may be gone."""
    for earlier in (entry["record"] for entry in record["inputs"] if "record" in entry):
        maker = plan.job(earlier["rule"], earlier["wildcards"])
        if maker and not _same_recipes(earlier, maker, plan):
            return False
    now = records.from_recipe(json.loads(planned.recipe))
    libraries = now.pop("libraries")
    return now.items() <= record.items() and libraries.items() <= record["libraries"].items()


def _is_older_version(output: Path, record: records.Record, record_file: Path) -> bool:
    """Whether a file was restored without its record. One that was edited since is left alone."""
    if not output.is_file() or output.stat().st_mtime >= record_file.stat().st_mtime:
        return False
    return _checksum(output) not in {entry["sha256"] for entry in record["outputs"]}


def _same_inputs(record: records.Record, inputs: Any) -> bool:
    """An input that is gone, as the trials are from an archive, makes nothing stale."""
    for name in {entry["name"] for entry in record["inputs"]}:
        used = [entry["sha256"] for entry in record["inputs"] if entry["name"] == name]
        paths = inputs.get(name, [])
        paths = [Path(paths)] if isinstance(paths, str) else list(map(Path, paths))
        if len(paths) != len(used):
            return False
        if any(p.is_file() and _checksum(p) != sha for p, sha in zip(paths, used, strict=True)):
            return False
    return True
