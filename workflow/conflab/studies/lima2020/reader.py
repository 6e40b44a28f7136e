"""The authors' MATLAB files, one for each participant, as a trial table."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.io.matlab import MatReadError

from conflab.errors import InputError
from conflab.studies.lima2020.design import CENTRES, RATINGS, stimulus_columns
from conflab.tables import stack

CODES = {"config": list(CENTRES), "estD": [1, 2, 3], "estC": list(range(1, RATINGS + 1))}
POSITIONS = ("target_x", "target_y")


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    """There is no `correct` column: the files do not say which category a target came from."""
    named: dict[str, Path] = {}
    for file in files:
        match = re.fullmatch(r"S(\d+)_log", file.stem)
        name = match[1] if match else file.stem
        if named.setdefault(name, file) != file:
            raise InputError(f"{named[name]} and {file} are both participant {name}. Rename one.")
    in_order = sorted(named, key=lambda name: (len(name), name))
    return stack(_read_file(named[name], name) for name in in_order)


def _read_file(path: Path, participant: str) -> pd.DataFrame:
    try:
        struct = loadmat(path, simplify_cells=True).get("trl")
    except (MatReadError, NotImplementedError, OSError, ValueError, IndexError) as error:
        raise InputError(f"{path} cannot be read ({error}). Save it in MATLAB with -v7.") from None
    fields = {name: _field(path, struct, name) for name in (*CODES, *POSITIONS)}
    if len({len(values) for values in fields.values()}) > 1 or not len(fields["config"]):
        raise InputError(f"{path}: the fields of trl must have one and the same number of trials.")
    configurations, choices, ratings = (fields[name].astype(int) for name in CODES)
    columns = stimulus_columns(configurations, np.column_stack([fields[p] for p in POSITIONS]))
    labels = {"participant": participant, "trial": np.arange(1, len(choices) + 1)}
    return pd.DataFrame(labels | {"choice": choices, "confidence": ratings} | columns)


def _field(path: Path, struct: Any, name: str) -> np.ndarray:
    try:
        # MATLAB stores whole numbers as 8- or 16-bit integers, in which squared distances overflow.
        values = np.ravel(struct[name]).astype(float)
    except (KeyError, TypeError, ValueError, IndexError):
        raise InputError(f"{path} has no numeric field trl.{name}. Add it.") from None
    valid = np.isin(values, CODES[name]) if name in CODES else np.isfinite(values)
    if not valid.all():
        row, allowed = np.argmin(valid), f"one of {CODES[name]}" if name in CODES else "a number"
        raise InputError(
            f"{path}, field trl.{name}, row {row + 1}: {values[row]:g} is not {allowed}. "
            "Correct it, or delete the trial from every field."
        )
    return values
