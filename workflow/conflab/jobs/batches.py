"""Scatter a step over batches of participants, and gather what the batches made.

Tables travel as pickles, since a column read from a part of a CSV file can get another type than
it has in the whole. Batches have no provenance records. Each carries its origin (the settings, the
code and the inputs' checksums), and the job that gathers them refuses one of another origin.
"""

import json
import pickle
import zipfile
from collections.abc import Callable

import numpy as np
import pandas as pd

from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.jobs.job import BATCHES, SPLIT, Job
from conflab.tables import Tables


def write_split(job: Job, tables: Tables, size: int) -> None:
    """Cut each table into the rows of `size` participants, in the order of the trials."""
    participants = tables["trials"]["participant"].unique()
    batch_of = {name: index // size for index, name in enumerate(participants)}
    rows = {n: t.groupby(t["participant"].map(batch_of)).indices for n, t in tables.items()}
    origin, none = _origin(job), np.array([], dtype=int)
    with zipfile.ZipFile(job.draft(SPLIT), "w") as archive:
        for batch in sorted(set(batch_of.values())):
            own = {name: table.iloc[rows[name].get(batch, none)] for name, table in tables.items()}
            archive.writestr(zipfile.ZipInfo(str(batch + 1)), pickle.dumps((origin, own)))


def write_batch(job: Job, compute: Callable[..., pd.DataFrame], number: int) -> None:
    with zipfile.ZipFile(job.inputs[SPLIT][0]) as archive:
        origin, tables = pickle.loads(archive.read(str(number)))
    job.draft("batch").write_bytes(pickle.dumps((origin + _origin(job), compute(**tables))))


def gather(job: Job) -> pd.DataFrame:
    """The table that one job would have made of all participants."""
    expected, tables = set(_origin(job)), []
    for path in job.inputs[BATCHES]:
        origin, table = pickle.loads(path.read_bytes())
        if set(origin) != expected:
            raise InputError(
                f"{path} was made from other data, settings or code. "
                f"Delete the folder {path.parent}, and run again."
            )
        tables.append(table)
    # An empty table's columns have no type, and would take the others' types away.
    return pd.concat([t for t in tables if len(t)] or tables[:1], ignore_index=True)


def _origin(job: Job) -> list[str]:
    sources = (paths for name, paths in job.inputs.items() if name not in (SPLIT, BATCHES))
    return [json.dumps([job.settings, job.code]), *(checksum(p) for ps in sources for p in ps)]
