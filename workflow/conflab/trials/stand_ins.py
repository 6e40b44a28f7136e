"""Write the demo's stand-in for a public text file."""

import csv
import gzip
import io
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# How the public files were saved, as arguments of DataFrame.to_csv.
DIALECTS: dict[str, dict[str, Any]] = {
    "plain": {},
    "commas": {"quoting": csv.QUOTE_NONNUMERIC},
    "spaces": {"quoting": csv.QUOTE_NONNUMERIC, "sep": " "},
    "semicolons": {"sep": ";", "decimal": ",", "lineterminator": "\r\n", "index": True},
}
PEOPLE_AT_ONCE = 200


def write_people(path: Path, people: Iterable[Mapping[str, Any]], dialect: str = "plain") -> None:
    """Write each person's columns as they come. A single value holds for all of their trials.

    A name that ends in .gz is packed.
    """
    options = {"index": False, "lineterminator": "\n"} | DIALECTS[dialect]
    waiting, written = iter(people), 0
    packed = gzip.GzipFile(path, "wb", mtime=0) if path.suffix == ".gz" else path.open("wb")
    with io.TextIOWrapper(packed, "utf-8", newline="") as file:
        while some := list(islice(waiting, PEOPLE_AT_ONCE)):
            rows = [np.broadcast_arrays(*person.values()) for person in some]
            columns = map(np.concatenate, zip(*rows, strict=True))
            table = pd.DataFrame(dict(zip(some[0], columns, strict=True)))
            table.index += written + 1
            table.to_csv(file, header=not written, **options)
            written += len(table)
