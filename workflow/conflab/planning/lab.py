"""A lab's study, as `conflab run` works it out from a study file and its data."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from conflab.errors import InputError
from conflab.planning.settings import Settings
from conflab.planning.study import Study


@dataclass(frozen=True)
class LabStudy(Study):
    """Its settings have a built-in study's keys, and also its `files` and `outputs`."""

    @classmethod
    def load(cls, lab: str | Settings, seed: int) -> "LabStudy":
        """`lab` is the settings, or the path of a JSON file that holds them."""
        try:
            settings = lab if isinstance(lab, dict) else json.loads(Path(lab).read_bytes())
        except (OSError, ValueError):
            raise InputError(f"{lab} is not a planned study. Use: conflab run STUDY.yaml") from None
        return cls(settings["name"], settings, seed, demo=False)

    @property
    def package(self) -> str:
        return "conflab.lab"

    @cached_property
    def outputs(self) -> Settings:
        return self.settings["outputs"]

    def raw_files(self, experiment: str) -> list[str]:
        return self.settings["files"]

    def is_simulated(self, experiment: str) -> bool:
        return self.settings["simulated"]
