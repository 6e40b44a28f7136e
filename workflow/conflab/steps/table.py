"""Make one of a study's own tables."""

from typing import Any

from conflab.engine.settings import Settings
from conflab.fitting.setup import build_models
from conflab.jobs.declared import call
from conflab.models.base import Trials
from conflab.tables import Tables


def run(settings: Settings, model_tables: Trials | None = None, **inputs: Any) -> Tables:
    if "family" in settings:
        inputs["models"] = build_models(settings, model_tables)
    return {"table": call(settings, inputs)}
