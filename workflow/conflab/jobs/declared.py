"""Call the function behind an entry of a study's outputs.yaml."""

from collections.abc import Mapping
from typing import Any

from conflab.engine.code import load_function
from conflab.engine.settings import Settings
from conflab.seeds import stable_seed


def call(settings: Settings, inputs: Mapping[str, Any]) -> Any:
    arguments = {
        "files" if name == "raw_files" else name.removeprefix("from_"): value
        for name, value in inputs.items()
    }
    if "seed" in settings:
        arguments["seed"] = stable_seed(settings["seed"], settings["study"], settings["name"])
    return load_function(settings["function"])(**arguments, **settings["arguments"])
