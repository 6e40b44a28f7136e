"""Compute the lookups that a model family shares between all experiments, if it has any."""

from conflab.engine.settings import Settings
from conflab.models.family import Lookups, load_family


def run(settings: Settings) -> dict[str, Lookups]:
    tabulate = load_family(settings["source"]).tabulate_shared
    return {"lookups": dict(tabulate()) if tabulate else {}}
