"""Where a user's own raw files are. Records do not say, so a note of it stays behind in cache/."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from conflab.engine.locations import is_placeholder
from conflab.engine.plan import Plan
from conflab.provenance.chain import Entry
from conflab.provenance.records import NOTES, write_whole


def note_raw_files(plan: Plan) -> None:
    """Earlier checksums stay in the note, since some results may still rest on them."""
    for study in plan.studies.values():
        note = _note(Path(), study.subfolder)
        found: dict[str, str] = {}
        for name in study.own_experiments():
            found |= dict(zip(study.own_checksums(name), study.raw_files(name), strict=True))
        if not found.items() <= (known := _read(note)).items():
            with suppress(OSError):  # A dry run may be made in a folder that cannot be written to.
                write_whole(note, json.dumps(known | found, indent=1))


def raw_path(folder: Path, study: str, entry: Entry) -> Path | None:
    """The raw file behind a record's input, for results that were made in `folder`."""
    path = entry["path"]
    if is_placeholder(path):
        path = _read(_note(folder, study)).get(entry["sha256"])
    return folder / path if path else None


def _note(folder: Path, study: str) -> Path:
    return folder.absolute() / NOTES / study / "raw_files.json"


def _read(note: Path) -> dict[str, str]:
    try:
        return _parsed(note, note.stat().st_mtime_ns)
    except (OSError, ValueError):
        return {}


@cache  # Each of thousands of raw files asks.
def _parsed(note: Path, modified: int) -> dict[str, str]:
    return json.loads(note.read_bytes())
