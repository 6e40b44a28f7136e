"""A job's tables. Each says in its last column, `simulated`, whether it rests on real data."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from conflab.jobs.job import Job
from conflab.tables import read_table, stack, write_table
from conflab.trials.sources import verify


def load(job: Job, name: str) -> pd.DataFrame:
    """An input table, or several stacked."""
    tables = [_read(path) for path in job.inputs[name]]
    return tables[0] if len(tables) == 1 else stack(tables)


def save(job: Job, name: str, table: pd.DataFrame, simulated: bool) -> None:
    """Write a table, with the job's experiment and variant. Its own `simulated` column stands."""
    labels = {
        label: job.settings[label]
        for label in ("experiment", "variant")
        if label in job.settings and label not in table
    }
    marked = job.settings.get("demo") or "simulated" not in table
    table = table.assign(**labels, **({"simulated": simulated} if marked else {}))
    lead = ["experiment", "participant", "model"] if name == "fits" else ["experiment"]
    order = dict.fromkeys([*(column for column in lead if column in table), *labels, *table])
    del order["simulated"]
    write_table(table[[*order, "simulated"]], job.draft(name))


def simulated_flags(tables: Iterable[pd.DataFrame]) -> set[bool]:
    """The values found in the tables' `simulated` columns."""
    return {bool(flag) for table in tables for flag in table.get("simulated", ())}


def raw_files(job: Job) -> list[Path]:
    """The job's raw files, checked again since they may have changed after they were fetched."""
    for path, sha256 in job.settings["checksums"].items():
        verify(Path(path), sha256, "Delete it, and the next run will fetch it again.")
    return job.inputs["raw_files"]


def _read(path: Path) -> pd.DataFrame:
    if path.suffix == ".tsv":  # Printed values keep their digits: 0.40 is not 0.4.
        return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    return read_table(path)
