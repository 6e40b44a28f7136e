"""The public files that each study pins, and the checksum by which any file is known."""

import csv
import hashlib
from pathlib import Path

from conflab.engine.locations import RESOURCES


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pinned_files(study: str = "*") -> list[dict[str, str]]:
    """The `file`, `url`, `sha256`, `licence` and `credit` of each, by default for all studies."""
    rows: list[dict[str, str]] = []
    for path in sorted((RESOURCES / "sources").glob(f"{study}.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file, delimiter="\t")
    return rows
