"""conflab example"""

from pathlib import Path
from typing import Annotated

import typer

from conflab.cli.init import refuse_existing, write_new
from conflab.engine.locations import RESOURCES


def example(
    folder: Annotated[Path, typer.Argument(help="Where to put the files.")] = Path(),
) -> None:
    """Copy the tutorial's simulated trials into a folder. Never overwrites a file."""
    files = sorted((RESOURCES / "examples").glob("[!.]*"))
    for file in files:
        refuse_existing(folder / file.name)
    for file in files:
        write_new(folder / file.name, file.read_bytes())
    typer.echo(f"Wrote {', '.join(str(folder / file.name) for file in files)}. All are simulated.")
