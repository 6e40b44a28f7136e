"""conflab run"""

import hashlib
import json
import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from conflab.engine.locations import PROJECT
from conflab.engine.own_module import keep_copy
from conflab.errors import InputError

STUDY_FILES = (".yaml", ".yml")
DATA_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".parquet")
# Snakemake's options whose values are YAML files too.
TAKE_YAML = ("--configfile", "--configfiles", "--profile", "--workflow-profile")


def run(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[STUDY.yaml] [SNAKEMAKE ARGUMENTS]")
    ] = None,
) -> None:
    """Run a study file, or else the five built-in studies, into ./results/.

    Other arguments go to Snakemake: -n shows the plan, -c2 uses two cores, and 'demo' runs the
    built-in studies on simulated participants.
    """
    # Without this, a lab's own random.py or statistics.py would be imported in place of Python's.
    os.environ["PYTHONSAFEPATH"] = "1"
    study, rest = _split(arguments or [])
    rest = [_shipped(argument) for argument in rest]
    if study:
        if not rest and not Path("results").exists():  # So every job will run, and here.
            from conflab.jobs.server import start_ahead

            start_ahead()
        rest = _with_study(study, rest)
    command = [sys.executable, "-m", "snakemake", *_profiles(rest), *rest]
    command += ["--snakefile", str(PROJECT / "Snakefile")]
    os.execv(sys.executable, command)


def _profiles(arguments: list[str]) -> list[str]:
    """Our defaults, under any profile that is named, and no profile that is merely found."""
    ours = str(PROJECT / "profiles" / "default")
    if "--profile=none" in arguments or ("--profile", "none") in pairwise(arguments):
        return ["--workflow-profile", ours]  # Snakemake takes no other --profile beside `none`.
    # Snakemake reads this variable only if there is no --profile, and ours is one.
    usual = os.environ.get("SNAKEMAKE_PROFILE", "none")
    named = any(argument.partition("=")[0] == "--profile" for argument in arguments)
    theirs = [] if named or usual in ("", "none") else ["--profile", _shipped(usual)]
    return ["--profile", ours, *theirs, "--workflow-profile", "none"]


def _shipped(argument: str) -> str:
    """Find profiles/slurm, config/thorough.yaml and the like in conflab, if they are not here."""
    option, equals, path = argument.rpartition("=")
    ours = path.startswith(("profiles/", "config/")) and (PROJECT / path).exists()
    return f"{option}{equals}{PROJECT / path}" if ours and not Path(path).exists() else argument


def _split(arguments: list[str]) -> tuple[Path | None, list[str]]:
    option = ""
    for index, argument in enumerate(arguments):
        option = argument if argument.startswith("-") else option
        path = Path(argument)
        if option.endswith("profile") and option not in (argument, arguments[index - 1]):
            option = ""  # A profile is one value, so the study file may follow it.
        if option in TAKE_YAML or option == argument or ("=" in argument and not path.is_file()):
            continue
        if path.suffix.lower() in STUDY_FILES:
            return path, [*arguments[:index], *arguments[index + 1 :]]
        made = argument.startswith(("results/", "data/demo/", "./results/"))
        if index == 0 and path.suffix.lower() in DATA_FILES and path.is_file() and not made:
            raise InputError(f"{path} is data, not a study file. First run: conflab init {path}")
    return None, arguments


def _mirrors(arguments: list[str]) -> list[str]:
    """The folders in --config 'data_mirrors=[a, b]'. A study's data are needed to plan its run."""
    settings = (argument.removeprefix("--config=").partition("=") for argument in arguments)
    lists = [value.strip("[] ") for key, _, value in settings if key == "data_mirrors"]
    return [folder.strip("'\" ") for own in lists for folder in own.split(",") if folder]


def _with_study(path: Path, arguments: list[str]) -> list[str]:
    """Check the study, say what will be run, and give Snakemake its settings."""
    from conflab.lab import owner
    from conflab.lab.leftovers import protect_other_files
    from conflab.lab.own_code import RunCode
    from conflab.lab.prepare import prepare
    from conflab.lab.study_file import load_study_file
    from conflab.lab.summary import summary

    study, files = load_study_file(path, _mirrors(arguments))
    protect_other_files(study["name"], files)
    code = RunCode(study) if "code" in study else None
    prepared = prepare(study, files, code=code)
    has_results = owner.check_owner(study["name"], path, prepared.settings["files"])
    os.environ[owner.STUDY_FILE] = str(path)
    typer.echo(summary(prepared), err=True)
    # Named by content, so that a second command cannot change what a cluster's waiting jobs read.
    settings = json.dumps(prepared.settings).encode()
    planned = Path("cache", study["name"], f"study-{hashlib.sha256(settings).hexdigest()[:8]}.json")
    try:
        planned.parent.mkdir(parents=True, exist_ok=True)
        draft = planned.with_suffix(f".{os.getpid()}")
        draft.write_bytes(settings)
        draft.replace(planned)
        if code:
            keep_copy(code.file, code.source)
        if has_results:  # A study file that was only moved starts no job, which would claim them.
            owner.claim(study["name"], path)
    except OSError as error:
        raise InputError(
            f"Cannot write in {Path.cwd()}: {error.strerror}. Run elsewhere."
        ) from None
    # Snakemake keeps only the last --config, so ours joins the user's.
    split = (a.split("=", 1) if a.startswith("--config=") else [a] for a in arguments)
    arguments = [part for parts in split for part in parts]
    given = [index for index, argument in enumerate(arguments) if argument in ("--config", "-C")]
    if not given:
        return [*arguments, "--config", f"lab={planned}"]
    return [*arguments[: given[-1] + 1], f"lab={planned}", *arguments[given[-1] + 1 :]]
