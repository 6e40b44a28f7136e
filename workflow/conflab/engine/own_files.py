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
    # When an archive is verified, its raw files are known only by their checksums, by experiment.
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
        """Each raw file's path within their common folder. Moving that folder changes none."""
        paths = {file: Path(file).absolute() for file in self.raw_files(experiment)}
        top = Path(os.path.commonpath({path.parent for path in paths.values()}))
        return {file: path.relative_to(top).as_posix() for file, path in paths.items()}

    def secret(self, experiment: str) -> bytes:
        """The key for the digests of withheld settings, which only the raw files' holder can know.

        It is not SHA-256, since the records publish those checksums.
        """
        digest = hashlib.blake2b()
        for path in self.raw_files(experiment):
            with Path(path).open("rb") as file:
                digest.update(hashlib.file_digest(file, "blake2b").digest())
        return digest.digest()

    @cached_property
    def _checksums(self) -> dict[str, list[str]]:
        return dict(self.archived)
