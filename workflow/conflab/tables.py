"""Result tables on disk: UTF-8 CSV at full precision."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

# Labels stay text, so that participant 007 is not 7.
LABEL_COLUMNS = ("experiment", "participant", "id", "printed")


def read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(
        path,
        dtype=dict.fromkeys(LABEL_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
        low_memory=False,
    )


def write_table(table: pd.DataFrame, path: Path) -> None:
    table.to_csv(path, index=False, lineterminator="\n")


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Tables one below the other. Counts stay whole numbers where another table lacks them."""
    parts = [
        table.astype(dict.fromkeys(table.select_dtypes("int64").columns, "Int64"))
        for table in tables
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
