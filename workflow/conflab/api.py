"""conflab for notebooks: DataFrames in, DataFrames and figures out. Nothing is written to disk.

It runs the workflow's own jobs in memory, so the numbers are the same.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from conflab.engine import paths
from conflab.engine.lab_study import LabStudy
from conflab.engine.outputs import figures_of, whole_tables
from conflab.engine.study_jobs import jobs_of
from conflab.errors import InputError, suggestion
from conflab.jobs.memory import InMemory
from conflab.lab.names import EXPERIMENT
from conflab.lab.own_code import run_code
from conflab.lab.prepare import Prepared, prepare
from conflab.lab.study_file import checked, load_study_file
from conflab.stats.metacognition import signal_detection

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["InputError", "Study", "meta_d"]


class Study:
    """A lab's trials and their analyses. Each is computed when it is first asked for.

    Make one with `from_frame` or `from_file`. Bad input raises `InputError`.
    """

    def __init__(self, prepared: Prepared, seed: int = 1) -> None:
        self._needs, self._study = prepared.needs, LabStudy.load(prepared.settings, seed)
        self._jobs = InMemory(jobs_of(self._study))
        here = {"study": self._study.subfolder, "experiment": EXPERIMENT}
        # The trials were read to plan the study, and a DataFrame has no file to read again.
        read = {"trials": prepared.all_trials, "left_out": prepared.left_out}
        self._jobs.supply(paths.ALL_TRIALS.format(**here), read)
        own = {"trials": paths.TRIALS, "cell_means": paths.CELL_MEANS}
        tables = {name: pattern.format(**here) for name, pattern in own.items()}
        tables |= {n: paths.TABLE.format(**here, table=n) for n in whole_tables(self._study)}
        self._tables = {name: path for name, path in tables.items() if path in self._jobs.makers}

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
        return cls(prepare(study, trials, people, run_code(study)), seed)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], seed: int = 1) -> Self:
        """The study that a study file describes. The Python file that it may name is run."""
        study, files = load_study_file(Path(path))
        return cls(prepare(study, files, code=run_code(study)), seed)

    @property
    def tables(self) -> list[str]:
        """The names of the tables that these trials allow."""
        return list(self._tables)

    @property
    def figures(self) -> list[str]:
        """The names of the figures that these trials allow."""
        return list(figures_of(self._study))

    def table(self, name: str) -> pd.DataFrame:
        """The table that a run saves as NAME.csv. Its last column says if it is simulated."""
        self._require(name, self.tables, "table")
        return self._jobs.result(self._tables[name]).copy(deep=False)

    def figure(self, name: str) -> "Figure":
        """The figure that a run saves as figures/NAME.png. pyplot does not manage it."""
        self._require(name, self.figures, "figure")
        path = paths.FIGURE_PNG.format(study=self._study.subfolder, figure=name)
        return self._jobs.run(path)["figure"]

    def _require(self, name: str, known: list[str], kind: str) -> None:
        if name not in known:
            need = self._needs.get(name)
            hint = f"It needs {need}." if need else suggestion(name, known)
            raise InputError(f"This study has no {kind} '{name}'. {hint}")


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
