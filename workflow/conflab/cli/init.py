"""conflab init"""

import os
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
    from conflab.lab.init import paths, template
    from conflab.lab.init.guess import guess_study
    from conflab.lab.prepare import prepare
    from conflab.lab.study_file import FILL_IN, data_files, left_open, load_study_file

    if output.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"A study file's name ends in .yaml, and {output} does not.")
    refuse_existing(output)
    patterns = [
        pattern
        for text in trials
        for pattern in (
            paths.patterns_in(Path(text), DATA_FILES) if Path(text).is_dir() else [text]
        )
    ]
    files, folder = data_files(patterns, Path()), output.parent
    draft, people = guess_study(files, sheet)
    settings = draft.settings
    found = settings["columns"] | {key: settings[key] for key in settings if key != "columns"}
    data = list(map(Path, paths.shortened(patterns, files)))
    name = paths.study_name(files, output, people=people, simulated="simulated" in settings)
    settings |= {"name": name, "data": data[0] if len(data) == 1 else data}
    settings |= {"sheet": sheet} if sheet else {}
    write_new(output, template.study_file(draft, folder).encode())
    typer.echo(f"Found in {files[0] if len(files) == 1 else f'{len(files)} files'}:")
    for key, value in found.items():
        typer.echo(f"  {key:<22}{template.as_yaml(value, folder).replace(FILL_IN, '?')}")
    if open_keys := left_open(settings):
        typer.echo(f"Wrote {output}. Fill in {', '.join(open_keys)}, then run:")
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
