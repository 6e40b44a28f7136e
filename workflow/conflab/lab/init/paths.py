"""The patterns by which a study file finds its data, and the study's name."""

import glob
import hashlib
import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from conflab.lab.study_file import name_is_taken

# What a run writes. Their tables are not data.
OWN_FOLDERS = ("results", "cache", "logs")
# Folders whose name says nothing of the study.
PLAIN_FOLDERS = ("data", "raw", "raw_data", "rawdata", "csv", "trials", "behav", "results")
LONGEST_NAME = 80


def patterns_in(folder: Path, suffixes: Collection[str]) -> list[str]:
    """For the commonest kind of data file in the folder and below it."""
    files = _files(folder, suffixes, OWN_FOLDERS) or _files(folder, suffixes, ())
    counts = Counter(sorted(map(_ending, files)))
    ending = counts.most_common(1)[0][0] if counts else ".csv"
    return _covering(folder, [file for file in files if _ending(file) == ending], ending)


def shortened(patterns: list[str], files: Sequence[Path]) -> list[str]:
    """The pattern that a shell expanded, if it can be told, so that new files are included."""
    first = Path(patterns[0])
    whole = {path.resolve() for path in first.parent.glob(f"[!.~]*{_ending(first)}")}
    if len(patterns) > 1 and whole == {file.resolve() for file in files}:
        return [_pattern(first.parent, f"*{_ending(first)}")]
    return patterns


def relative(pattern: str | Path, folder: Path) -> str:
    """An absolute path stays so unless it lies beside the study file."""
    path = Path(pattern).expanduser()
    if path.is_absolute() and not path.is_relative_to(folder.resolve()):
        return str(path)
    return os.path.relpath(path.parent.resolve() / path.name, folder.resolve())


def study_name(files: Sequence[Path], output: Path, *, people: int, simulated: bool) -> str:
    """From the folders that tell this study from others. One person's file lends no name."""
    here, home = Path.cwd().resolve(), output.parent.resolve()
    data = Path(os.path.commonpath([file.parent.resolve() for file in files]))
    parts = [*_folders(home, here)]
    if output.stem != "study":
        parts.append(output.stem)
    else:
        parts += _folders(data, home if data.is_relative_to(home) else here)
        if len(files) == 1 and people > 1:
            parts.append(files[0].name.removesuffix(_ending(files[0])))
    # Everyone's copy of the simulated example is the same study.
    if not parts or (home == here and not simulated and _has_twin(here, data, files)):
        parts.insert(0, here.name)
    text = "_".join(parts)
    name = re.sub(r"[^A-Za-z0-9]+", "_", text).strip("_")
    if len(name) > LONGEST_NAME or not text.isascii():  # What is lost may be all that differs.
        name = f"{name[:LONGEST_NAME]}_{hashlib.sha256(os.fsencode(text)).hexdigest()[:6]}"
    name = name.strip("_")
    return f"my_{name or 'study'}" if not name or name_is_taken(name) else name


def _folders(folder: Path, start: Path) -> tuple[str, ...]:
    if folder.is_relative_to(start):
        return folder.relative_to(start).parts
    return folder.parts[1:][-2 if folder.name.lower() in PLAIN_FOLDERS else -1 :]


def _has_twin(here: Path, data: Path, files: Sequence[Path]) -> bool:
    """Whether a folder beside this one has data under the same name."""
    own = data / files[0].name if len(files) == 1 else data
    if not own.is_relative_to(here):
        return False
    twins = here.parent.glob(f"*/{glob.escape(str(own.relative_to(here)))}")
    return any(twin.resolve() != own.resolve() for twin in twins)


def _ending(path: Path) -> str:
    return "".join(path.suffixes[-2:]) if path.suffix.lower() == ".gz" else path.suffix


def _pattern(folder: Path, rest: str) -> str:
    return str(Path(glob.escape(str(folder)), rest))


def _files(folder: Path, suffixes: Collection[str], skipped: Collection[str]) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in skipped and name[0] != "."]
        found += [Path(parent, name) for name in names if name[0] not in ".~"]
    return [f for f in found if _ending(f).lower().removesuffix(".gz") in suffixes]


def _covering(folder: Path, files: list[Path], ending: str) -> list[str]:
    """Patterns for these files that will never match what a run writes."""
    below: dict[Path, list[Path]] = {}
    for file in (file for file in files if file.parent != folder):
        below.setdefault(folder / file.relative_to(folder).parts[0], []).append(file)
    if not below:
        return [_pattern(folder, f"*{ending}")]
    runs_inside = Path.cwd().resolve().is_relative_to(folder.resolve())
    if not runs_inside and len(list(folder.rglob(f"[!.~]*{ending}"))) == len(files):
        return [_pattern(folder, f"**/*{ending}")]
    own = [_pattern(folder, f"*{ending}")] * any(file.parent == folder for file in files)
    return own + [p for child in sorted(below) for p in _covering(child, below[child], ending)]
