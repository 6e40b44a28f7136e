"""The settings as others may see them: without what a user removed or pseudonymised.

A private value gives way to a digest, so that a change to it still shows. The digest is keyed with
the raw files' content, since anyone could test guesses of a name against a plain one.
"""

import hmac
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from conflab.engine.lab_study import LabStudy
from conflab.engine.own_files import OwnFilesStudy
from conflab.engine.settings import Settings, merge

# In published settings, the checksums of a user's own files, by study and experiment.
RAW_FILES = "raw_files"
# The keys of a lab's settings that are shown. Every other is withheld, so a new one is private.
SHOWN = {
    *("name", "simulated", "analyses", "fits", "largest_sample", "arguments", "outputs"),
    *("columns", "measures", "derive", "answers", "wide", "within", "between", "subset_columns"),
    *("rt_unit", "negative_times", "exclude", "conditions", "difficulty", "time_pressure"),
    *("confidence_scale", "confidence_direction", "confidence_ends", "confidence_cuts"),
    *("context", "options", "dual_decision", "fill_down", "code", "covariates"),
}
# These show the columns that they apply to, but not the values.
BY_COLUMN = {"keep", "drop", "missing", "no_response", "recode", "levels"}


def published(settings: Settings, studies: Iterable[OwnFilesStudy]) -> Settings:
    """Settings from which the same jobs can be planned, with no raw file at hand."""
    checksums: dict[str, dict[str, list[str]]] = {}
    for study in studies:
        for experiment in study.own_experiments():
            checksums.setdefault(study.subfolder, {})[experiment] = study.own_checksums(experiment)
            veil = _Veil(study.secret(experiment), study.short_names(experiment))
            files = {"files": veil.withheld(study.raw_files(experiment))}
            if isinstance(study, LabStudy):
                settings = settings | {"lab": _lab(study.settings, experiment, veil, files)}
            else:
                own: Settings = {"experiments": {experiment: files}}
                own = {"demo": own} if study.demo else own
                settings = merge(settings, {"studies": {study.name: own}})
    return settings | {RAW_FILES: checksums}


def without_files(settings: Any) -> Any:
    """The settings from a file in config/, without the paths of any raw files of the user's."""
    if not isinstance(settings, dict):
        return settings
    return {k: "(withheld)" if k == "files" else without_files(v) for k, v in settings.items()}


@dataclass(frozen=True)
class _Veil:
    """Replaces the private values in settings by their count and a keyed digest."""

    secret: bytes
    # Stand in for the raw files' paths, which depend on where the command is run.
    short_names: dict[str, str]

    def over(self, settings: Settings) -> Settings:
        return {key: self._shown(key, value) for key, value in settings.items()}

    def withheld(self, value: Any) -> str:
        text = json.dumps(self._portable(value), sort_keys=True)
        digest = hmac.digest(self.secret, text.encode(), "sha256").hex()[:16]
        return f"({len(value) if isinstance(value, list | dict) else 1} withheld, digest {digest})"

    def _shown(self, key: str, value: Any) -> Any:
        if key == "reading":
            return self.over(value)
        if key == "arguments":  # Public, except `orders`, which repeats the key `levels`.
            return value | {"orders": self._shown("levels", value["orders"])}
        # As a mapping, same_id names participants.
        if key in SHOWN or (key == "same_id" and isinstance(value, str)):
            return value
        if key in BY_COLUMN and isinstance(value, dict):
            return {column: self.withheld(values) for column, values in value.items()}
        return self.withheld(value)

    def _portable(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._portable(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._portable(item) for item in value]
        return self.short_names.get(value, value)


def _lab(settings: Settings, experiment: str, veil: _Veil, files: Settings) -> Settings:
    """A lab's settings, and those of its one experiment, with their private values withheld."""
    rest = {key: value for key, value in settings.items() if key not in ("files", "experiments")}
    own = veil.over(settings["experiments"][experiment]) | files
    return veil.over(rest) | {"experiments": {experiment: own}}
