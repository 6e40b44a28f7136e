"""Run one job. Its rule sends [RECIPE, FILES] as JSON to standard input."""

import gc
import json
import sys
from pathlib import Path

from conflab.errors import LOG_PREFIX, InputError
from conflab.steps.job import Job, load_function
from conflab.steps.provenance import recorded


def main() -> None:
    recipe, files = json.load(sys.stdin)
    job = Job(
        settings=recipe["settings"],
        inputs={name: list(map(Path, paths)) for name, paths in files["inputs"].items()},
        outputs={name: Path(path) for name, path in files["outputs"].items()},
        untracked=files["untracked"],
    )
    try:
        with job.all_or_nothing(), recorded(job, recipe, files["wildcards"]):
            load_function(f"conflab.steps.{recipe['step']}:run")(job)
    except InputError as error:
        print(f"{LOG_PREFIX}{error}", file=sys.stderr)
        sys.exit(1)


if __name__ == "__main__":
    main()
    gc.freeze()  # Spares the exit a sweep of every imported object, a fifth of a short job.
