"""What every result table says of itself: its experiment, its variant, and if it is simulated."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from conflab.engine.settings import Settings


def kinds_of_data(settings: Settings, inputs: Mapping[str, Any]) -> set[bool]:
    """{True} if a job's data are all simulated, {False} if all real, and both if mixed."""
    if settings.get("demo"):
        return {True}
    tables = (table for table in inputs.values() if isinstance(table, pd.DataFrame))
    found = {
        bool(flag)
        for table in tables
        if "simulated" in table
        for flag in table["simulated"].unique()
    }
    return found | ({True} if settings.get("simulated") else set())


def marked(
    results: Mapping[str, Any], settings: Settings, inputs: Mapping[str, Any]
) -> dict[str, Any]:
    """A step's results, with those columns added to each table that does not yet have them."""
    simulated = True in kinds_of_data(settings, inputs)

    def mark(table: pd.DataFrame) -> pd.DataFrame:
        labels = {
            k: settings[k] for k in ("experiment", "variant") if k in settings and k not in table
        }
        unset = settings.get("demo") or "simulated" not in table
        table = table.assign(**labels, **({"simulated": simulated} if unset else {}))
        order = dict.fromkeys([*{"experiment"} & set(table), *labels, *table])
        return table[[*(column for column in order if column != "simulated"), "simulated"]]

    return {
        name: mark(own) if isinstance(own, pd.DataFrame) else own for name, own in results.items()
    }
