"""Which study file the results under a name belong to, so that another cannot replace them."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import yaml

from conflab.engine.locations import portable
from conflab.engine.plan import Plan
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.raw_paths import raw_path
from conflab.provenance.records import FOLDER, NOTES, read_record, write_whole

RESULTS = Path("results")
# The environment variable in which `conflab run` tells the workflow of the study file.
STUDY_FILE = "CONFLAB_STUDY_FILE"


def check_owner(name: str, study_file: Path, files: Sequence[str]) -> bool:
    """Refuse if another study has results under this name. True if this one has."""
    # Letter case is ignored, as it is by the disks of macOS and Windows.
    folders = [path.name for path in (RESULTS / FOLDER).glob("*") if path.is_dir()]
    alike = [name] if name in folders else [f for f in folders if f.casefold() == name.casefold()]
    for taken in filter(_has_results, alike):
        if _text(_mark(taken)) == _digest(study_file):
            return taken == name
        rival = Path(_text(_note(taken)))
        if _is_named(rival, taken) and not rival.samefile(study_file):
            whose = str(rival)
        elif _same_data(taken, list(map(Path, files))):
            return taken == name
        else:
            whose = "a study with other data"
        raise InputError(
            f"{RESULTS / taken} holds the results of {whose}. Give {study_file} another 'name'. "
            f"If it is meant to replace them, first delete {RESULTS / taken}."
        )
    return False


def claim(name: str, study_file: Path) -> None:
    """Note the study file as owner. results/ may be shared, so it gets only the path's digest."""
    for file, text in ((_mark(name), _digest(study_file)), (_note(name), _path(study_file))):
        if _text(file) != text:
            write_whole(file, text)


def claim_at_start(plan: Plan) -> None:
    """Check the owner again once Snakemake has locked the folder, and then claim the name."""
    if "lab" in plan.settings and STUDY_FILE in os.environ:
        lab, study_file = plan.settings["lab"], Path(os.environ[STUDY_FILE])
        check_owner(lab["name"], study_file, lab["files"])
        claim(lab["name"], study_file)


def _mark(name: str) -> Path:
    return RESULTS / FOLDER / name / ".owner"


def _note(name: str) -> Path:
    return NOTES / name / "study_file.txt"


def _path(study_file: Path) -> str:
    return portable(study_file.parent.resolve() / study_file.name)


def _digest(study_file: Path) -> str:
    return hashlib.sha256(os.fsencode(_path(study_file))).hexdigest()


def _text(file: Path) -> str:
    return os.fsdecode(file.read_bytes()) if file.is_file() else ""


def _has_results(name: str) -> bool:
    return any(path.is_file() for path in (RESULTS / name).rglob("[!.]*"))


def _is_named(study_file: Path, name: str) -> bool:
    """Whether a study file is still there, and still asks for this name."""
    if not study_file.is_file():
        return False
    try:
        found = yaml.load(study_file.read_bytes(), yaml.BaseLoader)
        return found["name"].casefold() == name.casefold()
    except (OSError, yaml.YAMLError, LookupError, TypeError, AttributeError):
        return True  # A file that cannot be read may be in mid-edit, so it keeps its name.


def _same_data(name: str, files: Sequence[Path]) -> bool:
    """Whether the results were read from mostly these files, going by their paths or contents.

    Half must be shared, since two studies may have an empty file or a list of people in common.
    """
    used = []
    for record in (RESULTS / FOLDER / name).glob("experiments/*/all_trials.csv.json"):
        with suppress(InputError):
            used += read_record(record)["inputs"]
    checksums, places = set(map(checksum, files)), {file.resolve() for file in files}
    shared = [
        entry["sha256"] in checksums
        or bool((path := raw_path(Path(), name, entry)) and path.resolve() in places)
        for entry in used
    ]
    return 2 * sum(shared) >= min(len(used), len(files))
