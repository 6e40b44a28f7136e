"""Carry out one job, and end its log with what went wrong or what it cost."""

import errno
import gc
import importlib
import json
import os
import resource
import stat
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from conflab.engine.code import load_function
from conflab.engine.own_module import explained
from conflab.engine.planned import ON_TABLES, WRITERS
from conflab.errors import DISK_FULL, DONE_PREFIX, LOG_HEADING, LOG_PREFIX, InputError
from conflab.jobs.job import Job
from conflab.jobs.recording import recorded

gc.set_threshold(1_000_000)  # Collecting garbage during imports would add a fifth to their time.


def read_request(descriptor: int) -> list[dict[str, Any]]:
    """The job's recipe and its files."""
    with open(descriptor, "rb", closefd=False) as stream:
        return json.load(stream)


def execute(module: str, recipe: dict[str, Any], files: dict[str, Any]) -> int:
    """Run the step in `module`, and return the exit status."""
    if stat.S_ISREG(os.fstat(sys.stderr.fileno()).st_mode):
        print(LOG_HEADING, end="", file=sys.stderr, flush=True)
    try:
        _run_step(module, recipe, files)
    except InputError as error:
        return _end(f"{LOG_PREFIX}{error}", 1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        return _end(f"{LOG_PREFIX}{DISK_FULL}", 1)
    return _end(f"{DONE_PREFIX}{_usage()}", 0)


def _run_step(module: str, recipe: dict[str, Any], files: dict[str, Any]) -> None:
    job = Job(
        settings=recipe["settings"],
        inputs={name: list(map(Path, paths)) for name, paths in files["inputs"].items()},
        outputs={name: Path(path) for name, path in files["outputs"].items()},
        untracked=files.get("untracked", {}),
        code=recipe.get("code", {}),
    )
    # A batch has no record: the job that gathers the batches writes the one record of them all.
    part = recipe.get("part", "run")
    record = nullcontext() if part == "batch" else recorded(job, recipe, files["wildcards"])
    with job.all_or_nothing(), record, explained():
        step = importlib.import_module(module)
        if recipe["step"] in WRITERS:
            step.write(job)
        else:  # By name, so that the other steps neither load pandas nor depend on it.
            load_function(f"{ON_TABLES}:{part}")(step, job, **recipe.get("part_arguments", {}))


def _end(message: str, status: int) -> int:
    sys.stdout.flush()  # It goes to the log too, whose last line must be this message.
    print(message, file=sys.stderr)
    gc.freeze()  # Skips the garbage collection at exit, which is a fifth of a short job's time.
    return status


def _usage() -> str:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{usage.ru_utime + usage.ru_stime:.2f} CPU s, {megabytes:.0f} MB"
