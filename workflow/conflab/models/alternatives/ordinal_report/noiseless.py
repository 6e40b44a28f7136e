"""Three clouds, with sensory noise only: confidence is a fixed function of the measurement.

The chance of a response is then the Gaussian measure of a region of the plane. Regions are drawn on
a fine grid once for each layout of clouds, and measured once for each participant's targets.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from conflab.models.alternatives.cloud_task import frame
from conflab.models.alternatives.ordinal_report.congruence import distinct_rows
from conflab.models.alternatives.ordinal_report.levels import LevelAxis, knots_of
from conflab.models.alternatives.ordinal_report.source import Probabilities
from conflab.models.alternatives.rules import Rule, descending
from conflab.models.base import CannotFit, Parameter
from conflab.models.splines import along, log_axis

# From squared distances to the centres (..., 3), the centres and the observer's variance, to
# confidence. Lengths are in SDs of the clouds.
Field = Callable[[np.ndarray, np.ndarray, float], np.ndarray]
# Where one choice is made: its grid cells' columns and rows, and at each sigma, each cell's share
# in each bin of confidence (bins, cells).
Region = tuple[np.ndarray, np.ndarray, list[csr_array]]

# In SDs of the clouds. Less noise than the lower bound would need a finer grid.
NOISE_BOUNDS = (0.1, 0.9)
LOG_SIGMA = log_axis(NOISE_BOUNDS, step=0.28)
SIGMAS = np.exp(LOG_SIGMA.nodes)
# A grid's step, and the points along each side of its cells. Probabilities are good to about 2e-3.
PLANE_GRID, LINE_GRID = (0.12, 3), (0.02, 40)
LEVELS_PER_PIECE = 80
REACH = 3.0  # of the grid beyond the furthest target, in SDs of the clouds
FURTHEST_TARGET = 8


def _nearest_distance(squared: np.ndarray, centres: np.ndarray, variance: float) -> np.ndarray:
    return np.exp(-np.sqrt(squared.min(axis=-1)))


def _distance_difference(squared: np.ndarray, centres: np.ndarray, variance: float) -> np.ndarray:
    distances = np.sqrt(descending(squared))
    return np.tanh((distances[..., 1] - distances[..., 2]) / 2)


def _boundary_distance(squared: np.ndarray, centres: np.ndarray, variance: float) -> np.ndarray:
    apart = np.linalg.norm(centres[:, None] - centres, axis=-1)[squared.argmin(axis=-1)]
    excess = squared - squared.min(axis=-1, keepdims=True)
    to_bisectors = np.divide(excess, 2 * apart, out=np.full_like(excess, np.inf), where=apart > 0)
    return np.tanh(to_bisectors.min(axis=-1))


# Each is squashed into 0 to 1, which changes only the units of the free criteria.
HEURISTICS: dict[str, Field] = {
    "nearest_distance": _nearest_distance,
    "distance_difference": _distance_difference,
    "boundary_distance": _boundary_distance,
}


@dataclass(frozen=True)
class Noiseless:
    confidence: Field
    knots: np.ndarray
    cloud_sd: float
    uses_variance: bool
    # Whether, with the centres on a line, it matters how far from that line a measurement is.
    uses_distance_from_line: bool
    _regions: dict[tuple, list[Region]] = field(default_factory=dict, repr=False)
    _latest: dict[bytes, np.ndarray] = field(default_factory=dict, repr=False)

    @classmethod
    def of_rule(cls, rule: Rule, cloud_sd: float) -> "Noiseless":
        def confidence(squared: np.ndarray, centres: np.ndarray, variance: float) -> np.ndarray:
            return rule.confidence(softmax(-squared / (2 * variance), axis=-1))

        return cls(confidence, knots_of(rule, 3), cloud_sd, True, False)

    @classmethod
    def of_heuristic(cls, name: str, cloud_sd: float) -> "Noiseless":
        confidence = HEURISTICS[name]
        return cls(
            confidence, np.array([0, 1]), cloud_sd, False, confidence is not _boundary_distance
        )

    @property
    def noises(self) -> tuple[Parameter, ...]:
        sd, (low, high) = self.cloud_sd, NOISE_BOUNDS
        return (Parameter("sensory_noise", (low * sd, high * sd), (0.2 * sd, 0.6 * sd), True),)

    @cached_property
    def axis(self) -> LevelAxis:
        return LevelAxis(tuple(self.knots.tolist()), LEVELS_PER_PIECE)

    def tails(self, stimuli: np.ndarray, choices: np.ndarray | None) -> np.ndarray:
        """P(choice, confidence > level): (sigma, level, response). The latest is kept for reuse."""
        if np.any(stimuli[:, 1] != self.cloud_sd):
            raise CannotFit("the clouds do not all have the SD that the setting cloud_sd gives")
        made = np.ones((3, len(stimuli)), bool) if choices is None else choices == np.c_[:3]
        if (key := stimuli.tobytes() + made.tobytes()) in self._latest:
            return self._latest[key]
        bins = np.empty((len(stimuli), len(SIGMAS), len(self.axis.levels)), np.float32)
        layouts, layout_of = distinct_rows(stimuli[:, 4:])
        for index, layout in enumerate(layouts):
            these = layout_of == index
            centres, to_frame = frame(layout.reshape(3, 2) / self.cloud_sd)
            targets = to_frame(stimuli[these, 2:4] / self.cloud_sd)
            bins[these] = self._bins(centres, targets, made[:, these])
        tails = np.moveaxis(bins, 0, 2).astype(float, order="C")
        for level in range(tails.shape[1] - 1, 0, -1):
            tails[:, level - 1] += tails[:, level]
        self._latest.clear()
        return self._latest.setdefault(key, tails)

    def bind(
        self, stimuli: np.ndarray, choices: np.ndarray | None, ratings: np.ndarray
    ) -> Probabilities:
        axis, count = self.axis, len(stimuli)
        # Spline coefficients of the tails: (level, sigma, response).
        tails = along(LOG_SIGMA.coefficients, self.tails(stimuli, choices), axis=0)
        table = np.empty((len(axis.coefficients), len(tails), count))
        np.matmul(axis.coefficients, tails, out=table.swapaxes(0, 1))
        # Where each response's P, and its slopes in sigma and the level, stand among the edges.
        lower = (4 * ratings + np.c_[:3]) * count + np.arange(count)

        def probabilities(sigma: float, alpha: float, criteria: np.ndarray) -> np.ndarray:
            row, by_sigma = LOG_SIGMA.around(math.log(sigma / self.cloud_sd))
            firsts, by_level = axis.around(criteria)
            blocks = table[firsts[:, None] + np.arange(4), row : row + 4]
            at_levels = (by_level @ blocks.reshape(len(firsts), 4, -1)).reshape(-1, 2, 4, count)
            # (edge, value or slope in level, value or slope in sigma, response); the top edge is 0.
            edges = np.zeros((len(firsts) + 1, 2, 2, count))
            np.matmul(by_sigma, at_levels, out=edges[:-1])
            below, above = edges.take(lower), edges.take(lower + 4 * count)
            p, per_sigma = below[:2] - above[:2]
            return np.array([p, per_sigma / sigma, 0 * p, below[2], -above[2]])

        return probabilities

    def draw(
        self, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        measured = rng.normal(stimuli[:, 2:4], sigma) / self.cloud_sd
        choices, confidence = np.empty(len(stimuli), dtype=int), np.empty(len(stimuli))
        layouts, layout_of = np.unique(stimuli[:, 4:], axis=0, return_inverse=True)
        for index, layout in enumerate(layouts.reshape(-1, 3, 2) / self.cloud_sd):
            these = layout_of == index
            squared = np.sum((measured[these, None] - layout) ** 2, axis=-1)
            choices[these] = 1 + squared.argmin(axis=-1)
            confidence[these] = self.confidence(squared, layout, 1 + (sigma / self.cloud_sd) ** 2)
        return choices, confidence

    def _bins(self, centres: np.ndarray, targets: np.ndarray, made: np.ndarray) -> np.ndarray:
        """P(choice, confidence between a level and the next): (targets, sigma, level)."""
        extent = np.ceil(np.abs(targets).max())
        if extent > FURTHEST_TARGET:
            raise CannotFit(f"a target is over {FURTHEST_TARGET} SDs from the clouds")
        flat = not (centres[:, 1].any() or self.uses_distance_from_line)
        step, points = LINE_GRID if flat else PLANE_GRID
        xs = np.arange(-extent - REACH, extent + REACH, step)
        ys = np.zeros(1) if flat else xs
        key = (centres.tobytes(), extent)
        if key not in self._regions:
            self._regions[key] = self._draw_regions(centres, xs, ys, points)
        bins = np.zeros((len(targets), len(SIGMAS), len(self.axis.levels)), np.float32)
        along_axes = _weights(xs, targets[:, 0], step), _weights(ys, targets[:, 1], step)
        for these, (columns, rows, shares) in zip(made, self._regions[key], strict=True):
            by_x, by_y = (own.compress(these, axis=2) for own in along_axes)
            own = np.empty((these.sum(), *bins.shape[1:]), np.float32)
            for index, share in enumerate(shares):
                weights = by_x[index].take(columns, axis=0)
                weights *= by_y[index].take(rows, axis=0)
                own[:, index] = (share @ weights).T
            bins[these] += own
        return bins

    def _draw_regions(
        self, centres: np.ndarray, xs: np.ndarray, ys: np.ndarray, points: int
    ) -> list[Region]:
        offsets = ((np.arange(points) + 0.5) / points - 0.5) * (xs[1] - xs[0])
        x = (xs[:, None] + offsets)[:, None, :, None]
        y = (ys[:, None] + (offsets if len(ys) > 1 else 0))[None, :, None, :]
        # Each cloud's distances lie together in memory, which makes sums over clouds quick.
        squared = np.array([((x - cx) ** 2 + (y - cy) ** 2).ravel() for cx, cy in centres]).T
        levels, choices = self.axis.levels, squared.argmin(axis=-1)
        per_cell = len(choices) // (len(xs) * len(ys))
        regions = []
        for choice in range(len(centres)):
            (inside,) = np.nonzero(choices == choice)
            used, cell_of = np.unique(inside // per_cell, return_inverse=True)
            own, share = np.asfortranarray(squared[inside]), np.full(len(inside), 1 / per_cell, "f")
            shares = []
            for variance in 1 + SIGMAS**2 if self.uses_variance else [1]:
                bins = np.searchsorted(levels, self.confidence(own, centres, variance)) - 1
                places = bins.astype(np.int32), cell_of.astype(np.int32)
                shares.append(csr_array((share, places), (len(levels), len(used))))
            regions.append((*np.divmod(used, len(ys)), shares * (len(SIGMAS) // len(shares))))
        return regions


def _weights(nodes: np.ndarray, targets: np.ndarray, step: float) -> np.ndarray:
    """Along one axis, the chance of a measurement in each cell: (sigma, cells, targets)."""
    squared = (nodes[:, None] - targets) ** 2
    # A cell's own width adds step² / 12 to the variance.
    scales = (-1 / (2 * SIGMAS**2 - step**2 / 6)).astype(np.float32)
    exponents = scales[:, None, None] * (squared - squared.min(axis=0)).astype(np.float32)
    # Products of smaller weights would be subnormal, which processors handle slowly.
    weights = np.exp(np.maximum(exponents, -30, out=exponents), out=exponents)
    weights /= weights.sum(axis=1, keepdims=True, dtype=float).astype(np.float32)
    return weights
