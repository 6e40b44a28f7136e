"""One job of the workflow, as its step sees it."""

import importlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Job:
    settings: dict[str, Any]
    inputs: dict[str, list[Path]]
    outputs: dict[str, Path]
    # Settings that cannot change the result, so that changing them reruns nothing.
    untracked: dict[str, Any]
    _drafts: dict[Path, Path] = field(default_factory=dict)

    def draft(self, output: str) -> Path:
        """Where to write an output. It gets its real name only if the whole job succeeds."""
        path = self.outputs[output]
        return self._drafts.setdefault(path, path.with_name(f".{path.name}.partial"))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        try:
            yield
            for path, draft in self._drafts.items():
                draft.replace(path)
        finally:
            for draft in self._drafts.values():
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink(missing_ok=True)


def load_function(reference: str) -> Any:
    """The object that `module:name` stands for."""
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(module), name)
