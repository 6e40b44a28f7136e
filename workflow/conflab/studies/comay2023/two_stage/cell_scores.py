"""Stage 2 of the paper's fit: a line from raw confidence to cell means rounded to one decimal."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from conflab.fitting.newton import ascend
from conflab.models.base import Scoring
from conflab.studies.comay2023.two_stage.share_kernel import score_line

# These four are the authors' settings.
LINE_BOUNDS = (-2.0, 4.0)
FLOOR = 1e-4  # replaces a probability of zero
TRIALS_PER_MEAN = 1000
MEANS_AS_RUN = 1000
# Half a rounding step, less a margin that keeps a corner inside the strips that define it.
HALF_STEP, MARGIN = 0.05, 1e-9
# A mean is uncertain, so a line that misses a cell narrowly can still be the best.
NEAR_MISSES = (0.05, 0.055, 0.06, 0.07, 0.085, 0.11)
LINES_POLISHED = 4
# The likelihood is a narrow ledge, so the first step moves a line by about a hundredth at most.
FIRST_DAMPING = 1e4


@dataclass(frozen=True)
class Cells:
    observed: np.ndarray  # rounded mean confidence
    mean: np.ndarray  # of raw confidence
    sd: np.ndarray  # of raw confidence on one trial

    def residuals(self, lines: np.ndarray) -> np.ndarray:
        """For lines (..., 2) of intercept and slope: (..., cells)."""
        return self.observed - lines[..., :1] - lines[..., 1:] * self.mean

    def missed(self, line: np.ndarray) -> int:
        return int(np.sum(np.abs(self.residuals(line)) >= HALF_STEP))

    def candidate_lines(self, reach: float = HALF_STEP) -> np.ndarray:
        """A line inside each region of (intercept, slope) that hits a maximal set of cells.

        Each cell is hit on a strip of that plane, so each such region has a corner where two edges
        of strips or bounds cross. A region is convex, so the mean of its corners lies inside it.
        """
        strips = np.column_stack([np.ones_like(self.mean), self.mean])
        normals = np.concatenate([strips, strips, np.eye(2), np.eye(2)])
        half = reach - MARGIN
        levels = np.r_[self.observed - half, self.observed + half, np.repeat(LINE_BOUNDS, 2)]
        (a, b, p), (c, d, q) = np.vstack([normals.T, levels])[:, _pairs(len(levels))].swapaxes(0, 1)
        determinant = a * d - b * c
        crossing = np.abs(determinant) > 1e-12
        corners = np.array([p * d - b * q, a * q - p * c]).T[crossing] / determinant[crossing, None]
        corners = corners[np.all(np.abs(corners - corners.clip(*LINE_BOUNDS)) < MARGIN, axis=1)]
        hits = np.abs(self.residuals(corners)) < reach
        _, region = np.unique(hits @ 2.0 ** np.arange(hits.shape[1]), return_inverse=True)
        sums = [np.bincount(region, values) for values in corners.T]
        return (np.column_stack(sums) / np.bincount(region)[:, None]).clip(*LINE_BOUNDS)

    def lines_on_an_edge(self) -> np.ndarray:
        """Nearly flat lines that cross a rounding edge at a cell, and half hit both its sides."""
        edges = np.unique(self.observed)[:-1] + HALF_STEP
        edge, mean, slope = (grid.ravel() for grid in np.meshgrid(edges, self.mean, [-0.05, 0.05]))
        return np.column_stack([edge - slope * mean, slope])


@cache
def _pairs(count: int) -> np.ndarray:
    return np.array(np.triu_indices(count, 1))


class FirstMean:
    """As the released code runs: only the first simulated mean is compared, yet divided by all.

    So a cell has probability 1/1000 if the prediction rounds to it, and the floor if not.
    """

    def log_likelihood(self, cells: Cells, line: np.ndarray) -> float:
        missed = cells.missed(line)
        return missed * np.log(FLOOR) - (len(cells.mean) - missed) * np.log(MEANS_AS_RUN)

    def best_line(self, cells: Cells) -> np.ndarray:
        """The global optimum. Among equal ones, that with the least squared error."""
        lines = cells.candidate_lines()
        residuals = cells.residuals(lines)
        missed = np.sum(np.abs(residuals) >= HALF_STEP, axis=1)
        return lines[np.lexsort([np.sum(residuals**2, axis=1), missed])[0]]


class ShareOfMeans:
    """As the paper describes: the share of means of 1000 trials that round to the observed one."""

    def log_likelihood(self, cells: Cells, line: np.ndarray) -> float:
        return self.scoring(cells)(np.array(line, dtype=float))[0]

    def best_line(self, cells: Cells) -> np.ndarray:
        scoring, (lower, upper) = self.scoring(cells), np.transpose([LINE_BOUNDS] * 2)
        near = [cells.candidate_lines(reach) for reach in NEAR_MISSES]
        lines = np.concatenate([*near, cells.lines_on_an_edge()])
        starts = sorted(np.ascontiguousarray(lines), key=lambda line: -scoring(line)[0])
        tops = [
            ascend(scoring, s, lower, upper, damping=FIRST_DAMPING) for s in starts[:LINES_POLISHED]
        ]
        return max(tops, key=lambda top: top.height).place

    def scoring(self, cells: Cells) -> Scoring:
        """A mean of so many trials is as good as normal."""
        rows = np.array([cells.observed, cells.mean, cells.sd / np.sqrt(TRIALS_PER_MEAN)])

        def evaluate(line: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            slopes = np.empty((3, 2))
            return score_line(line, rows, HALF_STEP, FLOOR, slopes), slopes[0], slopes[1:]

        return evaluate


SCORINGS: dict[str, FirstMean | ShareOfMeans] = {
    "first_mean": FirstMean(),
    "share_of_means": ShareOfMeans(),
}
