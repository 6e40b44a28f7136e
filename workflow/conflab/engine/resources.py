"""The memory and run time that a job asks for. Each retry asks for twice as much."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from conflab.engine import batches
from conflab.engine.settings import Settings

# Bytes of memory for each byte of input: a table is parsed, copied, and written out as text.
MEMORY_PER_BYTE = 10
SECONDS_PER_MEGABYTE = 1
# For a variant that does not set `seconds_per_participant`.
USUAL_FIT_SECONDS = 10
# Profile intervals cost up to this many further fits.
PROFILE_FITS = 15
# A likelihood curve costs about this many fits of its model, and a surface the square of it.
CURVE_FITS = 3
# A cluster's cores may be this much slower than the one that was measured.
SLOWDOWN = 3
# Two starts of Snakemake and numba's compilation, on a shared file system.
START_MINUTES = 2


def memory(megabytes: int) -> Callable[..., int]:
    """For a rule whose jobs need up to `megabytes` on small inputs."""

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        return math.ceil(megabytes + MEMORY_PER_BYTE * _megabytes(input)) * 2 ** (attempt - 1)

    return request


def runtime(seconds: float | Callable[[Any], float]) -> Callable[..., int]:
    """Minutes, for a rule whose jobs take up to `seconds` of CPU time on small inputs."""

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        work = seconds(wildcards) if callable(seconds) else seconds
        work += SECONDS_PER_MEGABYTE * _megabytes(input)
        return math.ceil(START_MINUTES + SLOWDOWN * work / 60) * 2 ** (attempt - 1)

    return request


def fitting_seconds(step: str, variant: Settings) -> float:
    """CPU seconds that one participant adds to a fit or a recovery."""
    once = variant.get("seconds_per_participant", USUAL_FIT_SECONDS)
    if step == "curves":
        fits = sum(CURVE_FITS ** len(names) for names in variant["group"].values() if names)
        return once * fits / len(variant["models"])
    if step == "recover":
        recovery = variant["recovery"]
        return once * recovery["replicates"] * len(recovery.get("generating", variant["models"]))
    return once * (1 + variant.get("folds", 0) + (PROFILE_FITS if variant.get("profile") else 0))


def _megabytes(inputs: Any) -> float:
    """The size of the files that a job parses.

    Lookups do not count, since they are mapped into memory and not copied. Nor does a file that is
    not there yet, because another job of the same submission will make it.
    """
    parsed = (file for file in inputs if Path(file).is_file() and not file.endswith(".npy"))
    sizes = {file: Path(file).stat().st_size for file in parsed}
    if (split := inputs.get("split")) in sizes:  # A batch reads only its own share.
        sizes[split] //= len(batches.names(split))
    return sum(sizes.values()) / 1e6
