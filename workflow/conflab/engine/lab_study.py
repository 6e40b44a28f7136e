"""A lab's study, as `conflab run` works it out from a study file and its data."""

import json
from dataclasses import dataclass
from pathlib import Path

from conflab.engine.own_files import OwnFilesStudy
from conflab.engine.settings import Settings
from conflab.errors import InputError


@dataclass(frozen=True)
class LabStudy(OwnFilesStudy):
    """Its settings have a built-in study's keys, and also its `files` and `outputs`."""

    @classmethod
    def load(cls, lab: str | Settings, seed: int, archived: Settings | None = None) -> "LabStudy":
        """`lab` is the settings, or the path of a JSON file that holds them."""
        try:
            settings = lab if isinstance(lab, dict) else json.loads(Path(lab).read_bytes())
        except (OSError, ValueError):
            raise InputError(f"{lab} is not a planned study. Use: conflab run STUDY.yaml") from None
        return cls(
            settings["name"], settings, seed, False, (archived or {}).get(settings["name"], {})
        )

    @property
    def package(self) -> str:
        return "conflab.lab"

    @property
    def own_outputs(self) -> Settings:
        return self.settings["outputs"]

    def fit_figures(self, variant: str) -> dict[str, str]:
        """Only the figures of the second and later variants have the variant in their names."""
        ending = "" if variant == next(iter(self.variants)) else f"_{variant}"
        return {figure: figure + ending for figure in self.variants[variant].get("figures", [])}

    def own_experiments(self) -> list[str]:
        return [name for name in self.experiments if self.raw_files(name)]

    def raw_files(self, experiment: str) -> list[str]:
        return super().raw_files(experiment) if self.archived else self.settings["files"]

    def is_simulated(self, experiment: str) -> bool:
        return self.settings["simulated"]
