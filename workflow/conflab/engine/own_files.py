"""A study that may read a user's own raw files, or know them only from an archive."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from conflab.engine.locations import placeholders
from conflab.engine.study import Study


@dataclass(frozen=True)
class OwnFilesStudy(Study):
    # By experiment, the checksums of files that an archive's settings do not name.
    archived: dict[str, list[str]] = field(default_factory=dict)

    def own_experiments(self) -> list[str]:
        return [name for name, settings in self.experiments.items() if "files" in settings]

    def raw_files(self, experiment: str) -> list[str]:
        if experiment in self.archived:
            return placeholders(len(self.archived[experiment]))
        return super().raw_files(experiment)

    def own_checksums(self, experiment: str) -> list[str]:
        if experiment not in self._checksums:
            self._checksums[experiment] = super().own_checksums(experiment)
        return self._checksums[experiment]

    def short_names(self, experiment: str) -> dict[str, str]:
        """Each raw file's path within the folder that holds them all, which a move leaves alone."""
        paths = {file: Path(file).absolute() for file in self.raw_files(experiment)}
        top = Path(os.path.commonpath({path.parent for path in paths.values()}))
        return {file: path.relative_to(top).as_posix() for file, path in paths.items()}

    def secret(self, experiment: str) -> bytes:
        """Follows from the raw files' content, but not from their published SHA-256 checksums."""
        digest = hashlib.blake2b()
        for path in self.raw_files(experiment):
            with Path(path).open("rb") as file:
                digest.update(hashlib.file_digest(file, "blake2b").digest())
        return digest.digest()

    @cached_property
    def _checksums(self) -> dict[str, list[str]]:
        return dict(self.archived)
