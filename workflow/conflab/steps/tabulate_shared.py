"""Compute the tables that a model family shares between all experiments."""

from conflab.engine.code import load_function
from conflab.engine.settings import Settings
from conflab.models.base import Trials


def run(settings: Settings) -> dict[str, Trials]:
    return {"model_tables": load_function(settings["function"])()}
