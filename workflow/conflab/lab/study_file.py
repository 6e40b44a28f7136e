"""Read a study file, and refuse what is misspelt, left open or contradictory."""

import glob
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from conflab.engine.locations import CONFIG, SCHEMAS, portable
from conflab.engine.settings import Settings, read_yaml
from conflab.errors import InputError, suggestion
from conflab.lab.analyses.registry import registered_analyses
from conflab.lab.pinned import provide, usual_mirrors
from conflab.trials.delimited import folded, to_number
from conflab.trials.dual_decisions import check_mapping
from conflab.trials.encoding import as_text, read_bytes
from conflab.trials.exclusions import RESPONSE_TIMES

MOST_BYTES = 10**6
MOST_FILES = 100_000
MOST_FACTORS = 6
# Folders that results/ has for other purposes.
TAKEN_NAMES = ("demo", "report", "provenance")
# What `conflab init` writes where it cannot tell.
FILL_IN = "FILL_IN"
YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


class _TextLoader(yaml.SafeLoader):
    """Leaves every value as text, since YAML would read 007 as 7 and a column `no` as False."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for number, (key, _) in enumerate(node.value):
            if key.value in keys[:number]:
                problem = f"'{key.value}' is set twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def load_study_file(
    path: Path, mirrors: Sequence[str] = (), fetch: bool = True
) -> tuple[Settings, list[Path]]:
    """The study's settings, and its data files. Pinned files are sought in `mirrors` first."""
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is too large for a study file. Make one with conflab init.")
    try:
        found = yaml.load(as_text(path, read_bytes(path)), _TextLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{place}: {getattr(error, 'problem', error)}. "
            "Indent with spaces, and put single quotes around text with : # * [ or \\ in it."
        ) from None
    if not isinstance(found, dict):
        raise InputError(f"{path} is not a study file. Make one with conflab init.")
    try:
        study = checked(found)
        _require(study, "name", "the folder under results/")
        _require(study, "data", "a file or a pattern")
        if name_is_taken(study["name"]):
            raise InputError(f"'name' is {study['name']}, which conflab uses. Choose another.")
        if pins := study.get("sources"):
            provide(pins, path.parent, [*mirrors, *usual_mirrors()] if fetch else None)
        study, files = _with_files(study, path.parent)
        if len(files) == 1 and study.get("sheet") != "*":
            _require(study, "columns.participant", "the column that tells people apart")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return study, files


def _with_files(study: Settings, folder: Path) -> tuple[Settings, list[Path]]:
    """The study with paths in place of its other patterns, and the files of trials."""

    def paths(patterns: list[str]) -> list[str]:
        return list(map(str, data_files(patterns, folder)))

    if "code" in study:
        study["code"] = str(folder / Path(study["code"]).expanduser())
    skipped = paths(study.get("skip_files", []))
    if people := study.get("participants"):
        _require(study, "participants.file", "the table with a row for each participant")
        people["file"], *others = paths([people["file"]])
        if others:
            raise InputError("'participants' matches several files. Join them into one.")
        skipped.append(people["file"])
    for exception in (own for own in study.get("exceptions", []) if "files" in own):
        exception["files"] = paths(exception["files"])
    unwanted = set(skipped)
    if not (files := [Path(path) for path in paths(study["data"]) if path not in unwanted]):
        raise InputError("'skip_files' and 'participants' leave no file of trials in 'data'.")
    return study, files


def checked(settings: Mapping[str, Any]) -> Settings:
    """Settings in the schema's types, without the keys that were left empty."""
    if open_keys := left_open(settings):
        keys = " and ".join(map(repr, open_keys))
        raise InputError(f"{FILL_IN} is left in {keys}. Replace it as the comment there asks.")
    schema = read_yaml(SCHEMAS / "study_file.schema.yaml")
    schema["properties"] |= analysis_keys()
    study = {"columns": {}, "within": [], "between": []} | _typed(settings, schema)
    if isinstance(study.get("participants"), str):
        study["participants"] = {"file": study["participants"]}
    _check_schema(study, schema)
    _check_derived(study)
    _check_columns(study)
    factors = [*study["within"], *study["between"]]
    for factor in factors:
        if list(map(folded, factors)).count(folded(factor)) > 1:
            raise InputError(f"'{factor}' is listed twice in 'within' and 'between'. Keep one.")
    if len(factors) > MOST_FACTORS:
        raise InputError(f"There are {len(factors)} factors, and the limit is {MOST_FACTORS}.")
    if "options" in study:
        _check_options(study["options"], study)
    return study


