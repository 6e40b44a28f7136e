"""Run a step on files: read its inputs, call it, and write what it returns."""

from pathlib import Path
from types import ModuleType
from typing import Any

import pandas as pd

from conflab.jobs import batches
from conflab.jobs.arrays import load_arrays, save_arrays
from conflab.jobs.job import BATCHES, SPLIT, Job
from conflab.jobs.marks import marked
from conflab.tables import read_table, stack, write_table
from conflab.trials.sources import verify


def run(step: ModuleType, job: Job) -> None:
    inputs = read_inputs(job)
    results = marked(step.run(job.settings, **inputs), job.settings, inputs)
    del inputs  # Writing a large table takes as much memory again.
    for name in job.outputs:
        result, path = results[name], job.draft(name)
        if isinstance(result, pd.DataFrame):
            write_table(result, path)
        elif callable(result):
            result(path)
        else:
            save_arrays(path, result)


def split(step: ModuleType, job: Job, size: int) -> None:
    batches.write_split(job, step.split(job.settings, **read_inputs(job)), size)


def batch(step: ModuleType, job: Job, number: int) -> None:
    def compute(**own: pd.DataFrame) -> pd.DataFrame:
        return step.batch(job.settings, **own, **read_inputs(job))

    batches.write_batch(job, compute, number)


def read_inputs(job: Job) -> dict[str, Any]:
    wanted = {name: own for name, own in job.inputs.items() if name != SPLIT}
    return {name: _read(job, name, paths) for name, paths in wanted.items() if paths}


def _read(job: Job, name: str, paths: list[Path]) -> Any:
    if name == BATCHES:
        return batches.gather(job)
    if name == "raw_files":  # They may have changed since they were fetched.
        for path, sha256 in job.settings["checksums"].items():
            verify(Path(path), sha256, "Delete it, and the next run will fetch it again.")
        return paths
    if paths[0].suffix == ".npy":
        return {key: array for path in paths for key, array in load_arrays(path).items()}
    return stack(map(_table, paths))


def _table(path: Path) -> pd.DataFrame:
    if path.suffix == ".tsv":  # Printed values keep their digits: 0.40 is not 0.4.
        return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    return read_table(path)
