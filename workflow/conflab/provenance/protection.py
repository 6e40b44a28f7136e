"""Refuse to run a job that would delete or overwrite something that conflab did not make.

Snakemake removes a job's outputs and log before it starts. An output is ours if it has the checksum
in its job's record. The record is written before the output gets its name, so this holds wherever
a run is killed.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from conflab.engine.sources import checksum
from conflab.errors import DONE_PREFIX, LOG_HEADING, LOG_PREFIX, InputError
from conflab.provenance import records

if TYPE_CHECKING:
    from conflab.engine.snakemake_internals import Scheduled

# The checksums of results that later runs replaced. A backup of one, put back, is still ours.
REPLACED = records.NOTES / "replaced.txt"
# What Snakemake and file managers leave in a folder.
LITTER = (".snakemake_timestamp", ".DS_Store", "Thumbs.db", "desktop.ini")
MOST_NAMED = 10
NOT_OURS = "conflab has no record of making it"
EDITED = "it was edited or replaced after conflab made it"
DONE = re.compile(rf"^{DONE_PREFIX}[\d.]+ CPU s, \d+ MB\n", re.MULTILINE)
# Logs of 0.2.0 have no heading, and those of its failed jobs no last line of ours either.
FAILED = re.compile(rf"\A{LOG_PREFIX}|^Traceback|^\S+\.py:\d+: \w*Warning", re.MULTILINE)


def protect(jobs: Iterable["Scheduled"], *, logs: bool = True) -> None:
    """Raises InputError unless all that these jobs of Snakemake's would remove is ours."""
    survey = _Survey()
    for job in jobs:
        outputs = list(map(Path, job.outputs.values()))
        survey.add(job.step, outputs, map(Path, job.logs if logs else ()))
    if survey.foreign:
        lines = [f"\n  {path}: {why}" for path, why in sorted(survey.foreign.items())]
        more = f"\n  and {len(lines) - MOST_NAMED} more" * (len(lines) > MOST_NAMED)
        raise InputError(
            f"Nothing was run, since this would be lost:{''.join(lines[:MOST_NAMED])}{more}\n"
            "Move or rename what you want to keep and delete the rest, or run in another folder."
        )
    for log in survey.doubtful_logs:
        kept = log.replace(log.with_suffix(f".{checksum(log)[:8]}.log"))
        print(f"{log} may hold text of yours, so it is kept as {kept}.", file=sys.stderr)
    if not survey.ours <= survey.replaced:
        records.write_whole(REPLACED, "\n".join(sorted(survey.ours | survey.replaced)))


class _Survey:
    def __init__(self) -> None:
        self.foreign: dict[Path, str] = {}
        self.doubtful_logs: set[Path] = set()
        self.ours: set[str] = set()
        self.replaced = set(REPLACED.read_text().split()) if REPLACED.is_file() else set()
        self._folders: set[Path] = set()

    def add(self, rule: str, outputs: list[Path], logs: Iterable[Path]) -> None:
        for log in logs:
            self._log(log)
            # A split's batches are planned only after it has run.
            for later in _numbered(log.parent, ".log") if rule == "split" else ():
                self._log(later)
        if rule == "batch":
            self._batch(outputs[0])
        elif outputs:
            made = self._made(records.record_path(outputs[0]))
            for output in outputs:
                has_pages = rule in ("page", "study_page") and output.name == "report"
                for file in _files(output) if has_pages else [output]:
                    self._output(file, made)
            for later in _numbered(outputs[0].parent, ".pickle") if rule == "split" else ():
                self._batch(later)

    def _made(self, record_file: Path) -> dict[str, str]:
        if self._is_plain_file(record_file) and record_file.stat().st_size:
            try:
                return {o["path"]: o["sha256"] for o in records.read_record(record_file)["outputs"]}
            except InputError as error:
                self.foreign[record_file] = f"it {error}"
        return {}

    def _output(self, file: Path, made: dict[str, str]) -> None:
        if self._is_plain_file(file):
            found, recorded = checksum(file), made.get(records.locate(file)["path"])
            if found == recorded or found in self.replaced:
                self.ours.add(found)
            else:
                self.foreign[file] = EDITED if recorded else NOT_OURS

    def _batch(self, file: Path) -> None:
        """A batch has no record of its own, but lies in a folder that its split has claimed."""
        claimed = records.record_path(file.with_name("split.zip")).exists()
        if self._is_plain_file(file) and not claimed:
            self.foreign[file] = NOT_OURS

    def _log(self, log: Path) -> None:
        text = log.read_text("utf-8", errors="replace") if self._is_plain_file(log) else ""
        _, *after_done = DONE.split(text)
        if not text or (not after_done[-1] if after_done else LOG_HEADING in text):
            return
        if after_done or FAILED.search(text):
            self.doubtful_logs.add(log)
        else:
            self.foreign[log] = NOT_OURS

    def _is_plain_file(self, path: Path) -> bool:
        """Anything else in its place, or in that of one of its folders, is noted as foreign."""
        for folder in set(path.parents) - self._folders:
            self._folders.add(folder)
            if os.path.lexists(folder) and not folder.is_dir():
                self.foreign[folder] = "conflab needs a folder of this name"
        if path.is_symlink() or (path.exists() and not path.is_file()):
            self.foreign[path] = f"it is a {'link' if path.is_symlink() else 'folder'} of your own"
            return False
        return path.exists()


def _files(output: Path) -> Iterator[Path]:
    """All that goes when an output that is a folder is removed."""
    if output.is_dir() and not output.is_symlink():
        for path in output.iterdir():
            yield from _files(path)
    elif output.name not in LITTER:
        yield output


def _numbered(folder: Path, suffix: str) -> list[Path]:
    return [path for path in folder.glob(f"*{suffix}") if path.stem.isdigit()]
