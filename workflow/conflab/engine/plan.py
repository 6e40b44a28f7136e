"""Every study's jobs, worked out and checked before any of them starts."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conflab.engine import privacy, recipes, review_jobs
from conflab.engine.lab_study import LabStudy
from conflab.engine.outputs import every_table, figures_of, tables_of, targets_of
from conflab.engine.own_files import OwnFilesStudy
from conflab.engine.settings import demo_settings, load_settings
from conflab.engine.study import Study


@dataclass(frozen=True)
class Planned:
    recipe: str
    # The inputs that a rule's own patterns cannot name.
    inputs: dict[str, list[str]]


class Plan:
    """`jobs[step][wildcards]` for every job. The `study` wildcard is `name` or `demo/name`."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        """With `lab` among the overrides, that study takes the place of the built-in ones."""
        overrides = dict(overrides or {})
        lab, archived = overrides.pop("lab", None), overrides.pop(privacy.RAW_FILES, {})
        self.settings = load_settings(overrides, built_in=lab is None)
        self.studies: dict[str, OwnFilesStudy] = {}
        self.jobs: dict[str, dict[frozenset[tuple[str, str]], Planned]] = {}
        for name, settings in self.settings["studies"].items():
            for demo, own in ((False, settings), (True, demo_settings(settings))):
                study = OwnFilesStudy(name, own, self.settings["seed"], demo)
                self._add_study(replace(study, archived=archived.get(study.subfolder, {})))
        if lab is not None:
            study = LabStudy.load(lab, self.settings["seed"], archived)
            self.settings["lab"] = study.settings
            self._add_study(study)
        if archived:
            self.settings[privacy.RAW_FILES] = archived
        for demo in (False, True) if lab is None else (False,):
            self._add_review(demo)
        if not archived and any(study.own_experiments() for study in self.studies.values()):
            self._publish_as(Plan(privacy.published(self.settings, self.studies.values())))

    def job(self, step: str, wildcards: Mapping[str, str]) -> Planned | None:
        return self.jobs.get(step, {}).get(frozenset(wildcards.items()))

    def unplanned(self, job: Planned) -> list[str]:
        """The job's inputs that the settings no longer make. An old copy must not stand in."""
        inputs = (paths for name, paths in job.inputs.items() if name.startswith("from_"))
        tables = (path for paths in inputs for path in paths if path.startswith("results/"))
        return [path for path in tables if path not in self._tables]

    @cached_property
    def _tables(self) -> set[str]:
        return {path for study in self.studies.values() for path in every_table(study)}

    def values(self, step: str, wildcard: str) -> list[str]:
        """Every value that a wildcard takes in a step's jobs."""
        return sorted({dict(wildcards)[wildcard] for wildcards in self.jobs.get(step, {})})

    def chosen(self, *, demo: bool = False, name: str | None = None) -> list[Study]:
        return [s for s in self.studies.values() if s.demo == demo and name in (None, s.name)]

    def targets(self, *, demo: bool = False, name: str | None = None) -> list[str]:
        """One study's results, or those of all studies and their report."""
        studies = self.chosen(demo=demo, name=name)
        report = [] if name else [f"{review_jobs.root(demo)}/index.html"]
        return [*(target for study in studies for target in targets_of(study)), *report]

    def _add(self, step: str, wildcards: dict[str, str], recipe: str, **inputs: list[str]) -> None:
        self.jobs.setdefault(step, {})[frozenset(wildcards.items())] = Planned(recipe, inputs)

    def _publish_as(self, public: "Plan") -> None:
        """Let each job record the settings that it has in the plan that others may see."""
        for step, jobs in self.jobs.items():
            for wildcards, job in jobs.items():
                shown = public.jobs[step][wildcards].recipe
                if step in ("page", "pack"):  # What these know, they tell.
                    jobs[wildcards] = replace(job, recipe=shown)
                elif shown != job.recipe:
                    both = json.loads(job.recipe) | {"published": json.loads(shown)["settings"]}
                    jobs[wildcards] = replace(job, recipe=json.dumps(both))

    def _add_study(self, study: OwnFilesStudy) -> None:
        self.studies[study.subfolder] = study
        for experiment in study.experiments:
            self._add_experiment(study, experiment)
        for experiment, variant in study.fitted():
            self._add_variant(study, experiment, variant)
        here = {"study": study.subfolder}
        for name, parts in study.stacks.items():
            paths = [f"results/{study.subfolder}/{part}.csv" for part in parts]
            self._add("stack", here | {"table": name}, recipes.recipe("stack"), parts=paths)
        for step, outputs in (("table", tables_of(study)), ("figure", figures_of(study))):
            for name, output in outputs.items():
                recipe = recipes.declared(step, name, output)
                self._add(step, here | {step: name}, recipe, **recipes.declared_inputs(output))
        self._add("apa", here, review_jobs.apa(study), tables=review_jobs.apa_inputs(study))

    def _add_review(self, demo: bool) -> None:
        studies, here = self.chosen(demo=demo), {"root": review_jobs.root(demo)}
        *results, report = self.targets(demo=demo)
        own = {("study", study.subfolder) for study in studies}
        shown = [job.recipe for jobs in self.jobs.values() for k, job in jobs.items() if k & own]
        self._add("page", here, review_jobs.page(studies, demo, shown), results=results)
        packed = {"report": [report], "project": review_jobs.project_files(studies)}
        self._add("pack", here, review_jobs.pack(self.settings, demo), **packed)

    def _add_experiment(self, study: Study, experiment: str) -> None:
        for file in study.source_files(experiment):
            if study.demo:
                self._add("simulate_file", {"file": file}, recipes.simulate_file(study, file))
            else:
                self._add("fetch", {"file": file}, recipes.fetch(study.sources[file]))
        here = {"study": study.subfolder, "experiment": experiment}
        files = study.raw_files(experiment)
        self._add("read", here, recipes.read(study, experiment), raw_files=files)
        self._add("clean", here, recipes.clean(study, experiment))
        if study.analyses(experiment):
            self._add("analyse", here, recipes.analyse(study, experiment))

    def _add_variant(self, study: Study, experiment: str, variant: str) -> None:
        here = {"study": study.subfolder, "experiment": experiment, "variant": variant}
        tables = recipes.model_tables(study, experiment, variant)
        family, shared = study.variants[variant]["family"], recipes.shared_tables(study, variant)
        if shared:
            self._add("tabulate_shared", {"family": family}, recipes.tabulate_shared(family))
        if tables != shared:
            self._add("tabulate", here, recipes.tabulate(study, variant), shared_tables=shared)
        self._add("fit", here, recipes.fit(study, experiment, variant), model_tables=tables)
        self._add("compare", here, recipes.compare(study, experiment, variant))
        if study.recovers(variant):
            recipe = recipes.recover(study, experiment, variant)
            self._add("recover", here, recipe, model_tables=tables)
