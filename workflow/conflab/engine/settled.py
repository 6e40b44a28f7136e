"""Let `./run` answer at once when no file has been touched since the same command succeeded.

Starting Snakemake and judging every job takes seconds. This module judges nothing: it repeats the
last verdict, and only while every file that the verdict could depend on is as it was. It uses the
standard library only, and exits with 0 if it has answered.
"""

import hashlib
import json
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from conflab.engine.locations import PROJECT

NOTE = Path(".snakemake/settled.json")
SOURCES = ("Snakefile", "CITATION.cff", "config", "envs", "profiles", "resources", "workflow")
PRODUCTS = ("cache", "data", "results")


def state_of_sources(arguments: list[str]) -> str | None:
    """None for a command with options, or outside a clone, which always goes to Snakemake."""
    if Path.cwd() != PROJECT or any(argument.startswith("-") for argument in arguments):
        return None
    variables = sorted(own for own in os.environ.items() if own[0].startswith("SNAKEMAKE"))
    # Installing or removing a library changes this folder's date.
    libraries = Path(sysconfig.get_path("purelib")).stat().st_mtime_ns
    return _digest([str(PROJECT), sys.prefix, libraries, arguments, variables, *_files(SOURCES)])


def remember(sources: str, used: Iterable[str], closing: list[str]) -> None:
    """After a successful run. `sources` is from its start, so that an edit since then is noticed.

    `used` are all the files that the run looked at. If one is not watched, nothing is remembered.
    """
    paths = (Path(os.path.relpath(path)) for path in used)
    if all(path.parts[0] in SOURCES + PRODUCTS for path in paths):
        with suppress(OSError):  # The next run then asks Snakemake.
            state = [sources, _digest(_files(PRODUCTS))]
            NOTE.write_text(json.dumps({"state": state, "closing": closing}))


def recall(arguments: list[str]) -> list[str] | None:
    """The last run's closing lines, if they still hold."""
    with suppress(OSError, ValueError):
        note, sources = json.loads(NOTE.read_text()), state_of_sources(arguments)
        if sources == note["state"][0] and _digest(_files(PRODUCTS)) == note["state"][1]:
            return note["closing"]
    return None


def _files(roots: Iterable[str]) -> Iterator[object]:
    """Each file with its size and dates. Whatever writes a file changes its ctime."""
    for root in roots:
        paths = [root] if Path(root).is_file() else []
        for folder, folders, names in os.walk(root, followlinks=True):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            paths += [f"{folder}/{name}" for name in sorted(names)]
        for path in paths:
            with suppress(FileNotFoundError):  # A link to nothing counts as no file.
                about = os.stat(path)  # noqa: PTH116
                yield path, about.st_size, about.st_mtime_ns, about.st_ctime_ns


def _digest(items: Iterable[object]) -> str:
    return hashlib.sha256(ascii(list(items)).encode()).hexdigest()


if __name__ == "__main__":
    lines = recall(sys.argv[1:])
    if lines is None:
        sys.exit(1)
    print("Nothing to be done: everything is up to date.", *lines, sep="\n")
