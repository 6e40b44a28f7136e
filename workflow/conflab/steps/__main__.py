"""Run one job: python -m conflab.steps RECIPE FILES, each a JSON object that a rule wrote."""

import gc
import json
import sys
from pathlib import Path

from conflab.errors import LOG_PREFIX, InputError
from conflab.steps.job import Job, load_function


def main() -> None:
    recipe, files = map(json.loads, sys.argv[1:])
    job = Job(
        settings=recipe["settings"],
        inputs={name: list(map(Path, paths)) for name, paths in files["inputs"].items()},
        outputs={name: Path(path) for name, path in files["outputs"].items()},
        untracked=files["untracked"],
    )
    try:
        with job.all_or_nothing():
            load_function(f"conflab.steps.{recipe['step']}:run")(job)
    except InputError as error:
        print(f"{LOG_PREFIX}{error}", file=sys.stderr)
        sys.exit(1)


if __name__ == "__main__":
    main()
    gc.freeze()  # Spares the exit a sweep of every imported object, a fifth of a short job.