def analysis_keys() -> Settings:
    """The schemas of the keys that set up analyses."""
    return {key: own.keys[key] for own in registered_analyses().values() for key in own.keys}


def with_model_keys(study: Mapping[str, Any], keys: Mapping[str, Any]) -> Settings:
    """The study with its section `models` checked, given the schemas of the families' own keys."""
    common = analysis_keys()["models"]["properties"]
    models = {"properties": common | keys, "additionalProperties": False}
    schema = {"properties": {"models": models}}
    section = _typed({"models": study.get("models", {})}, schema)
    _check_schema(section, schema)
    return {**study, **section}


def name_is_taken(name: str) -> bool:
    built_in = (file.stem for file in (CONFIG / "studies").glob("*.yaml"))
    return name.casefold() in (*TAKEN_NAMES, *built_in)


def left_open(settings: Mapping[str, Any]) -> list[str]:
    def is_open(value: Any) -> bool:
        if isinstance(value, list | tuple):
            return any(left_open(v) if isinstance(v, Mapping) else is_open(v) for v in value)
        return isinstance(value, str) and value == FILL_IN

    keys = [key for key, value in settings.items() if is_open(value)]
    sections = {key: value for key, value in settings.items() if isinstance(value, Mapping)}
    return keys + [f"{key}.{own}" for key in sections for own in left_open(sections[key])]


def data_files(patterns: list[str], folder: Path) -> list[Path]:
    """The files that match, without the lock files that Excel leaves beside an open workbook."""
    files: dict[Path, None] = {}
    for pattern in (str(Path(text).expanduser()) for text in patterns):
        literal = (folder / pattern).is_file()
        names = [pattern] if literal else glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
        found = [folder / name for name in sorted(names) if not Path(name).name.startswith("~$")]
        if not (found := [path for path in found if path.is_file()]):
            raise InputError(
                f"no file matches '{pattern}'. Give a file or a pattern such as data/*.csv, "
                f"absolute or relative to {folder.resolve()}."
            )
        files |= dict.fromkeys(Path(portable(p.parent.resolve() / p.name)) for p in found)
    if len(files) > MOST_FILES:
        raise InputError(f"{len(files):,} files match, and the limit is {MOST_FILES:,}. Join some.")
    return list(files)


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    """Convert texts to the schema's types. A single value stands for a list of one.

    What cannot be converted is left as it is, for `_check_schema` to refuse.
    """
    kinds = schema.get("type", "string")
    if isinstance(value, Mapping) and kinds == "array":
        value = [value]
    if isinstance(value, Mapping):
        known, other = schema.get("properties", {}), schema.get("additionalProperties") or {}
        empty = (None, "", "null", "~")
        return {
            str(key): _typed(item, known.get(key, other))
            for key, item in value.items()
            if key not in known or not (isinstance(item, str | None) and item in empty)
        }
    if isinstance(value, list | tuple) or "array" in kinds:
        items = value if isinstance(value, list | tuple) else [value]
        return [_typed(item, schema.get("items", {})) for item in items]
    text = "" if value is None else os.fspath(value) if isinstance(value, Path) else str(value)
    number = to_number(text)
    if ("number" in kinds or "integer" in kinds) and abs(number) < float("inf"):
        return int(number) if number.is_integer() else number
    if "boolean" in kinds:
        return YES_OR_NO.get(text.casefold(), text)
    return text.casefold() if "enum" in schema.get("else", schema) else text.strip()


def _check_schema(study: Settings, schema: Settings) -> None:
    errors = list(Draft202012Validator(schema).iter_errors(study))
    unknown = [error for error in errors if error.validator == "additionalProperties"]
    error: Any = best_match(unknown or errors)
    if error is None:
        return
    path = [part for part in error.absolute_path if isinstance(part, str)]
    if unknown:
        known = error.schema["properties"]
        key = next(key for key in error.instance if key not in known)
        raise InputError(f"there is no key '{'.'.join([*path, key])}'. {suggestion(key, known)}")
    remedy = f"Give {text}." if (text := error.schema.get("description")) else ""
    raise InputError(f"'{'.'.join(path)}': {error.message}. {remedy or 'See docs/study-file.md.'}")


def _require(study: Settings, dotted: str, meaning: str) -> None:
    section, _, key = dotted.rpartition(".")
    if key not in (study[section] if section else study):
        raise InputError(f"'{dotted}' is not filled in. Give {meaning}.")


