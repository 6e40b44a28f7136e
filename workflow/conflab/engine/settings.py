"""Load the configuration, apply the user's overrides and refuse what the schemas do not know."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from conflab.engine.locations import CONFIG, SCHEMAS, STUDIES, portable
from conflab.errors import InputError, suggestion

Settings = dict[str, Any]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> Settings:
    try:
        with path.open("rb") as file:
            return _with_text_keys(yaml.load(file, _LOADER) or {})
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None


def load_settings(overrides: Mapping[str, Any] | None = None, *, built_in: bool = True) -> Settings:
    """config.yaml, with each study's file under `studies` and `overrides` laid over both."""
    defaults = read_yaml(CONFIG / "config.yaml")
    files = sorted((CONFIG / "studies").glob("*.yaml")) if built_in else []
    studies = {file.stem: read_yaml(file) for file in files}
    settings = merge(merge({"studies": studies}, defaults), _with_text_keys(overrides or {}))
    schema = read_yaml(SCHEMAS / "config.schema.yaml")
    schema["properties"]["studies"]["properties"] = {name: {"type": "object"} for name in studies}
    _validate(settings, schema, ())
    for name, study in settings["studies"].items():
        schema = _study_schema(name)
        _validate(study, schema, ("studies", name))
        _validate(demo_settings(study), schema, ("studies", name, "demo"))
        _require_fitted_groups(name, study, studies[name])
    return settings


def _require_fitted_groups(name: str, study: Settings, defaults: Settings) -> None:
    """Whoever takes a model off a variant's list need not also take it out of our `group`."""
    for variant, fit in study.get("fits", {}).items():
        usual = defaults.get("fits", {}).get(variant, {})
        ours = set(usual.get("group") or ()) & set(usual.get("models", ()))
        for model, parameters in (fit.get("group") or {}).items():
            if parameters and model not in {*fit["models"], *ours}:
                raise InputError(
                    f"Setting 'studies.{name}.fits.{variant}.group' names '{model}', which is not "
                    f"among the variant's models. {suggestion(model, fit['models'])}"
                )


@cache  # A study and its demo share the file.
def read_outputs(path: Path) -> Settings:
    """A study's outputs.yaml."""
    outputs = read_yaml(path)
    try:
        _validate(outputs, read_yaml(SCHEMAS / "outputs.schema.yaml"), (), "docs/study-folder.md")
    except InputError as error:
        raise InputError(f"{portable(path)}: {error}") from None
    return outputs


def demo_settings(study: Settings) -> Settings:
    """A study's settings with its `demo` section laid over them."""
    return merge({key: study[key] for key in study if key != "demo"}, study.get("demo", {}))


def merge(defaults: Any, overrides: Any) -> Any:
    """Mappings merge key by key; anything else is replaced."""
    if isinstance(defaults, dict) and isinstance(overrides, dict):
        changed = {key: merge(defaults.get(key), value) for key, value in overrides.items()}
        return defaults | changed
    return _typed_like(defaults, overrides)


def _typed_like(default: Any, value: Any) -> Any:
    """Turn text into a number or a truth value, since --config leaves nested values as text."""
    if isinstance(value, dict):
        return merge({}, value)
    if isinstance(value, list):
        example = default[0] if isinstance(default, list) and default else None
        return [_typed_like(example, item) for item in value]
    if isinstance(value, str) and not isinstance(default, str):
        words = {"true": True, "false": False, "null": None}
        for parse in (int, float, lambda text: words[text.lower()]):
            try:
                return parse(value)
            except (ValueError, KeyError):
                continue
    return value


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return value


def _study_schema(name: str) -> Settings:
    """The common schema, plus the keys that the study's own schema adds."""
    common = read_yaml(SCHEMAS / "study.schema.yaml")
    own = STUDIES / name / "schema.yaml"
    return merge(common, read_yaml(own)) if own.exists() else common


def _validate(
    settings: Settings, schema: Settings, location: tuple[str, ...], page: str = "config/README.md"
) -> None:
    errors = list(Draft202012Validator(schema).iter_errors(settings))
    # A misspelt key also makes a required one go missing; the misspelling is the cause.
    unknown = [error for error in errors if error.validator == "additionalProperties"]
    error = best_match(unknown or errors)
    if error is None:
        return
    path = [*location, *map(str, error.absolute_path)]
    if unknown and isinstance(error.schema, dict) and isinstance(error.instance, dict):
        known = error.schema.get("properties", {})
        key = next(key for key in error.instance if key not in known)
        raise InputError(f"Unknown setting '{'.'.join([*path, key])}'. {suggestion(key, known)}")
    raise InputError(f"Setting '{'.'.join(path)}': {error.message}. See {page}.")
