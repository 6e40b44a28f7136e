"""The probabilities of chosen cells of a participant's table, and their derivatives."""

import numpy as np

from conflab.models.two_choice import formulas as f
from conflab.models.two_choice.design import Counts
from conflab.models.two_choice.layout import Layout


class Cells:
    """`wanted` is a mask like `counts.table`. A staircase leaves most cells empty, and unwanted."""

    def __init__(self, layout: Layout, counts: Counts, wanted: np.ndarray) -> None:
        self.layout = layout
        # A cell lies between its own edge and the next. Above the top rating the tail is 0.
        needed = wanted.copy()
        needed[..., 1:] |= wanted[..., :-1]
        row, response, below = np.nonzero(needed)
        self.edges = np.column_stack([counts.stratum[row], counts.stimulus[row], response, below])
        self.strengths = counts.strength[row]
        self.own = np.flatnonzero(wanted[needed])
        self.next = np.where(below[self.own] == wanted.shape[-1] - 1, len(row), self.own + 1)
        self.tails = np.zeros(len(row) + 1)
        self.slopes = np.zeros((len(row) + 1, len(layout.terms)))
        self.scratch = np.zeros((2, f.MEAN + 1))

    def __call__(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Shaped (cells) and (cells, parameters). Rounding can leave a cell just below 0."""
        layout, tails, slopes = self.layout, self.tails, self.slopes
        model = layout.definition.formula, layout.quantities(values), layout.chain
        f.fill_tails(*model, self.edges, self.strengths, self.scratch, tails, slopes)
        differences = slopes.take(self.own, axis=0) - slopes.take(self.next, axis=0)
        return tails[self.own] - tails[self.next], differences
