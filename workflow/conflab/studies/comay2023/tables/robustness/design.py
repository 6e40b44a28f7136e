"""The headline tests, and the trials that they need."""

from collections.abc import Iterator

import pandas as pd

from conflab.significance import ALPHA
from conflab.stats.cells import CellGrid, cell_means, complete_grid
from conflab.trials.exclusions import JUDGED

FACTORS = ("difficulty", "alternatives")
DUD_EFFECT, INTERACTION = ("alternatives",), FACTORS


def by_experiment(trials: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, bool]]:
    """Each experiment's name and trials, and whether they are simulated."""
    for experiment, own in trials.groupby("experiment", sort=False):
        numbers = pd.factorize(own["participant"], sort=True)[0]  # Faster to group by than text.
        needed = own[[*JUDGED, *FACTORS]].assign(participant=numbers)
        yield str(experiment), needed, bool(own["simulated"].any())


def confidence_grid(trials: pd.DataFrame) -> tuple[CellGrid, pd.Index]:
    """The ANOVA's cell means, and the participant of each of their rows."""
    cells = cell_means(trials, "confidence", FACTORS)
    grid = complete_grid(cells, FACTORS)
    return grid, pd.Index(cells["participant"].unique()).drop(grid.dropped)


def verdict(p: float) -> str:
    """A conclusion changes when this does."""
    return "significant" if p < ALPHA else "not significant"
