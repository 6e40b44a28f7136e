"""The files that a study file pins by URL and checksum, under its key `sources`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from conflab.engine.locations import CONFIG, PROJECT
from conflab.engine.settings import Settings, read_yaml
from conflab.errors import InputError
from conflab.trials import sources

# A study file may come from someone else, so it can add only data, and only to its own folder.
DATA_ENDINGS = (".csv", ".tsv", ".txt", ".dat", ".gz", ".xlsx", ".xls", ".parquet", ".sav")


def usual_mirrors() -> list[str]:
    """The setting `data_mirrors`. A relative folder may start here or in the project."""
    named = read_yaml(CONFIG / "config.yaml").get("data_mirrors", [])
    return [str(root / Path(own).expanduser()) for own in named for root in (Path(), PROJECT)]


def provide(pins: Sequence[Settings], folder: Path, mirrors: Sequence[str] | None) -> None:
    """Check each pinned file, after fetching it if it is absent and `mirrors` is not None."""
    for pin in pins:
        path, sha256 = _place(pin["file"], folder), pin["sha256"].lower()
        if path.is_file():
            sources.verify(path, sha256, "Move it away to fetch it again, or correct 'sources'.")
        elif mirrors is None:
            raise InputError(f"{path} has not been fetched. First run the study.")
        else:
            try:
                _fetch(pin, sha256, path, mirrors)
            except OSError as error:
                raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _place(file: str, folder: Path) -> Path:
    path = folder / file
    inside = not Path(file).is_absolute() and path.resolve().is_relative_to(folder.resolve())
    if not (path.is_file() or inside) or any(part.startswith(".") for part in Path(file).parts):
        raise InputError(
            f"'sources' names '{file}', which is hidden or outside the study file's folder. Give "
            "a path such as data/trials.csv."
        )
    if path.suffix.lower() not in DATA_ENDINGS:
        raise InputError(f"'sources' names '{file}'. End it with one of {', '.join(DATA_ENDINGS)}.")
    return path


def _fetch(pin: Settings, sha256: str, path: Path, mirrors: Sequence[str]) -> None:
    """The file appears only once it is whole and checked."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as drafts:
        draft = Path(drafts, path.name)
        try:
            if not sources.copy_from_mirror(pin["file"], sha256, mirrors, draft):
                sources.download(pin["url"], sha256, draft)
        except sources.HostUnreachable:
            raise InputError(
                f"{pin['url']} cannot be reached, and no mirror has the file. Connect to the "
                f"internet, or save a copy as {path}, and try again."
            ) from None
        draft.replace(path)
