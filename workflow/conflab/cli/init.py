"""conflab init"""

import glob
import os
import re
import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from conflab.cli.run import DATA_FILES
from conflab.errors import InputError


def init(
    trials: Annotated[
        list[str], Argument(help="A CSV, TSV, Excel or Parquet file, several, or their folder.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The study file to write.")] = Path(
        "study.yaml"
    ),
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
) -> None:
    """Write a commented study file, with guesses for a lab's trials. Never overwrites a file."""
    from conflab.lab import template
    from conflab.lab.guess import guess_study
    from conflab.lab.prepare import prepare
    from conflab.lab.study_file import (
        FILL_IN,
        data_files,
        left_open,
        load_study_file,
        name_is_taken,
    )

    if output.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"A study file's name ends in .yaml, and {output} does not.")
    refuse_existing(output)
    patterns = [_pattern(Path(text)) if Path(text).is_dir() else text for text in trials]
    files = data_files(patterns, Path())
    guess = guess_study(files, sheet)
    stem = files[0].stem if len(files) == 1 else files[0].resolve().parent.name
    name = re.sub(r"[^A-Za-z0-9]+", "_", stem if output.stem == "study" else output.stem)
    name = name.strip("_")[:80]
    name = f"my_{name or 'study'}" if not name or name_is_taken(name) else name
    data = [_relative(pattern, output.parent) for pattern in _shortened(patterns, files)]
    settings = {"name": name, "data": data[0] if len(data) == 1 else data, **guess.settings}
    settings |= {"sheet": sheet} if sheet else {}
    write_new(output, template.study_file(settings, guess.remarks).encode())
    found = settings["columns"] | {k: settings[k] for k in settings if k not in ("name", "columns")}
    typer.echo(f"Found in {files[0] if len(files) == 1 else f'{len(files)} files'}:")
    for key, value in found.items():
        if key != "data":
            typer.echo(f"  {key:<18}{'?' if value == FILL_IN else template.as_yaml(value)}")
    if open_keys := left_open(settings):
        typer.echo(f"Wrote {output}. Fill in {' and '.join(open_keys)}, then run:")
    else:
        try:
            read = prepare(*load_study_file(output)).all_trials
            people = read["participant"].nunique()
            typer.echo(f"{len(read):,} trials of {people:,} participant{'s' * (people != 1)}.")
            typer.echo(f"Wrote {output}. Check these guesses, then run:")
        except InputError as error:
            typer.echo(f"Wrote {output}, but a run would stop at this:\n  {error}\nThen run:")
    typer.echo(f"  conflab run {shlex.quote(str(output))}")


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} exists, and is left as it is. Move it, or choose another name.")


def write_new(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another.") from None


def _pattern(folder: Path) -> str:
    """For the commonest kind of data file in it."""
    suffixes = [path.suffix for path in folder.iterdir() if path.suffix.lower() in DATA_FILES]
    suffix = max(sorted(suffixes), key=suffixes.count, default=".csv")
    return str(Path(glob.escape(str(folder)), f"*{suffix}"))


def _shortened(patterns: list[str], files: list[Path]) -> list[str]:
    """The pattern that a shell expanded, if it can be told, so that new files are included."""
    first = Path(patterns[0])
    whole = {path.resolve() for path in first.parent.glob(f"[!.~]*{first.suffix}")}
    if len(patterns) > 1 and whole == {file.resolve() for file in files}:
        return [str(Path(glob.escape(str(first.parent)), f"*{first.suffix}"))]
    return patterns


def _relative(pattern: str, folder: Path) -> str:
    """An absolute path stays so unless it lies beside the study file."""
    path = Path(pattern).expanduser()
    if path.is_absolute() and not path.is_relative_to(folder.resolve()):
        return str(path)
    return os.path.relpath(path.parent.resolve() / path.name, folder.resolve())
