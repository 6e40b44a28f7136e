"""conflab verify"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from conflab.errors import InputError

if TYPE_CHECKING:
    from conflab.provenance.verify import Verdict

FOLDER: dict[str, Any] = {"exists": True, "file_okay": False}


def verify(
    results: Annotated[Path, Argument(help="A results folder.", **FOLDER)] = Path("results"),
    configfile: Annotated[
        Path | None,
        Option(help="The settings that the run laid over config/.", exists=True, dir_okay=False),
    ] = None,
    study: Annotated[
        Path | None,
        Option(help="The study file, for a lab's own results.", exists=True, dir_okay=False),
    ] = None,
    files_only: Annotated[
        bool, Option("--files-only", help="Do not compare with today's code and settings.")
    ] = False,
    against: Annotated[
        Path | None, Option(help="Compare the tables with another folder's instead.", **FOLDER)
    ] = None,
    rtol: Annotated[float, Option(help="Relative tolerance for --against.", min=0)] = 1e-4,
    atol: Annotated[float, Option(help="Absolute tolerance for --against.", min=0)] = 1e-8,
    ignore: Annotated[
        list[str] | None, Option(help="A column that --against skips. May be repeated.")
    ] = None,
    allow_additions: Annotated[
        bool,
        Option(
            "--allow-additions",
            help="Let these results have tables and columns that those of --against lack.",
        ),
    ] = False,
) -> None:
    """Check results against their provenance, without running anything.

    Names each file that is missing, edited or made from other inputs, and each that other code or
    settings would now make. Exits with 1 if there is any.
    """
    from conflab.engine.privacy import RAW_FILES
    from conflab.engine.settings import read_yaml
    from conflab.provenance import compare
    from conflab.provenance import verify as checks

    if against:
        if against.resolve() == results.resolve():
            raise InputError(f"Both folders are {results}. Name two: conflab verify A --against B")
        tolerance = compare.Tolerance(rtol, atol, ignore or ())
        verdict = compare.compare(results, against, tolerance, allow_additions)
        _report(verdict, "tables", f"agree within a relative {rtol:g} or an absolute {atol:g}")
    else:
        overrides = read_yaml(configfile) if configfile else {}
        if study and not files_only:
            from conflab.lab.own_code import RecalledCode
            from conflab.lab.prepare import prepare
            from conflab.lab.study_file import load_study_file

            overrides.pop(RAW_FILES, None)  # An archive's stand-ins for the study's own files.
            lab, files = load_study_file(study, fetch=False)
            code = RecalledCode(lab, results) if "code" in lab else None
            overrides["lab"] = prepare(lab, files, code=code).settings
        passed = "match their records" + ("" if files_only else ", the code and the settings")
        _report(
            checks.verify(results) if files_only else checks.verify_with(results, overrides),
            "files",
            passed,
        )


def _report(verdict: "Verdict", things: str, passed: str) -> None:
    # Causes before their consequences.
    for problem in sorted(verdict.problems, key=lambda p: (p.detail.startswith("through"), p.kind)):
        typer.echo(f"{problem.kind}: {problem.file} ({problem.detail})")
    for note in verdict.notes:
        typer.echo(f"Note: {note}")
    if verdict.problems:
        typer.echo(f"FAILED: {len(verdict.problems)} named above; the others {passed}.")
        raise typer.Exit(1)
    typer.echo(f"OK: all {verdict.checked} {things} {passed}.")
