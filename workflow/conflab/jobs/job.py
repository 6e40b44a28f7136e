"""One job of the workflow, as its step sees it."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# The names of two inputs of a scattered fit: the trials cut into batches, and their results.
SPLIT, BATCHES = "split", "batches"


@dataclass
class Job:
    settings: dict[str, Any]
    inputs: dict[str, list[Path]]
    outputs: dict[str, Path]
    # Settings that cannot change the result, so that changing them reruns nothing.
    untracked: dict[str, Any]
    code: dict[str, str] = field(default_factory=dict)
    _drafts: Path = field(init=False)

    def draft(self, output: str) -> Path:
        """Where to write an output. It gets its real name only if the whole job succeeds."""
        return self._drafts / self.outputs[output].name

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Give the drafts their real names if the block succeeds, and delete them otherwise.

        Each attempt has its own folder of drafts, and removes those of earlier attempts. So a job
        that outlived a killed run can neither write into this one's files nor finish.
        """
        first = next(iter(self.outputs.values()))
        prefix = f".{first.name}.partial-"
        for earlier in first.parent.glob(f"{glob.escape(prefix)}*"):
            shutil.rmtree(earlier, ignore_errors=True)
        self._drafts = Path(tempfile.mkdtemp(prefix=prefix, dir=first.parent))
        try:
            yield
            for name in self.outputs:
                _flush(self.draft(name))
            for name, path in self.outputs.items():
                self.draft(name).replace(path)
        finally:
            shutil.rmtree(self._drafts, ignore_errors=True)


def _flush(path: Path) -> None:
    """Force a file onto the disk, or a crash could leave it with its name but no contents."""
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
