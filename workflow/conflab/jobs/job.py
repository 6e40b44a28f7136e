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

# The inputs of a step that is scattered: its participants dealt out, and what the batches made.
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
        """Drafts go in a folder of this attempt's own, and those of earlier attempts are removed.

        So a job that outlived its run can neither write into this one's files nor finish.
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
    """Otherwise a node that fails could leave a file that has its name but not its contents."""
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
