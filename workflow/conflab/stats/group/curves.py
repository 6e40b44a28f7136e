"""Likelihood curves on a fine lattice, and their averages over a population's distribution."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.special import ndtr, stdtr

# The lattice has two points for each SD of a narrow curve, within these limits.
FEWEST_POINTS, MOST_POINTS = 200, 800
# Averages are tabulated over the means and SDs that are asked for, and read off linearly.
FEWEST_MEANS, MOST_MEANS, SDS = 32, 256, 16
# Keeps the logarithm finite where a population lies far from a curve.
TINY = 1e-290
# How many numbers an array may hold at once. This bounds memory, whatever the number of people.
BLOCK = 200_000


@dataclass(frozen=True)
class Curves:
    """Beyond the lattice, a curve is taken to stay at the height of its end."""

    lattice: np.ndarray
    # Shaped (people, conditions, lattice), and scaled to a peak of 1.
    heights: np.ndarray

    @classmethod
    def from_grid(cls, grid: np.ndarray, log_likelihoods: np.ndarray) -> Self:
        """A cubic spline carries log-likelihoods, shaped (people, conditions, grid), across."""
        spline = CubicSpline(grid, np.eye(len(grid)))
        logs = log_likelihoods - log_likelihoods.max(axis=-1, keepdims=True)
        bends = -(logs @ spline(grid, 2).T)
        at_peak = np.take_along_axis(bends, logs.argmax(axis=-1)[..., None], axis=-1)
        points = 2 * np.ptp(grid) * np.sqrt(max(np.quantile(at_peak, 0.75), 0))
        lattice = np.linspace(grid[0], grid[-1], int(np.clip(points, FEWEST_POINTS, MOST_POINTS)))
        fine = logs @ spline(lattice).T
        return cls(lattice, np.exp(fine - fine.max(axis=-1, keepdims=True)))

    @property
    def step(self) -> float:
        return float(self.lattice[1] - self.lattice[0])

    def moments(self, centre: float, scale: float) -> tuple[np.ndarray, np.ndarray]:
        """Each curve's mean and variance under a normal prior."""
        prior = np.exp(-(((self.lattice - centre) / scale) ** 2) / 2)
        powers = prior[:, None] * self.lattice[:, None] ** np.arange(3)
        total, first, second = np.moveaxis(self.heights @ powers, -1, 0)
        mean = first / (total + TINY)
        return mean, np.maximum(second / (total + TINY) - mean**2, self.step**2 / 4)


class Populations:
    """A grid of populations, by mean and SD, each as its shares of the lattice's points.

    They are normal, or Student's t with `tails` degrees of freedom, when `sds` are scales.
    `width` is the SD of a narrow curve: an SD well below it changes nothing.
    """

    def __init__(
        self, curves: Curves, means: np.ndarray, sds: np.ndarray, width: float, tails: float | None
    ) -> None:
        self.width, lattice, step = width, curves.lattice, curves.step
        reach = 4 * sds.max()
        low, high = np.clip([means.min(), means.max()], lattice[0] - reach, lattice[-1] + reach)
        count = np.clip(4 * (high - low) / np.hypot(width, sds.min()), FEWEST_MEANS, MOST_MEANS)
        self.means = np.linspace(low, high + 1e-9, int(count))
        self.spreads = np.linspace(self._spread(sds.min()), self._spread(sds.max()) + 1e-9, SDS)
        # A distribution narrower than this would fall between the lattice's points.
        scales = np.maximum(width * np.sinh(self.spreads), 0.6 * step)[:, None, None]
        z = (lattice - self.means[:, None]) / scales
        ends = z[..., [0, -1]] * [1, -1] + step / scales / 2
        if tails is None:
            shares, beyond = np.exp(-np.minimum(z * z, 1200) / 2), ndtr(ends)
        else:
            shares, beyond = (1 + z * z / tails) ** (-(tails + 1) / 2), stdtr(tails, ends)
        shares[..., [0, -1]] = 0
        inside = np.maximum(1 - beyond.sum(axis=-1, keepdims=True), 0)
        shares *= inside / (shares.sum(axis=-1, keepdims=True) + TINY)
        shares[..., [0, -1]] = beyond
        self.shares = shares.reshape(-1, len(lattice))

    def averages(self, heights: np.ndarray) -> np.ndarray:
        """Each curve's average over each population: (curves, populations)."""
        return heights.reshape(-1, heights.shape[-1]) @ self.shares.T + TINY

    def log_average(self, heights: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
        """The log of each curve's average at `means` and `sds`, whose first axes are `heights`'."""
        table = np.log(self.averages(heights)).ravel()
        place, across, up = self._cells(heights, means, sds)
        lower, upper = table.take(place), table[len(self.means) :].take(place)
        lower += across * (table[1:].take(place) - lower)
        upper += across * (table[len(self.means) + 1 :].take(place) - upper)
        return lower + up * (upper - lower)

    def posteriors(
        self, heights: np.ndarray, means: np.ndarray, sds: np.ndarray, weights: np.ndarray
    ) -> np.ndarray:
        """Each curve's posterior on the lattice, mixed over populations with these weights."""
        averages, (place, across, up) = self.averages(heights), self._cells(heights, means, sds)
        mixture = sum(
            np.bincount((place + right + above).ravel(), (weights * a * b).ravel(), averages.size)
            for right, a in ((0, 1 - across), (1, across))
            for above, b in ((0, 1 - up), (len(self.means), up))
        )
        priors = (np.reshape(mixture, averages.shape) / averages) @ self.shares
        found = heights * priors.reshape(heights.shape)
        return found / found.sum(axis=-1, keepdims=True)

    def _spread(self, sds: np.ndarray) -> np.ndarray:
        return np.arcsinh(sds / self.width)

    def _cells(
        self, heights: np.ndarray, means: np.ndarray, sds: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each point's cell in the flattened table, and how far into it the point lies."""
        column, across = _locate(means, self.means)
        row, up = _locate(self._spread(sds), self.spreads)
        curve = np.arange(heights[..., 0].size).reshape(*heights.shape[:2], 1, 1)
        return column + (curve * SDS + row) * len(self.means), across, up


def _locate(values: np.ndarray, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    position = np.clip((values - nodes[0]) / (nodes[1] - nodes[0]), 0, len(nodes) - 1 - 1e-9)
    cell = position.astype(np.intp)
    return cell, position - cell


def blocks(count: int, numbers_each: int) -> Iterator[slice]:
    size = max(BLOCK // numbers_each, 1)
    return (slice(first, first + size) for first in range(0, count, size))
