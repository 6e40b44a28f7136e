"""Which fits are scattered over batches of participants, and the recipes of those jobs.

The number of participants is known only after exclusions, so a scatter begins with a checkpoint,
which a dry run cannot see past. An experiment known to fit in one batch needs none.
"""

import json
import math
import zipfile
from functools import cache
from pathlib import Path

from conflab.engine.study import Study


def most_participants(study: Study, step: str, experiment: str, variant: str) -> float:
    """The most participants in a fit or recovery. Infinite if the settings do not tell."""
    most = None
    if study.is_simulated(experiment):
        most = study.experiments[experiment].get("simulate", {}).get("participants")
    if not isinstance(most, int) and "files" not in study.experiments[experiment]:
        most = study.settings.get("largest_sample")
    sample = study.recovery(experiment, variant).get("participants") if step == "recover" else None
    return min(most or math.inf, sample or math.inf)


def part_of(recipe: str, part: str, **extras: int) -> str:
    """The recipe of a `split` or a `batch`: that of the whole fit, and which part to run."""
    return json.dumps(json.loads(recipe) | {"part": part, "part_arguments": extras})


def names(split: str) -> list[str]:
    """The batches in the file that the checkpoint wrote, in order."""
    return _names(str(split), Path(split).stat().st_mtime_ns)


@cache  # Every batch asks, and reading the list each time would be quadratic.
def _names(split: str, modified: int) -> list[str]:
    with zipfile.ZipFile(split) as archive:
        return archive.namelist()
