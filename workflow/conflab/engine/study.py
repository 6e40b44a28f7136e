"""A study as the rules see it: its experiments, their files, and the paths of its results."""

import glob
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from conflab.engine import paths
from conflab.engine.locations import STUDIES
from conflab.engine.settings import Settings, read_outputs
from conflab.engine.sources import checksum, pinned_files
from conflab.errors import InputError, suggestion

# Tables that a common rule writes for each experiment or fit, and that are stacked for the study.
CLEANING_TABLES = ("exclusions", "exclusion_summary")
ANOVA_TABLES = ("anova", "tukey")
FIT_TABLES = ("fits", "comparison")
CURVE_TABLES = ("likelihood_curves", "curve_scales")
RECOVERY_TABLES = ("recovery_fits", "parameter_recovery", "model_recovery")
FIT_OUTPUTS = Path(__file__).with_name("fit_outputs.yaml")
GROUP = "group_parameters"
GROUP_OUTPUTS = Path(__file__).with_name("group_outputs.yaml")
FIT_FIGURES = ("model_comparison", "predictions", "recovery")


@dataclass(frozen=True)
class Study:
    name: str
    settings: Settings
    seed: int
    demo: bool

    @property
    def package(self) -> str:
        return f"conflab.studies.{self.name}"

    @property
    def subfolder(self) -> str:
        """Where the study's files go under results/, cache/ and logs/."""
        return f"demo/{self.name}" if self.demo else self.name

    @property
    def experiments(self) -> dict[str, Settings]:
        return self.settings.get("experiments", {})

    @property
    def variants(self) -> dict[str, Settings]:
        return self.settings.get("fits", {})

    @property
    def own_outputs(self) -> Settings:
        """The tables and figures that the study's own code makes."""
        return read_outputs(STUDIES / self.name / "outputs.yaml")

    @cached_property
    def outputs(self) -> Settings:
        """The study's own tables and figures, and those that shared code makes of its fits."""
        outputs: Settings = {"tables": {}, "figures": {}} | self.own_outputs
        shared, tables, figures = read_outputs(FIT_OUTPUTS), {}, {}
        wanted = {variant: self.fit_figures(variant) for _, variant in self.fitted()}
        for variant, names in wanted.items():
            for figure, name in names.items():
                if figure != "model_comparison" or len(self.variants[variant]["models"]) > 1:
                    words = outputs.get("fit_figures", {}).get(figure, {})
                    figures[name] = shared["figures"][figure] | words | _each([variant])
        if drawn := [variant for variant, names in wanted.items() if names]:
            tables = {name: entry | _each(drawn) for name, entry in shared["tables"].items()}
        for name in tables.keys() & outputs["tables"]:
            raise InputError(
                f"The study {self.name} has a table '{name}', and the figures of fits need that "
                "name. Rename it, or set 'figures: []' for each fit."
            )
        grouped = [variant for variant in wanted if self.group_parameters(variant)]
        if grouped and GROUP not in outputs["tables"]:
            group = read_outputs(GROUP_OUTPUTS)
            tables[GROUP] = group["tables"][GROUP] | _each(grouped)
            if shown := [v for v in grouped if GROUP in self.variants[v].get("figures", [GROUP])]:
                name = f"{GROUP}_{{experiment}}_{{variant}}"
                figures[name] = group["figures"][GROUP] | _each(shown)
        return outputs | {
            "tables": outputs["tables"] | tables,
            "figures": outputs["figures"] | figures | outputs["figures"],  # Its own prevail.
        }

    def fit_figures(self, variant: str) -> dict[str, str]:
        """The shared figures that a variant gets, each with its name in the results."""
        # They need two tables. A study that uses either name itself gets no figure unasked.
        taken = self.own_outputs.get("tables", {}).keys() & read_outputs(FIT_OUTPUTS)["tables"]
        wanted = self.variants[variant].get("figures", () if taken else FIT_FIGURES)
        return {
            figure: f"{figure}_{{experiment}}_{variant}" for figure in wanted if figure != GROUP
        }

    @cached_property
    def sources(self) -> dict[str, dict[str, str]]:
        """The pinned URL, checksum, licence and credit of each public file."""
        return {row["file"]: row for row in pinned_files(self.name)}

    def source_files(self, experiment: str) -> list[str]:
        """The pinned files that an experiment's `source` matches, unless `files` replaces them."""
        settings = self.experiments[experiment]
        pattern = None if "files" in settings else settings.get("source")
        files = [file for file in self.sources if pattern and fnmatchcase(file, pattern)]
        if pattern and not files:
            raise InputError(
                f"Setting 'studies.{self.name}.experiments.{experiment}.source' matches no file in "
                f"resources/sources/{self.name}.tsv. {suggestion(pattern, self.sources)}"
            )
        return files

    def raw_files(self, experiment: str) -> list[str]:
        """An experiment's raw files. They lie outside results/, as they identify people."""
        own = self.experiments[experiment].get("files")
        if own is None:
            path = paths.SIMULATED_FILE if self.demo else paths.PUBLIC_FILE
            return [path.format(file=file) for file in self.source_files(experiment)]
        files = [own] if Path(own).is_file() else sorted(glob.glob(own))  # noqa: PTH207
        if not files:
            raise InputError(
                f"Setting 'studies.{self.name}.experiments.{experiment}.files': no file matches "
                f"'{own}'. Give a path or a pattern, absolute or relative to {Path.cwd()}."
            )
        return files

    def checksums(self, experiment: str) -> dict[str, str]:
        files = [] if self.demo else self.source_files(experiment)
        return {paths.PUBLIC_FILE.format(file=f): self.sources[f]["sha256"] for f in files}

    def own_checksums(self, experiment: str) -> list[str]:
        """The checksums of a user's own files. Dates would miss an edit that keeps the old one."""
        own = [] if self.source_files(experiment) else self.raw_files(experiment)
        return [_checksum(Path(file)) for file in own]

    def is_simulated(self, experiment: str) -> bool:
        settings = self.experiments[experiment]
        return "files" not in settings and (self.demo or "source" not in settings)

    def fitted(self) -> Iterator[tuple[str, str]]:
        """Each experiment with each variant that is fitted to it."""
        for experiment in self.experiments:
            for variant, settings in self.variants.items():
                if experiment in self.named_experiments(settings):
                    yield experiment, variant

    def recovery(self, experiment: str, variant: str) -> Settings:
        """A variant's settings for recovery, whose `participants` may be given by experiment."""
        own = self.variants[variant]["recovery"]
        if isinstance(counts := own.get("participants"), dict):
            return own | {"participants": counts.get(experiment)}
        return own

    def recovers(self, variant: str) -> bool:
        return bool(self.variants.get(variant, {}).get("recovery", {}).get("replicates"))

    def group_parameters(self, variant: str) -> dict[str, list[str]]:
        """For each fitted model that has any, the parameters that are estimated for the group."""
        own = self.variants[variant]
        asked = own.get("group") or {}
        return {model: names for model, names in asked.items() if names and model in own["models"]}

    def named_experiments(self, entry: Settings) -> list[str]:
        """The experiments that an entry lists, or else all of them."""
        names = [str(name) for name in entry.get("experiments", self.experiments)]
        for name in names:
            if name not in self.experiments:
                raise InputError(
                    f"The study {self.name} has no experiment '{name}'. "
                    + suggestion(name, self.experiments)
                )
        return names

    def analyses(self, experiment: str) -> dict[str, Settings]:
        return {
            name: {key: value for key, value in analysis.items() if key != "experiments"}
            for name, analysis in self.settings.get("analyses", {}).items()
            if experiment in self.named_experiments(analysis)
        }

    def setting(self, dotted: str) -> Any:
        """The value at a path such as `experiments.1.design`; None if it is not set."""
        value: Any = self.settings
        for key in dotted.split("."):
            value = None if value is None else value.get(key)
        return value

    @cached_property
    def stacks(self) -> dict[str, list[str]]:
        """Each table of the study that stacks others, with the names of its parts."""
        folders = {name: [f"experiments/{e}" for e in self.experiments] for name in CLEANING_TABLES}
        analysed = [f"experiments/{e}" for e in self.experiments if self.analyses(e)]
        folders |= dict.fromkeys(ANOVA_TABLES, analysed)
        fits = {f"experiments/{e}/{v}": v for e, v in self.fitted()}
        folders |= {name: list(fits) for name in FIT_TABLES}
        recovered = [folder for folder, variant in fits.items() if self.recovers(variant)]
        folders |= dict.fromkeys(RECOVERY_TABLES, recovered)
        grouped = [folder for folder, variant in fits.items() if self.group_parameters(variant)]
        folders |= dict.fromkeys(CURVE_TABLES, grouped)
        for name, entry in self.outputs["tables"].items():
            if "each" in entry:
                folders[name] = list(self.folders(entry))
        return {name: [f"{f}/{name}" for f in parts] for name, parts in folders.items() if parts}

    def folders(self, entry: Settings) -> dict[str, dict[str, str]]:
        """Where an entry with `each` is made, and its {experiment} and {variant} in each folder."""
        experiments = self.named_experiments(entry)
        if entry["each"] == "experiment":
            return {f"experiments/{e}": {"experiment": e} for e in experiments}
        variants = entry.get("variants", self.variants)
        if any(table in str(entry.get("from")) for table in RECOVERY_TABLES):
            variants = [v for v in variants if self.recovers(v)]
        if any(table in str(entry.get("from")) for table in CURVE_TABLES):
            variants = [v for v in variants if v in self.variants and self.group_parameters(v)]
        return {
            f"experiments/{e}/{v}": {"experiment": e, "variant": v}
            for e, v in self.fitted()
            if e in experiments and v in variants
        }


def _each(variants: list[str]) -> Settings:
    return {"each": "variant", "variants": variants}


def _checksum(path: Path) -> str:
    try:
        return checksum(path)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
