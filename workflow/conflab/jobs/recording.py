"""Record how a job's outputs were made. A record holds no time, host or absolute path."""

import platform
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from conflab.engine.environment import library_version
from conflab.engine.locations import PROJECT, placeholders
from conflab.engine.sources import checksum, pinned_files
from conflab.errors import InputError
from conflab.jobs.job import BATCHES, Job
from conflab.provenance import records
from conflab.spreadsheet import read_header


@contextmanager
def recorded(job: Job, recipe: dict[str, Any], wildcards: dict[str, str]) -> Iterator[None]:
    """Take the inputs' checksums before the job runs, and write its record if it succeeds."""
    sources = {name: paths for name, paths in job.inputs.items() if name != BATCHES}
    inputs = [entry for name, paths in sources.items() for entry in _inputs(job, name, paths)]
    yield
    record = {
        "format": records.FORMAT,
        "rule": recipe["step"],
        "wildcards": wildcards,
        "outputs": [output for name in job.outputs for output in _outputs(job, name)],
        "inputs": inputs,
        **records.from_recipe(recipe),
        "git": git_state(),
    }
    # The recipe may have the versions in the lock file; the record has those that really ran.
    libraries = {name: library_version(name) for name in record["libraries"]}
    record["libraries"] = {"python": platform.python_version(), **libraries}
    records.write_record(record, records.record_path(next(iter(job.outputs.values()))))


def git(*arguments: str) -> str | None:
    """What git says of the project, or None if the project is not a checkout."""
    if not (PROJECT / ".git").exists():
        return None
    command = ["git", "--no-optional-locks", "-C", str(PROJECT), *arguments]
    try:
        return subprocess.run(command, capture_output=True, check=True).stdout.decode("latin-1")
    except (OSError, subprocess.CalledProcessError):
        return None


@cache
def git_state() -> dict[str, Any]:
    """The jobs of a local run share this answer, which its server gets at the start."""
    status = git("status", "--porcelain=v2", "--branch", "--no-ahead-behind")
    if status is None:
        return {"commit": None, "dirty": None}
    lines = status.splitlines()
    commit = next(line.split()[2] for line in lines if line.startswith("# branch.oid"))
    return {"commit": commit, "dirty": any(not line.startswith("#") for line in lines)}


def _inputs(job: Job, name: str, paths: list[Path]) -> list[dict[str, Any]]:
    """A user's own raw files are numbered, since their names and folders may identify people."""
    if name != "raw_files" or "contents" not in job.settings:
        return [_input(name, path) for path in paths]
    entries = []
    for placeholder, sha256 in zip(placeholders(len(paths)), map(checksum, paths), strict=True):
        source = {"source": _pinned_sources()[sha256]} if sha256 in _pinned_sources() else {}
        entries.append(
            {"name": name, "path": placeholder, "outside": True, "sha256": sha256} | source
        )
    return entries


def _input(name: str, path: Path) -> dict[str, Any]:
    entry = {"name": name, **records.locate(path), "sha256": checksum(path)}
    if entry.get("outside"):
        if entry["sha256"] in _pinned_sources():
            entry["source"] = _pinned_sources()[entry["sha256"]]
        elif not path.is_absolute():
            # Caches and simulated raw files stay behind when results move, so copy their records.
            with suppress(OSError, InputError):
                entry["record"] = records.read_record(records.record_path(path))
    return entry


def _outputs(job: Job, name: str) -> Iterator[dict[str, Any]]:
    path, draft = job.outputs[name], job.draft(name)
    files = sorted(f for f in draft.rglob("*") if f.is_file()) if draft.is_dir() else [draft]
    for file in files:
        entry = records.locate(path / file.relative_to(draft)) | {"sha256": checksum(file)}
        if name in ("trials", "table", "numbers") and _has_trials(job, path, file):
            entry["trial_level"] = True
        yield entry


def _has_trials(job: Job, path: Path, draft: Path) -> bool:
    named = path.stem.endswith("trials") and path.parent.name != "figures"
    columns = {"participant", "trial"} <= set(read_header(draft))
    return named or columns or job.settings.get("trial_level", False)


@cache
def _pinned_sources() -> dict[str, dict[str, str]]:
    cited = ("url", "licence", "credit")
    return {row["sha256"]: {key: row[key] for key in cited} for row in pinned_files()}
