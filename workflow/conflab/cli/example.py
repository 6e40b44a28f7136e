"""conflab example"""

from pathlib import Path
from typing import Annotated

import typer

from conflab.cli.init import refuse_existing, write_new
from conflab.engine.locations import RESOURCES
from conflab.errors import InputError

# For each worked example on public data: NAME.yaml, and any further study files as NAME_*.yaml.
PUBLIC = RESOURCES / "examples" / "public"
# Its trials are too many to ship, so they are simulated when it is asked for.
QUESTIONNAIRE = RESOURCES / "examples" / "simulated" / "questionnaire.yaml"


def example(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[EXAMPLE] [FOLDER]", show_default=False)
    ] = None,
    mirror: Annotated[
        list[str] | None, typer.Option(help="A folder to search for the data before downloading.")
    ] = None,
) -> None:
    """Put an example into a folder, by default this one. Never overwrites a file.

    'hellmann2023' fetches real trials and writes two study files. 'questionnaire' simulates a
    study with groups, tasks and a questionnaire. Without either, the tutorial's simulated trials
    are copied.
    """
    words = list(arguments or [])
    public = {file.stem: file for file in PUBLIC.glob("*.yaml") if "_" not in file.stem}
    names = [*public, QUESTIONNAIRE.stem]
    name = words.pop(0) if words and words[0] in names else None
    if len(words) > 1:
        raise InputError(f"Give at most an example ({', '.join(names)}), and then one folder.")
    if name in public:
        _public(public[name], Path(*words), mirror or [])
    elif name:
        _questionnaire(Path(*words))
    else:
        _simulated(Path(*words))


def _public(study: Path, folder: Path, mirrors: list[str]) -> None:
    from conflab.engine.settings import read_yaml
    from conflab.lab.pinned import provide, usual_mirrors

    pins, files = read_yaml(study)["sources"], [study, *sorted(PUBLIC.glob(f"{study.stem}_*.yaml"))]
    targets = [folder / file.name for file in files]
    for target in targets:
        refuse_existing(target)
    provide(pins, folder, [*mirrors, *usual_mirrors()])
    for file, target in zip(files, targets, strict=True):
        write_new(target, file.read_bytes())
    for pin in pins:
        typer.echo(f"{folder / pin['file']} is from {pin['credit']}. Licence: {pin['licence']}.")
    typer.echo(f"Wrote {' and '.join(map(str, targets))}. Next: conflab run {targets[0]}")


def _questionnaire(folder: Path) -> None:
    from conflab.engine.settings import read_yaml
    from conflab.lab.examples import questionnaire

    study = read_yaml(QUESTIONNAIRE)
    files = [folder / name for name in (study["data"], study["participants"], QUESTIONNAIRE.name)]
    for file in files:
        refuse_existing(file)
    tables = [table.to_csv(index=False).encode() for table in questionnaire()]
    for file, content in zip(files, [*tables, QUESTIONNAIRE.read_bytes()], strict=True):
        write_new(file, content)
    typer.echo(f"Wrote {', '.join(map(str, files))}. All are simulated.")
    typer.echo(f"Next: conflab run {files[-1]}")


def _simulated(folder: Path) -> None:
    files = sorted(file for file in (RESOURCES / "examples").glob("[!.]*") if file.is_file())
    for file in files:
        refuse_existing(folder / file.name)
    for file in files:
        write_new(folder / file.name, file.read_bytes())
    typer.echo(f"Wrote {', '.join(str(folder / file.name) for file in files)}. All are simulated.")
