"""Run one job. Its rule sends [RECIPE, FILES] as JSON to standard input."""

import errno
import gc
import json
import resource
import sys
from contextlib import nullcontext
from pathlib import Path

from conflab.errors import DISK_FULL, DONE_PREFIX, LOG_PREFIX, InputError
from conflab.steps import numba_cache
from conflab.steps.job import Job, load_function
from conflab.steps.provenance import recorded


def main() -> None:
    recipe, files = json.load(sys.stdin)
    job = Job(
        settings=recipe["settings"],
        inputs={name: list(map(Path, paths)) for name, paths in files["inputs"].items()},
        outputs={name: Path(path) for name, path in files["outputs"].items()},
        untracked=files["untracked"],
        code=recipe.get("code", {}),
    )
    if "numba" in job.code:
        numba_cache.make_safe()
    # The job that gathers the parts of a step writes the one record of them all.
    record = nullcontext() if "part" in recipe else recorded(job, recipe, files["wildcards"])
    try:
        with job.all_or_nothing(), record:
            step = load_function(f"conflab.steps.{recipe['step']}:{recipe.get('part', 'run')}")
            step(job, **recipe.get("part_arguments", {}))
    except InputError as error:
        sys.exit(f"{LOG_PREFIX}{error}")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit(f"{LOG_PREFIX}{DISK_FULL}")
    print(f"{DONE_PREFIX}{_usage()}", file=sys.stderr)


def _usage() -> str:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{usage.ru_utime + usage.ru_stime:.1f} CPU s, {megabytes:.0f} MB"


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # Sweeping the objects that imports make is a fifth of a start.
    main()
    gc.freeze()  # Spares the exit a sweep of every imported object, a fifth of a short job.
