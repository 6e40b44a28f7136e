"""The headline tests, and the trials that they need."""

from collections.abc import Iterator

import pandas as pd

from conflab.stats.cells import CellGrid, cell_means, complete_grid

ALPHA = 0.05
FACTORS = ("difficulty", "alternatives")
DUD_EFFECT, INTERACTION = ("alternatives",), FACTORS
NEEDED = ("participant", *FACTORS, "confidence", "correct", "decision_rt", "confidence_rt")


def by_experiment(trials: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, bool]]:
    """Each experiment's name and trials, and whether they are simulated."""
    for experiment, own in trials.groupby("experiment", sort=False):
        yield str(experiment), own[list(NEEDED)], bool(own["simulated"].any())


def confidence_grid(trials: pd.DataFrame) -> tuple[CellGrid, pd.Index]:
    """The ANOVA's cell means, and the participant of each of their rows."""
    cells = cell_means(trials, "confidence", FACTORS)
    grid = complete_grid(cells, FACTORS)
    return grid, pd.Index(cells["participant"].unique()).drop(grid.dropped)
