"""Cubic splines on evenly spaced nodes, as matrices, so that tables of any shape can use them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.sparse import csr_array

# Rows are the powers 1, t, t², t³ of the position in a cell; columns are its four B-splines.
CUBIC = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6


@dataclass(frozen=True)
class Axis:
    """`size` nodes from `low` to `high`. A spline on them has `size + 2` coefficients."""

    low: float
    high: float
    size: int

    @property
    def nodes(self) -> np.ndarray:
        return np.linspace(self.low, self.high, self.size)

    @property
    def step(self) -> float:
        return (self.high - self.low) / (self.size - 1)

    @cached_property
    def coefficients(self) -> np.ndarray:
        """From values at the nodes to the not-a-knot spline's coefficients: (size + 2, size)."""
        spline = CubicSpline(self.nodes, np.eye(self.size))
        # On even knots, a B-spline's coefficient follows from the curve at its centre.
        centres = self.low + self.step * np.arange(-1, self.size + 1)
        matrix = spline(centres) - self.step**2 / 6 * spline(centres, 2)
        # Far entries would become subnormal in single precision, which is very slow.
        return np.where(np.abs(matrix) < 1e-12, 0, matrix)

    def locate(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The indices and weights of the four coefficients at each x, held within the range."""
        position = np.clip((x - self.low) / self.step, 0, self.size - 1)
        cell = np.minimum(position.astype(int), self.size - 2)
        t = position - cell
        powers = np.array([np.ones_like(t), t, t * t, t * t * t])
        return cell[:, None] + np.arange(4), powers.T @ CUBIC

    def around(self, x: float) -> tuple[int, np.ndarray]:
        """The first of the four coefficients at one x, with their weights and slopes: (2, 4)."""
        position = min(max((x - self.low) / self.step, 0), self.size - 1)
        cell = min(int(position), self.size - 2)
        t, per_step = position - cell, 1 / self.step
        powers = (1, t, t * t, t**3), (0, per_step, 2 * t * per_step, 3 * t * t * per_step)
        return cell, np.dot(powers, CUBIC)

    def basis(self, x: np.ndarray) -> csr_array:
        """From coefficients to values at x: (len(x), size + 2)."""
        return sparse_rows(*self.locate(x), self.size + 2)


def log_axis(bounds: tuple[float, float], step: float) -> Axis:
    """An axis for the logarithm of a value within `bounds`, with nodes at most `step` apart."""
    low, high = np.log(bounds)
    return Axis(low, high, max(4, int(np.ceil((high - low) / step)) + 1))


def sparse_rows(indices: np.ndarray, weights: np.ndarray, columns: int) -> csr_array:
    """A matrix with `weights[i]` at the columns `indices[i]` of row i."""
    starts = np.arange(len(indices) + 1) * indices[0].size
    return csr_array((weights.ravel(), indices.ravel(), starts), shape=(len(indices), columns))


def along(matrix: np.ndarray, table: np.ndarray, axis: int) -> np.ndarray:
    """`matrix` applied to one axis of `table`, in the table's precision."""
    before, after = table.shape[:axis], table.shape[axis + 1 :]
    blocks = table.reshape(int(np.prod(before)), table.shape[axis], -1)
    return (matrix.astype(table.dtype) @ blocks).reshape(*before, len(matrix), *after)