def _check_columns(study: Settings) -> None:
    columns = study["columns"]
    if "dual_decision" in study:
        check_mapping(study["dual_decision"]["columns"])
        if "participant" in study["dual_decision"]["columns"]:
            raise InputError("Move 'dual_decision.columns.participant' to 'columns.participant'.")
        if clash := {"correct", "stimulus", "response"} & set(columns) | {"options"} & set(study):
            raise InputError(f"'dual_decision' has its own columns. Remove '{min(clash)}'.")
    else:
        _require(study, "columns.confidence", "the column of confidence ratings")
        scored = {"stimulus", "response"} <= set(columns) or "choice" in study.get("options", {})
        if "options" in study and not scored:
            _require(study, "columns.correct", "the column of accuracy, or 'options.choice'")
    if "confidence" in columns:
        _require(study, "confidence_scale", "the scale's lowest and highest values, as in [1, 4]")
        if study["confidence_scale"][0] >= study["confidence_scale"][1]:
            raise InputError(
                "'confidence_scale' must rise, as in [1, 4]. If 1 is surest, set "
                "confidence_direction: lower."
            )
    for role in (role for role in RESPONSE_TIMES if role in columns):
        _require(study, "rt_unit", "s or ms, the unit of the response times")
        if not isinstance(study["rt_unit"], str):
            _require(study, f"rt_unit.{role}", "s or ms")
    if "confidence_ends" in study and study.get("confidence_direction") != "bipolar":
        raise InputError("'confidence_ends' needs confidence_direction: bipolar. Set that too.")
    for scale in (own.get("confidence_scale") for own in study.get("exceptions", [])):
        if scale and scale[0] >= scale[1]:
            raise InputError("'exceptions': each 'confidence_scale' must rise, as in [0, 1].")
    for heading in set(study.get("measures", [])) & {*study["within"], *study["between"]}:
        raise InputError(f"'{heading}' is listed as a measure and as a factor. Keep one.")
    for heading in set(study.get("covariates", [])) & {*study["within"], *study["between"]}:
        raise InputError(f"'{heading}' is listed as a covariate and as a factor. Keep one.")
    roles: dict[str, str] = {}
    for role, column in columns.items():
        if (other := roles.setdefault(folded(str(column)), role)) != role:
            raise InputError(f"'columns.{other}' and 'columns.{role}' are one column. Correct one.")


def _check_derived(study: Settings) -> None:
    derive = study.get("derive", {})
    made: set[str] = set()
    picking = [*study["columns"].values(), *study.get("keep", {}), *study.get("drop", {})]
    picking += [*study.get("recode", {}), *study.get("missing", {}), *study.get("no_response", {})]
    for name, own in derive.items():
        kinds = [key for key in ("split", "bins", "cuts", "minus") if key in own]
        if len(kinds) != 1:
            raise InputError(f"'derive.{name}' takes one of 'split', 'bins', 'cuts' and 'minus'.")
        for source in {own["column"], own.get("minus")} & (set(derive) - made):
            raise InputError(
                f"'derive.{name}' uses '{source}' before it is made. Rename or move it."
            )
        if "split" not in own and name in picking:
            raise InputError(
                f"'{name}' is derived from numbers, so use it only as a factor or a measure."
            )
        count = own.get("bins", len(own.get("cuts", [])) + 1)
        if len(own.get("labels", range(count))) != count:
            raise InputError(f"'derive.{name}' has {count} bins. Give each one label.")
        if (cuts := own.get("cuts", [])) != sorted(set(cuts)):
            raise InputError(f"'derive.{name}.cuts' must rise, as in [0.1, 0.2].")
        made.add(name)


def _check_options(options: Settings, study: Settings) -> None:
    if ("values" in options) == ("positions" in options):
        raise InputError("'options' takes either 'values' or 'positions'. Give one of them.")
    foreign = ("target", "spread") if "values" in options else ("best", "noise")
    for key in set(foreign) & set(options):
        raise InputError(f"'options.{key}' does not apply to these options. Remove it.")
    points = [*options.get("positions", []), options.get("target", [])]
    if len(set(map(len, points))) > 1:
        raise InputError("'options.target' and each position need the same number of columns.")
    if len(options.get("values") or options["positions"]) > 2 and "errors" not in options:
        meaning = "the column with the chosen option's number, from 1, or set 'errors: runner_up'"
        _require(study, "options.choice", meaning)
