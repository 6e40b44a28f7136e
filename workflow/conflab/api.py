"""conflab for notebooks: DataFrames in, DataFrames and figures out. Nothing is written to disk.

It calls the functions that the workflow calls, with the same seeds, so the numbers are the same.
"""

import importlib
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from conflab.engine.lab_study import LabStudy
from conflab.engine.outputs import Output, figures_of, tables_of, whole_tables
from conflab.engine.study import FIT_TABLES, RECOVERY_TABLES
from conflab.errors import InputError, suggestion
from conflab.fitting.comparison import compare_models
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.lab.names import EXPERIMENT
from conflab.lab.prepare import Prepared, prepare
from conflab.lab.study_file import checked, load_study_file
from conflab.seeds import stable_seed
from conflab.stats.analyses import Analysed, analyse
from conflab.stats.metacognition import signal_detection

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["InputError", "Study", "meta_d"]


class Study:
    """A lab's trials and their analyses. Each is computed when it is first asked for.

    Make one with `from_frame` or `from_file`. Bad input raises `InputError`.
    """

    def __init__(self, prepared: Prepared, seed: int = 1) -> None:
        self._prepared, self._study = prepared, LabStudy.load(prepared.settings, seed)
        cleaned = prepared.cleaned
        self._made = {"trials": cleaned.trials, "exclusions": cleaned.log}
        self._made |= {"all_trials": prepared.all_trials, "left_out": prepared.left_out}
        self._made["exclusion_summary"] = cleaned.summary

    @classmethod
    def from_frame(
        cls,
        trials: pd.DataFrame,
        *,
        columns: Mapping[str, Any],
        confidence_scale: Sequence[float] | None = None,
        within: Sequence[str] = (),
        between: Sequence[str] = (),
        seed: int = 1,
        **settings: Any,
    ) -> Self:
        """A row for each trial. Every keyword but `seed` is a key of the study file."""
        design = {"confidence_scale": confidence_scale, "within": within, "between": between}
        people = settings.get("participants")
        people = settings.pop("participants") if isinstance(people, pd.DataFrame) else None
        study = checked({"columns": columns, **design, **settings})
        if "participant" not in study["columns"]:
            raise InputError("'columns' needs 'participant', the column that tells people apart.")
        return cls(prepare(study, trials, people), seed)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], seed: int = 1) -> Self:
        """The study that a study file describes."""
        return cls(prepare(*load_study_file(Path(path))), seed)

    @property
    def tables(self) -> list[str]:
        """The names of the tables that these trials allow."""
        means = ["cell_means"] * bool(self._study.analyses(EXPERIMENT))
        return ["trials", *means, *whole_tables(self._study)]

    @property
    def figures(self) -> list[str]:
        """The names of the figures that these trials allow."""
        return list(figures_of(self._study))

    def table(self, name: str) -> pd.DataFrame:
        """The table that a run saves as NAME.csv. Its last column says if it is simulated."""
        self._require(name, self.tables, "table")
        simulated = self._study.is_simulated(EXPERIMENT) or name in RECOVERY_TABLES
        return self._table(name).assign(simulated=simulated)

    def figure(self, name: str) -> "Figure":
        """The figure that a run saves as figures/NAME.png. pyplot does not manage it."""
        import matplotlib

        from conflab.plots import style

        self._require(name, self.figures, "figure")
        with matplotlib.rc_context(style.RC):
            sheet = self._call(name, figures_of(self._study)[name])
            if self._study.is_simulated(EXPERIMENT) or name == "recovery":
                sheet.banner("Simulated data")
            sheet.save({})  # Lays it out while the style is in force.
        return sheet.figure

    def _require(self, name: str, known: list[str], kind: str) -> None:
        if name not in known:
            need = self._prepared.needs.get(name)
            hint = f"It needs {need}." if need else suggestion(name, known)
            raise InputError(f"This study has no {kind} '{name}'. {hint}")

    def _table(self, name: str) -> pd.DataFrame:
        if name not in self._made:
            if name in (*FIT_TABLES, *RECOVERY_TABLES):
                self._made[name] = self._of_models(name)
            elif output := tables_of(self._study).get(name):
                self._made[name] = self._call(name, output)
            else:
                self._made[name] = getattr(self._analysed, name)
        return self._made[name]

    def _call(self, name: str, output: Output) -> Any:
        module, _, function = output.function.partition(":")
        tables = {key: self._table(Path(path).stem) for key, (path,) in output.tables.items()}
        seed = {"seed": self._seed(name)} if output.entry.get("seeded") else {}
        make = getattr(importlib.import_module(module), function)
        return make(**tables, **output.arguments, **seed)

    def _seed(self, *labels: str) -> int:
        return stable_seed(self._study.seed, self._study.name, *labels)

    @cached_property
    def _analysed(self) -> Analysed:
        return analyse(self._table("trials"), self._study.analyses(EXPERIMENT))

    @cached_property
    def _fitter(self) -> Fitter:
        (fit,) = self._study.variants.values()
        family, options = importlib.import_module(f"conflab.{fit['family']}"), dict(fit["options"])
        if hasattr(family, "tabulate"):
            trials = {name: column.to_numpy() for name, column in self._table("trials").items()}
            options["tables"] = family.tabulate(trials, fit["models"], **options)
        models = family.build(fit["models"], **options)
        return Fitter(models, MaximumLikelihood(**fit["search"]), prepare=family.prepare)

    def _of_models(self, name: str) -> pd.DataFrame:
        ((variant, fit),) = self._study.variants.items()
        match name:
            case "fits":
                return self._fitter.fit_table(
                    self._table("trials"), self._seed(EXPERIMENT, variant)
                )
            case "comparison":
                return compare_models(self._table("fits"), fit.get("reference"))
            case "recovery_fits":
                tables = self._table("trials"), self._table("fits")
                seed = self._seed(EXPERIMENT, variant, "recovery")
                return Recovery(**fit["recovery"]).refit(self._fitter, *tables, seed)
            case "parameter_recovery":
                return parameter_recovery(self._table("recovery_fits"), self._fitter.models)
        return model_recovery(self._table("recovery_fits"))


def meta_d(first: ArrayLike, second: ArrayLike, padding: float | None = None) -> pd.DataFrame:
    """d′, criterion, meta-d′ and M-ratio from counts, with a row for each row of counts.

    `first` and `second` count the responses to each stimulus, from "first, surest" to "second,
    surest": the `nR_S1` and `nR_S2` of other toolboxes. `padding` is added to every count, and is
    1 / (2 × ratings) by default.
    """
    a, b = (np.atleast_2d(np.asarray(counts, dtype=float)) for counts in (first, second))
    if a.shape != b.shape or a.ndim > 2 or a.shape[1] < 4 or a.shape[1] % 2:
        raise InputError("Give each stimulus the same even number of counts, at least 4.")
    counts = np.stack([a, b], axis=1).reshape(len(a), 2, 2, -1)
    counts[:, :, 0] = counts[:, :, 0, ::-1].copy()
    if not (np.isfinite(counts).all() and counts.min() >= 0 and (counts + (padding != 0)).all()):
        raise InputError("Counts are numbers from 0 up, and a count of 0 needs some padding.")
    if padding is not None and not 0 <= padding < np.inf:
        raise InputError(f"The padding is {padding}. Give a number from 0 up.")
    return signal_detection(counts, padding)
