"""One participant's trials under one model.

A response time is the decision time plus a uniform delay. Trials of a kind differ only in time and
rating, so their densities are read from one table, whose cost does not depend on their number.
Where each trial has a second stage of its own length, each is integrated by itself.
"""

import numpy as np

from conflab.models.base import Trials
from conflab.models.dynamic import kernels
from conflab.models.dynamic.grid import AHEAD, Fineness, knee_of, time_grid
from conflab.models.dynamic.layout import Layout
from conflab.models.dynamic.process import ENDLESS, quadrature
from conflab.models.lapses import Lapses

# With fewer trials than this for each length of the second stage, a table saves nothing.
TRIALS_FOR_A_TABLE = 10


class Likelihood:
    def __init__(
        self, layout: Layout, trials: Trials, fineness: Fineness, knee: float | None = None
    ) -> None:
        self.layout, self.fineness, design = layout, fineness, layout.design
        kind, rt = design.kind(trials, design.response(trials)), trials["decision_rt"].astype(float)
        rating = trials["confidence"].astype(int) - 1
        rating = design.ratings - 1 - rating if layout.definition.by_time else rating
        stage = design.stage(trials) if layout.timed else np.zeros(len(rt))
        lengths, length = np.unique(stage, return_inverse=True)
        rows, row = np.unique(kind * len(lengths) + length, return_inverse=True)
        self.tabulated = not layout.timed or len(rt) >= TRIALS_FOR_A_TABLE * len(rows)
        self.kinds, self.stages = rows // len(lengths), lengths[rows % len(lengths)]
        if not self.tabulated:
            self.kinds, row = np.unique(kind, return_inverse=True)
        # Everything about trials is kept in this order.
        self.order = np.lexsort((rt, rating, row))
        self.rt, self.stage, self.row = rt[self.order], stage[self.order], row[self.order]
        cells, firsts = np.unique((row * design.ratings + rating)[self.order], return_index=True)
        self.firsts = np.append(firsts, len(rt))
        self.cell = np.repeat(np.arange(len(cells)), np.diff(self.firsts))
        cell_row, cell_rating = np.divmod(cells, design.ratings)
        self.cells = np.column_stack([cell_row, cell_rating * (not layout.definition.by_time)])
        # The quantities that each of a cell's slopes is by, in the order of `kernels`.
        edge = layout.edges + cell_rating
        columns = [*range(layout.own), edge, edge + 1, layout.delay, layout.width, layout.lapse]
        self.columns = np.column_stack(np.broadcast_arrays(*columns))
        self.chain = layout.chain[self.kinds[cell_row, None], self.columns]
        self._constants, self._chain = layout.constants[self.kinds], layout.chain[self.kinds]
        self.lapses = Lapses(design.ratings, design.long_lapses).density(self.rt)
        self.times, self.stretch = time_grid(knee or knee_of(rt), rt.max(), fineness)
        self.longest = np.zeros(len(self.kinds))
        np.maximum.at(self.longest, row, rt)

    def scoring(self, values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The log-likelihood, its gradient, and the sum of the trials' squared scores."""
        slopes, rates = self.slopes(values)
        cells, size, parameters = self.chain.shape
        sums, products = np.zeros((cells, size)), np.zeros((cells, size, size))
        total = kernels.sum_scores(slopes, self.firsts, rates, self.lapses, sums, products)
        chain = self.chain.reshape(-1, parameters)
        return total, sums.ravel() @ chain, chain.T @ (products @ self.chain).reshape(chain.shape)

    def densities(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's density and its slope by each parameter, in the trials' own order."""
        slopes, rates = self.slopes(values)
        attentive, rate = np.maximum(slopes[:, -1], 0), rates[self.cell]
        slopes *= (1 - rate)[:, None]
        slopes[:, -1] = self.lapses - attentive
        parts = map(np.matmul, np.split(slopes, self.firsts[1:-1]), self.chain)
        back = self.order.argsort()
        return (attentive + rate * slopes[:, -1])[back], np.concatenate(list(parts))[back]

    def slopes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's `slopes`, as `kernels` describes them, and each cell's rate of lapses."""
        quantities = self._constants + self._chain @ values
        of_cells = quantities[self.cells[:, :1], self.columns]
        read = self._from_table(quantities, of_cells) if self.tabulated else self._singly(of_cells)
        return read, of_cells[:, -1].copy()

    def _from_table(self, quantities: np.ndarray, of_cells: np.ndarray) -> np.ndarray:
        layout, size = self.layout, self.layout.own
        own, windows = quantities[:, :size].copy(), of_cells[:, size + np.array([2, 3, 0, 1])]
        if layout.timed:
            own[:, layout.definition.process.stage] = self.stages
        if layout.definition.by_time:
            thresholds = quantities[:, [layout.edges]]
        else:
            thresholds, windows[:, 2:] = quantities[:, layout.edges : -1], (-ENDLESS, ENDLESS)
        needed = self.times.searchsorted(self.longest - quantities[:, layout.delay]) + AHEAD
        counts, nodes = np.maximum(needed, AHEAD + 1), quadrature(self.fineness.starts)
        tails = np.empty((*thresholds.shape, len(self.times), size + 2))
        layout.definition.process.kernel(
            own, thresholds.copy(), self.times[None], counts, nodes, tails
        )
        slopes = np.empty((len(self.rt), size + 5))
        table = tails, self.times, self.stretch, counts
        kernels.read_trials(*table, self.cells, windows.copy(), self.firsts, self.rt, slopes)
        return slopes

    def _singly(self, of_cells: np.ndarray) -> np.ndarray:
        """Each trial's window is integrated in the logarithm of time."""
        process, size = self.layout.definition.process, self.layout.own
        each = of_cells[self.cell]
        each[:, process.stage] = self.stage
        latest, width = self.rt - each[:, size + 2], each[:, size + 3]
        ends = np.maximum([latest - width, latest], self.times[0])
        span, (places, weights) = np.log(ends[1] / ends[0]), quadrature(self.fineness.delays)
        times = ends[0, :, None] * np.exp(span[:, None] * np.append(places, [0, 1]))
        tails = process.tails(each[:, :size], each[:, size : size + 2], times, self.fineness.starts)
        weighed = (span / width)[:, None] * weights * times[:, :-2]
        lower, upper = (weighed[:, None, None] @ tails[:, :, :-2])[:, :, 0].transpose(1, 0, 2)
        at_start, at_end = (tails[:, 0, -2:, -1] - tails[:, 1, -2:, -1]).T / width
        at_start, at_end = at_start * (ends[0] > self.times[0]), at_end * (ends[1] > self.times[0])
        value = lower[:, -1] - upper[:, -1]
        by_window = at_start - at_end, at_start - value / width
        by_edges = lower[:, size], -upper[:, size]
        return np.column_stack([(lower - upper)[:, :size], *by_edges, *by_window, value])
