"""Compute the tables that a model family shares between participants."""

import pandas as pd

from conflab.engine.code import load_function
from conflab.engine.settings import Settings
from conflab.models.base import Trials


def run(
    settings: Settings, trials: pd.DataFrame, shared_tables: Trials | None = None
) -> dict[str, Trials]:
    family = settings["family"]
    columns = {name: column.to_numpy() for name, column in trials.items()}
    options = family["options"] | ({"shared": shared_tables} if shared_tables else {})
    tabulate = load_function(f"{family['module']}:tabulate")
    return {"model_tables": tabulate(columns, family["models"], **options)}
