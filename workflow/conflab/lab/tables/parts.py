"""What the tables share."""

from collections.abc import Mapping
from typing import Any

import pandas as pd


def labelled(parts: Mapping[Any, pd.DataFrame], *labels: str) -> pd.DataFrame:
    """Tables one below the other, with their keys in the first columns."""
    table = pd.concat(parts, names=[*labels, None])
    return table.reset_index(list(labels)).reset_index(drop=True)
