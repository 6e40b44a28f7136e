"""Every study's jobs, worked out and checked before any of them starts."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from conflab.engine import paths, privacy, review_jobs
from conflab.engine.lab_study import LabStudy
from conflab.engine.outputs import targets_of
from conflab.engine.own_files import OwnFilesStudy
from conflab.engine.planned import Planned
from conflab.engine.settings import demo_settings, load_settings
from conflab.engine.study import Study
from conflab.engine.study_jobs import jobs_of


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
        """The tables that a job needs but no job makes. One left by an earlier run may be stale."""
        inputs = (paths for name, paths in job.inputs.items() if name.startswith("from_"))
        tables = (path for paths in inputs for path in paths if path.startswith("results/"))
        return [path for path in tables if path not in self._tables]

    @cached_property
    def _tables(self) -> set[str]:
        return {path for job in self.every_job() for path in job.outputs.values()}

    def every_job(self) -> list[Planned]:
        return [job for jobs in self.jobs.values() for job in jobs.values()]

    def values(self, step: str, wildcard: str) -> list[str]:
        """Every value that a wildcard takes in a step's jobs."""
        return sorted({dict(wildcards)[wildcard] for wildcards in self.jobs.get(step, {})})

    def chosen(self, *, demo: bool = False, name: str | None = None) -> list[Study]:
        return [s for s in self.studies.values() if s.demo == demo and name in (None, s.name)]

    def targets(self, *, demo: bool = False, name: str | None = None) -> list[str]:
        """One study's results, or those of all studies and their report."""
        studies = self.chosen(demo=demo, name=name)
        report = [] if name else [paths.INDEX.format(root=review_jobs.root(demo))]
        return [*(target for study in studies for target in targets_of(study)), *report]

    def _add(self, *jobs: Planned) -> None:
        for job in jobs:
            self.jobs.setdefault(job.step, {})[frozenset(job.wildcards.items())] = job

    def _add_study(self, study: OwnFilesStudy) -> None:
        self.studies[study.subfolder] = study
        self._add(*jobs_of(study), review_jobs.apa(study), *review_jobs.drafts(study))

    def _add_review(self, demo: bool) -> None:
        studies = self.chosen(demo=demo)
        jobs = self.every_job()
        self._add(*(review_jobs.study_page(study, jobs) for study in studies))
        self._add(review_jobs.page(studies, demo), review_jobs.pack(studies, demo, self.settings))

    def _publish_as(self, public: "Plan") -> None:
        """Give each job the settings to show in its record: those of its twin in `public`.

        `public` is the same plan, made from settings whose private values are withheld.
        """
        for job in self.every_job():
            twin = public.jobs[job.step][frozenset(job.wildcards.items())]
            # These put their settings into what they write.
            if job.step in ("draft", "study_page", "page", "pack"):
                self._add(replace(job, settings=twin.settings, shows=twin.shows))
            elif twin.settings != job.settings:
                self._add(replace(job, published=twin.settings))
