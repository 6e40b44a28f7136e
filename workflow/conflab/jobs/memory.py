"""Run a study's jobs in memory, each when a result first needs it."""

import importlib
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import pandas as pd

from conflab.engine.own_module import explained
from conflab.engine.planned import Planned
from conflab.jobs.marks import marked
from conflab.tables import stack


class InMemory:
    """Keeps each result under the path at which the workflow would save it."""

    def __init__(self, jobs: Iterable[Planned]) -> None:
        self.makers = {path: job for job in jobs for path in job.outputs.values()}
        self._made: dict[str, Any] = {}

    def supply(self, path: str, results: Mapping[str, Any]) -> None:
        """Take these for the results of the job that makes `path`, which then need not run."""
        job = self.makers[path]
        self._keep(job, marked(results, job.settings, {}))

    def result(self, path: str) -> Any:
        if path not in self._made:
            self._keep(self.makers[path], self.run(path))
        return self._made[path]

    def run(self, path: str) -> dict[str, Any]:
        """All that the job behind `path` returns, made afresh."""
        job = self.makers[path]
        found = {name: list(map(self.result, paths)) for name, paths in job.inputs.items() if paths}
        inputs = {
            n: stack(own) if isinstance(own[0], pd.DataFrame) else reduce(or_, own)
            for n, own in found.items()
        }
        step = importlib.import_module(f"conflab.steps.{job.step}")
        with explained():
            return marked(step.run(job.settings, **inputs), job.settings, inputs)

    def _keep(self, job: Planned, results: Mapping[str, Any]) -> None:
        self._made |= {path: results[name] for name, path in job.outputs.items()}
