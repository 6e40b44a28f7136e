"""Call the function behind an entry of a study's outputs.yaml."""

from collections.abc import Mapping
from typing import Any

from conflab.engine.code import load_function
from conflab.engine.settings import Settings
from conflab.errors import InputError
from conflab.seeds import stable_seed


def call(settings: Settings, inputs: Mapping[str, Any], returns: type) -> Any:
    arguments = {
        "files" if name == "raw_files" else name.removeprefix("from_"): value
        for name, value in inputs.items()
    }
    if "seed" in settings:
        arguments["seed"] = stable_seed(settings["seed"], settings["study"], settings["name"])
    function = load_function(settings["function"])
    if not isinstance(result := function(**arguments, **settings["arguments"]), returns):
        raise InputError(
            f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}: "
            f"{function.__name__} returned {type(result).__name__}. Return a {returns.__name__}."
        )
    return result
