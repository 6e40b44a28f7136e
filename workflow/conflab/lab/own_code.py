"""The analyses and model families in the Python file that a study names under `code`.

Only `RunCode` runs the file. What it then plans is kept in the record of the table `own_code`, from
which `RecalledCode` plans the same jobs without running it.
"""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.engine import own_module, paths
from conflab.engine.code import LIBRARIES, imports_in
from conflab.engine.settings import Settings, read_yaml
from conflab.engine.study import FIT_FIGURES, FIT_OUTPUTS, RECOVERY_TABLES
from conflab.errors import InputError
from conflab.fitting.variant import Variant
from conflab.lab.analyses.registry import ANALYSES, registered_analyses
from conflab.lab.analysis import Analysis, Lab, Part
from conflab.lab.analysis_plan import COMMON, SHARED_TABLES, plan_analysis
from conflab.lab.fits import plan_fits, registered
from conflab.lab.names import EXPERIMENT
from conflab.lab.study_file import analysis_keys
from conflab.models.base import CannotFit, Model, trial_count
from conflab.models.family import Family
from conflab.models.registry import FAMILIES
from conflab.provenance.records import FOLDER, read_record
from conflab.trials.encoding import read_bytes

TABLE = "own_code"
NAME = re.compile("[a-z][a-z0-9_]{0,59}")
Fits = tuple[Settings, list[dict[str, str]]]


class NoCode:
    """Plans a study from conflab's own analyses and families alone."""

    def fits(self, trials: pd.DataFrame, study: Settings) -> Fits:
        return plan_fits(trials, study, registered())

    def plans(self, lab: Lab, earlier: Settings) -> Settings:
        """The plans of further analyses."""
        return {}

    def settings(self) -> Settings:
        """Further settings of the study."""
        return {}


class _OwnCode(NoCode):
    # Each analysis and family that the file defines, and the modules that it imports.
    defined: list[dict[str, str]]
    imports: list[str]

    def __init__(self, study: Settings) -> None:
        self.file, self.source = Path(study["code"]).name, read_bytes(Path(study["code"]))
        self.sha256 = own_module.digest(self.source)

    def settings(self) -> Settings:
        return {"code": {"file": self.file, "sha256": self.sha256, "imports": self.imports}}

    def _with_table(self, plans: Settings, lab: Lab) -> Settings:
        """The file's plans, and that of the table whose record keeps them."""
        planned = self.settings()["code"] | {"defined": self.defined, "plans": plans}
        planned |= {"fits": lab.fits, "families": lab.families}
        # The file may have planned from these keys, so a change to one must make this table stale.
        planned["asked"] = {key: lab.study[key] for key in analysis_keys() if key in lab.study}
        entry = {
            "make": f"overview:{TABLE}",
            "from": {"trials": f"experiments/{EXPERIMENT}/trials"},
            "with": {"planned": planned},
            "loads": [own_module.PREFIX + self.sha256],
            "show": True,
            "caption": "What the study's own Python file defines. It is no part of conflab.",
        }
        empty = plan_analysis(Analysis("the study's own code", listed=False), lab, {})
        return plans | {TABLE: empty | {"tables": {TABLE: entry}}}


class RecalledCode(_OwnCode):
    """The plans of the run that made `results`, for `conflab verify`, which must not run the file.

    They get the digest that the file has now, so its results count as stale if it was edited.
    """

    def __init__(self, study: Settings, results: Path) -> None:
        super().__init__(study)
        table = Path(paths.TABLE.format(study=study["name"], table=TABLE)).relative_to("results")
        record = results / FOLDER / f"{table}.json"
        try:
            planned = read_record(record)["settings"]["arguments"]["planned"]
        except (OSError, InputError):
            raise InputError(
                f"{self.file} is not run here, and {record}, which says what it makes, is missing "
                "or edited. Run the study first."
            ) from None
        self.planned = json.loads(json.dumps(planned).replace(planned["sha256"], self.sha256))
        self.defined, self.imports = planned["defined"], planned["imports"]

    def fits(self, trials: pd.DataFrame, study: Settings) -> Fits:
        if any(row["kind"] == "family" for row in self.defined):
            return self.planned["fits"], self.planned["families"]
        return super().fits(trials, study)

    def plans(self, lab: Lab, earlier: Settings) -> Settings:
        return self._with_table(self.planned["plans"], lab)


