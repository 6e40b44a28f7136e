"""From trials to each participant's mean in each cell of a design."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from conflab.tables import require_columns


@dataclass(frozen=True)
class CellGrid:
    """Cell means of the participants who have every cell, shaped (participants, *levels)."""

    means: np.ndarray
    levels: dict[str, list[Any]]
    dropped: list[str]
    # The levels of factors between participants, and each one's group among their combinations.
    between: dict[str, list[Any]] = field(default_factory=dict)
    membership: np.ndarray | None = None

    @property
    def groups(self) -> np.ndarray:
        return np.zeros(len(self.means), int) if self.membership is None else self.membership

    @property
    def group_sizes(self) -> np.ndarray:
        return np.bincount(self.groups, minlength=prod(map(len, self.between.values())))

    def by_group(self, values: np.ndarray) -> np.ndarray:
        """Each group's mean of values shaped (participants, ...)."""
        groups = range(len(self.group_sizes))
        if len(groups) == 1:
            return values.mean(axis=0)[None]
        return np.array([values[self.groups == group].mean(axis=0) for group in groups])


def select(trials: pd.DataFrame, where: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """The trials whose value is among those listed, in every named column."""
    require_columns(trials, list(where))
    for column, values in where.items():
        trials = trials[trials[column].isin(values)]
    return trials


def column_of(measure: str) -> str:
    return "correct" if measure == "accuracy" else measure


def cell_means(trials: pd.DataFrame, measure: str, factors: Sequence[str]) -> pd.DataFrame:
    """A row for each participant and cell with data: `mean`, and the number of `trials`."""
    return cell_means_by_measure(trials, [measure], factors)[measure]


def cell_means_by_measure(
    trials: pd.DataFrame, measures: Sequence[str], factors: Sequence[str]
) -> dict[str, pd.DataFrame]:
    """The same for several measures. Finding the cells is most of the work, and is done once."""
    require_columns(trials, [*map(column_of, measures), *factors])
    groups, tables = trials.groupby(["participant", *factors], observed=True), {}
    for measure in measures:
        values = groups[column_of(measure)]
        cells = pd.DataFrame({"mean": values.mean(), "trials": values.count()})
        tables[measure] = cells[cells["trials"] > 0].reset_index()
    return tables


def complete_grid(
    cells: pd.DataFrame,
    factors: Sequence[str],
    participants: Sequence[str] = (),
    between: Sequence[str] = (),
) -> CellGrid:
    """Keep those with a mean in every cell. `participants` names any who have no row at all."""
    levels = {factor: sorted(cells[factor].unique().tolist()) for factor in factors}
    everyone = list(dict.fromkeys([*participants, *cells["participant"].unique()]))
    index = pd.MultiIndex.from_product([everyone, *levels.values()])
    means = cells.set_index(["participant", *factors])["mean"]
    means = means.reindex(index if factors else everyone).to_numpy(float)
    means = means.reshape(len(everyone), *map(len, levels.values()))
    complete = np.isfinite(means).all(axis=tuple(range(1, means.ndim))) & (means.size > 0)
    dropped = [name for name, kept in zip(everyone, complete, strict=True) if not kept]
    if not between:
        return CellGrid(means[complete], levels, dropped)
    people = cells.groupby("participant")[list(between)].first().reindex(everyone)[complete]
    groups = {factor: sorted(cells[factor].unique().tolist()) for factor in between}
    combinations = pd.MultiIndex.from_product(list(groups.values()))
    membership = combinations.get_indexer(pd.MultiIndex.from_frame(people))
    return CellGrid(means[complete], levels, dropped, groups, membership)


def group_means(cells: pd.DataFrame, by: Sequence[str], value: str = "mean") -> pd.DataFrame:
    """Mean and standard error across participants, each averaged first over other factors."""
    each = cells.groupby(["participant", *by], observed=True)[value].mean()
    return mean_and_sem(each.groupby(list(by), observed=True)).reset_index()


def mean_and_sem(values: Any) -> pd.DataFrame:
    """`mean`, `sem` and `n` of each column of a table, or of each group of a grouped column."""
    return pd.DataFrame({"mean": values.mean(), "sem": values.sem(), "n": values.count()})
