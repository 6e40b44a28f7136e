"""Make one of a study's own tables."""

from typing import Any

import pandas as pd

from conflab.engine.code import load_function
from conflab.engine.planned import VARIANT
from conflab.engine.settings import Settings
from conflab.jobs.declared import call
from conflab.tables import Tables


def run(settings: Settings, lookups: Any = None, **inputs: Any) -> Tables:
    if "family" in settings:
        inputs["models"] = load_function(f"{VARIANT}:Variant")(settings["family"], lookups)
    table = call(settings, inputs, pd.DataFrame)
    # No index is saved, but a lab's own code may leave the keys of a groupby in one.
    keyed = "code" in settings and any(table.index.names)
    return {"table": table.reset_index() if keyed else table}