class RunCode(_OwnCode):
    """Runs the file. Each Analysis and Family in it is named by its variable, in lower case."""

    def __init__(self, study: Settings) -> None:
        super().__init__(study)
        self.module = own_module.run_source(self.file, self.source)
        syntax = ast.parse(self.source)
        self.imports = sorted(n for n in imports_in(syntax) if n in LIBRARIES or "conflab." in n)
        self.analyses: dict[str, Analysis] = {}
        self.families: dict[str, Family] = {}
        self.places: dict[str, str] = {}
        self.defined = []
        for variable, line in dict(_assignments(syntax)).items():
            if isinstance(value := getattr(self.module, variable, None), Analysis | Family):
                self._register(variable, value, f"{self.file}, line {line}")
        if not self.defined:
            raise InputError(
                f"{self.file} defines no Analysis and no Family. Give each a variable at the top "
                'level of the file, as in: streaks = Analysis("streaks of errors")'
            )
        self._check_parts()

    def fits(self, trials: pd.DataFrame, study: Settings) -> Fits:
        with own_module.explained(" or ".join(self.places[name] for name in self.families)):
            fits, rows = plan_fits(trials, study, registered() | self.families)
        for variant in fits.keys() & self.families.keys():
            with own_module.explained(self.places[variant]):
                fit = fits[variant] = _plain(fits[variant])
                if not fit["precomputes"]:  # Otherwise the models can be built only in a job.
                    _try_out(Variant(fit | {"source": fit["family"]}, None), trials)
        return fits, rows

    def plans(self, lab: Lab, earlier: Settings) -> Settings:
        plans: Settings = {}
        for name, analysis in self.analyses.items():
            with own_module.explained(self.places[name]):
                plans[name] = _plain(plan_analysis(analysis, lab, earlier | plans))
            for entry in plans[name]["tables"].values():
                # Its rows may be single trials, which must not reach an archive unasked.
                reads_trials = any(path.endswith("trials") for path in entry["from"].values())
                entry["trial_level"] |= reads_trials and not entry["show"]
        return self._with_table(plans, lab)

    def _register(self, variable: str, value: Analysis | Family, place: str) -> None:
        name = variable.lower()
        _require_free(name, {*ANALYSES, *FAMILIES, *self.places, TABLE}, place)
        self.places[name] = place
        if not isinstance(value.title, str):
            raise InputError(f"{place}: the title of {variable} must be a text.")
        if isinstance(value, Analysis):
            if value.keys:
                raise InputError(f"{place}: only conflab's analyses have 'keys'. Use 'settings'.")
            self.analyses[name] = value
        elif value.offer and value.models:
            source = f"{self.module.__name__.removeprefix('conflab.')}.{variable}"
            self.families[name] = replace(value, source=source)
        else:
            raise InputError(f"{place}: {variable} needs 'models' and an 'offer'. Add them.")
        kind = type(value).__name__.lower()
        self.defined.append({"name": name, "kind": kind, "title": value.title})

    def _check_parts(self) -> None:
        variants = [*FAMILIES, *self.families]
        taken = {
            "tables": {*SHARED_TABLES, *RECOVERY_TABLES, *read_yaml(FIT_OUTPUTS)["tables"], *COMMON}
            | {"findings", "analyses", "methods", "claims", TABLE},
            "figures": {*FIT_FIGURES, *(f"{f}_{v}" for f in FIT_FIGURES for v in variants)},
        }
        for part in _parts(registered_analyses()):
            taken.get(part.kind, set()).add(part.name)
        for part in _parts(self.analyses):
            name = part.function.__name__
            if getattr(self.module, name, None) is not part.function:
                raise InputError(
                    f"{part.place}: jobs cannot find this function as '{name}'. Define it at the "
                    "top level of the file, under a name that nothing else there has."
                )
            if part.kind in taken:
                _require_free(part.name, taken[part.kind], part.place)
                taken[part.kind].add(part.name)


def run_code(study: Settings) -> NoCode:
    return RunCode(study) if "code" in study else NoCode()


def _try_out(models: Variant, trials: pd.DataFrame) -> None:
    """Call each model once. In a job, a wrong kind of result would fail far from its cause."""
    rows = trials[trials["participant"] == trials["participant"].mode()[0]]
    own = models.prepare({name: rows[name].to_numpy() for name in rows})
    for name in models.settings["models"]:
        if not isinstance(model := models.get(name), Model):
            raise TypeError("'build' must give a Model for each name")
        if trial_count(own) <= len(model.parameters):
            continue
        with suppress(CannotFit):
            values = model.starts(own)[0]
            if (total := model.log_likelihood(own)(values)) is None or np.ndim(total):
                raise TypeError(f"the log-likelihood of '{name}' must be one sum over the trials")
            if not isinstance(model.simulate(values, own, np.random.default_rng(0)), Mapping):
                raise TypeError(f"'simulate' of '{name}' must return a dict of columns")


def _assignments(syntax: ast.Module) -> Iterator[tuple[str, int]]:
    """Each variable that the file assigns, with its line. What it imports is not registered."""
    for node in ast.walk(syntax):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node.lineno


def _parts(analyses: dict[str, Analysis]) -> list[Part]:
    return [part for analysis in analyses.values() for part in analysis.parts]


def _require_free(name: str, taken: set[str], place: str) -> None:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise InputError(f"{place}: {name!r} cannot be a name. Use a to z, and then digits and _.")
    # The report would read a table whose name ends in _findings as sentences.
    if name in taken or name.endswith("_findings"):
        raise InputError(f"{place}: the name '{name}' is taken. Choose another.")


def _plain(settings: object) -> Any:
    """The settings as jobs get them, by way of JSON. Raises if JSON cannot hold them."""
    return json.loads(json.dumps(settings, allow_nan=False))
