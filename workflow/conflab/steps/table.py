"""Make one of a study's own tables."""

from typing import Any

from conflab.engine.code import load_function
from conflab.engine.planned import VARIANT
from conflab.engine.settings import Settings
from conflab.jobs.declared import call
from conflab.tables import Tables


def run(settings: Settings, lookups: Any = None, **inputs: Any) -> Tables:
    if "family" in settings:
        inputs["models"] = load_function(f"{VARIANT}:Variant")(settings["family"], lookups)
    return {"table": call(settings, inputs)}
