"""The format of a provenance record, which docs/reviewers.md describes."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from conflab.engine.locations import PROJECT
from conflab.errors import InputError

FORMAT = 1
FOLDER = "provenance"
ROOTS = (Path("results/demo"), Path("results"))
# What a working folder remembers that must not travel with its results.
NOTES = Path("cache", FOLDER)
# Stands for the folders above a file that lies elsewhere; their names may identify someone.
ELSEWHERE = "(elsewhere)"

Record = dict[str, Any]


def locate(path: Path) -> dict[str, Any]:
    """A result's path within its results folder, or else a path marked `outside`."""
    full = Path(os.path.normpath(path.absolute()))
    for root in ROOTS:
        if full.is_relative_to(root.absolute()):
            return {"path": full.relative_to(root.absolute()).as_posix()}
    # The inner folder first: the project may lie inside the working folder, or the other way round.
    for folder in sorted((PROJECT, Path.cwd()), key=lambda folder: -len(folder.parts)):
        if full.is_relative_to(folder) and folder.parent != folder:
            return {"path": full.relative_to(folder).as_posix(), "outside": True}
    return {"path": f"{ELSEWHERE}/{path.name}", "outside": True}


def record_path(output: Path) -> Path:
    """Where a job keeps its record, given its first output."""
    top = next((root for root in ROOTS if output.is_relative_to(root)), Path(output.parts[0]))
    return top / FOLDER / f"{output.relative_to(top)}.json"


def without_local_paths(value: Any) -> Any:
    """Settings, with any path that leaves the working folder cut to its last part."""
    if isinstance(value, dict):
        return {key: without_local_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_local_paths(item) for item in value]
    if isinstance(value, str) and value.startswith(("/", "~/", "../")):
        return f"{ELSEWHERE}/{Path(value).name}"
    return value


def from_recipe(recipe: dict[str, Any]) -> Record:
    """What a job's record says that is known before the job runs."""
    libraries = dict(recipe.get("code", {}))
    return {
        "settings": without_local_paths(recipe.get("published", recipe["settings"])),
        "seed": recipe["settings"].get("seed"),
        "code": {"sha256": libraries.pop("conflab", None), "modules": recipe.get("modules")},
        "libraries": libraries,
    }


def write_record(record: Record, path: Path) -> None:
    write_whole(path, json.dumps(record | {"sha256": _seal(record)}, indent=1) + "\n")


def write_whole(path: Path, text: str) -> None:
    """The file gets its name only when it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.partial")
    draft.write_text(text, "utf-8", errors="surrogateescape")
    draft.replace(path)


def read_record(path: Path) -> Record:
    """Raises InputError with a phrase that can follow the record's name."""
    try:
        record = json.loads(path.read_bytes())
        version, seal = record["format"], record.pop("sha256")
    except (ValueError, KeyError, TypeError):
        raise InputError("is not a provenance record") from None
    if version != FORMAT:
        raise InputError(f"has format {version}, and this conflab reads format {FORMAT}")
    if seal != _seal(record):
        raise InputError("was edited after it was written")
    return record


def _seal(record: Record) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
