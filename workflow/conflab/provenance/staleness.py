"""The one judge of whether a job's record is out of date. A run and `conflab verify` both ask it.

Snakemake judges by dates and by its own notes in .snakemake/. Alone, it would keep a stale result
that was copied without that folder, or restored from a backup. A record travels with its result.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from conflab.engine.code import fingerprint
from conflab.engine.planned import Planned
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.chain import Entry
from conflab.provenance.records import (
    Record,
    from_recipe,
    locate,
    read_record,
    record_path,
)

INPUTS, SETTINGS, CODE = "other inputs", "other settings", "other code"
# A run makes a result again for these too, but they are no fault in it.
LIBRARIES, SHOWN_JOBS, WITHOUT_DATA = "other libraries", "other jobs shown", "made without data"
# Gives today's job for a rule and its wildcards, if there still is one.
FindJob = Callable[[str, dict[str, str]], Planned | None]
_UNSET = object()
_checksum = cache(checksum)


class Change(NamedTuple):
    kind: str
    detail: str


NEW_CODE = Change(CODE, "the code that made it has changed")


def changes(
    record: Record,
    job: Planned | None,
    has_changed: Callable[[Entry], bool],
    inputs: Mapping[str, list[str]] | None = None,
) -> Iterator[Change]:
    """Each way in which `job` would now differ from its record, the most telling first.

    `has_changed` says whether a recorded input has other contents today. With no `job`, only the
    inputs' contents are compared. `inputs` are the job's files, if not those that were planned.
    """
    for entry in filter(has_changed, record["inputs"]):
        yield Change(INPUTS, f"made from another version of {entry['path']}")
    if job is None:
        return
    now = from_recipe(json.loads(job.recipe))
    then, settings = dict(record["settings"]), now["settings"]
    if missing := then.pop("missing", None):  # Only a report has these two settings.
        yield Change(WITHOUT_DATA, f"The report lacks results of {', '.join(missing)}.")
    if then.pop("recipes", None) != settings.pop("recipes", None):
        yield Change(SHOWN_JOBS, "")
    yield from (Change(SETTINGS, detail) for detail in _differences(then, settings, ""))
    if now["code"]["sha256"] != record["code"]["sha256"]:
        yield NEW_CODE
    for name, paths in {} if missing else (inputs or job.inputs).items():
        used = [_name(entry) for entry in record["inputs"] if entry["name"] == name]
        # A user's own files are compared among the settings, by content and by name.
        own = name == "raw_files" and "contents" in settings
        if not own and used != [_name(_located(path)) for path in paths]:
            yield Change(SETTINGS, "it would now be made from other files")
    for name, version in now["libraries"].items():
        if record["libraries"].get(name) != version:
            yield Change(LIBRARIES, f"{name} {record['libraries'].get(name)} (here {version})")


def must_run_again(
    job: Planned, inputs: dict[str, list[str]], outputs: Mapping[str, str], find: FindJob
) -> bool:
    """For a run. Outputs that are gone are judged too, since results made from them may remain."""
    files = list(map(Path, outputs.values()))
    record_file = record_path(files[0])
    try:
        record = read_record(record_file)
    except (OSError, InputError):
        return any(map(Path.exists, files))
    # The record of a job that gathers batches names the trials, as if it had fitted them itself.
    inputs = {name: own for name, own in inputs.items() if name != "batches"}
    today: dict[int, Path] = {}
    for name, paths in inputs.items():
        used = (entry for entry in record["inputs"] if entry["name"] == name)
        today |= zip(map(id, used), map(Path, paths), strict=False)

    def has_changed(entry: Entry) -> bool:
        """An input that is gone, as the trials are from an archive, makes nothing stale."""
        path = today.get(id(entry))
        edited = path is None or (path.is_file() and _checksum(path) != entry["sha256"])
        return edited or _maker_has_changed(entry, find)

    return any(changes(record, job, has_changed, inputs)) or any(
        _is_older_version(file, record, record_file) for file in files
    )


def code_is_current(record: Record) -> bool:
    """Whether today's code is the code that made a job's outputs, where no plan has the job."""
    made_by = record["code"]
    try:
        modules = made_by["modules"]
        return not modules or fingerprint(modules)["conflab"] == made_by["sha256"]
    except InputError:
        return False


def _maker_has_changed(entry: Entry, find: FindJob) -> bool:
    """An input from cache/ or data/ may be gone, so its entry holds a copy of its record."""
    record = entry.get("record")
    maker = find(record["rule"], record["wildcards"]) if record else None
    return bool(record and maker) and any(
        changes(entry["record"], maker, lambda earlier: _maker_has_changed(earlier, find))
    )


def _is_older_version(output: Path, record: Record, record_file: Path) -> bool:
    """Whether a file was restored without its record. One that was edited since is left alone."""
    if not output.is_file() or output.stat().st_mtime >= record_file.stat().st_mtime:
        return False
    return _checksum(output) not in {entry["sha256"] for entry in record["outputs"]}


@cache
def _located(path: str) -> Entry:
    return locate(Path(path))


def _name(entry: Entry) -> str:
    """The folders of a file outside the results depend on where the command is run."""
    return entry["path"].rpartition("/")[2] if entry.get("outside") else entry["path"]


def _differences(then: Any, now: Any, path: str) -> Iterator[str]:
    if then == now:
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then | now:
            within = f"{path}.{key}" if path else key
            yield from _differences(then.get(key, _UNSET), now.get(key, _UNSET), within)
    else:
        old, new = ("not set" if value is _UNSET else json.dumps(value) for value in (then, now))
        yield f"{path} was {old} and is now {new}" if len(old + new) < 80 else f"{path} has changed"
