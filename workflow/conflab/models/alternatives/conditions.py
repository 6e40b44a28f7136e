"""The joint distribution of choice and a statistic in each condition, as a spline in both noises.

This is the task's posteriors, averaged over sensory noise, passed through the readout. It serves
designs with a modest number of distinct stimuli, and is shared by all participants.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from conflab.errors import InputError
from conflab.models.alternatives.choices import CHOICES
from conflab.models.alternatives.many_duds import pooling_correction
from conflab.models.alternatives.readout import Lattice, View, tabulate_readout
from conflab.models.alternatives.rules import Statistic, at_tie
from conflab.models.alternatives.task import Task
from conflab.models.base import CannotFit, Parameter
from conflab.models.splines import Axis, along, log_axis

# The statistic's distribution is kept as masses on this many evenly spaced values.
NODES = 65
LEVELS_PER_CELL = 16
LATTICE = Lattice.of_size(161, 25)
# In the logarithms of the two noises. At these steps the splines are good to about 1e-4.
SIGMA_STEP, ALPHA_STEP = 0.27, 0.7
# About 0.25 MB for each condition and statistic.
MAX_CONDITIONS = 250


@dataclass(frozen=True)
class ConditionTable:
    stimuli: np.ndarray  # (conditions, features)
    log_sigma: Axis
    log_alpha: Axis
    nodes: np.ndarray  # values of the statistic
    masses: np.ndarray  # (conditions, choices, sigma coefficients, alpha coefficients, nodes)

    @classmethod
    def of(cls, lookups: Mapping[str, np.ndarray], statistic: Statistic) -> "ConditionTable":
        sigma, alpha = (Axis(low, high, int(size)) for low, high, size in lookups["axes"])
        nodes = _nodes(statistic, int(lookups["stimuli"][:, 0].max()))
        return cls(lookups["stimuli"], sigma, alpha, nodes, lookups[statistic.__name__])

    def conditions(self, stimuli: np.ndarray) -> np.ndarray:
        """The index of each stimulus."""
        rows = np.ascontiguousarray(stimuli, dtype=float).view(f"V{8 * stimuli.shape[1]}")
        try:
            return np.array([self._index[row] for row in rows.ravel().tolist()])
        except KeyError:
            raise CannotFit("a stimulus is missing or was not tabulated") from None

    @cached_property
    def _index(self) -> dict[bytes, int]:
        return {row.tobytes(): index for index, row in enumerate(self.stimuli)}

    @cached_property
    def moment_splines(self) -> np.ndarray:
        """The coefficients behind `moments`: (sigma, alpha, 3, conditions)."""
        powers = self.nodes[:, None] ** np.arange(3)
        sums = np.array([masses @ powers for masses in self.masses])
        moments = np.concatenate([sums[:, 0, ..., :1], sums[..., 1:].sum(axis=1)], axis=-1)
        return np.ascontiguousarray(np.moveaxis(moments, 0, -1))

    def moments(self, sigma: float, alpha: float) -> np.ndarray:
        """P(first choice), and the statistic's mean and mean square: (3, conditions)."""
        rows, columns, weights = self._weights(sigma, alpha)
        return np.einsum("samc,sa->mc", self.moment_splines[rows, columns], weights)

    def at(self, sigma: float, alpha: float) -> np.ndarray:
        """P(choice, node) in each condition: (conditions, choices, nodes)."""
        rows, columns, weights = self._weights(sigma, alpha)
        return np.einsum("cksan,sa->ckn", self.masses[:, :, rows, columns], weights)

    def _weights(self, sigma: float, alpha: float) -> tuple[slice, slice, np.ndarray]:
        """The block of coefficients around these noises, and their weights (4, 4)."""
        row, (by_row, _) = self.log_sigma.around(math.log(sigma))
        column, (by_column, _) = self.log_alpha.around(math.log(alpha))
        return slice(row, row + 4), slice(column, column + 4), np.outer(by_row, by_column)


def tabulate_conditions(
    task: Task,
    stimuli: np.ndarray,
    statistics: Sequence[Statistic],
    precision: Parameter,
    shared: Mapping[str, np.ndarray] | None = None,
) -> dict[str, np.ndarray]:
    """Arrays for `ConditionTable.of`, covering the bounds of both noises.

    `shared` holds lookups from `tabulate_readouts`. Any that it lacks are computed here.
    """
    stimuli = np.unique(stimuli[np.isfinite(stimuli).all(axis=1)].astype(float), axis=0)
    if len(stimuli) > MAX_CONDITIONS:
        raise InputError(
            f"The trials have {len(stimuli)} distinct stimuli, and the limit for these models is "
            f"{MAX_CONDITIONS}. Round the stimulus values to fewer levels."
        )
    sigma = log_axis(task.sensory_noise.bounds, SIGMA_STEP)
    alpha = log_axis(precision.bounds, ALPHA_STEP)
    most = int(stimuli[:, 0].max())
    nodes = {statistic: _nodes(statistic, most) for statistic in statistics}
    names = {statistic: _readout_name(statistic, most, precision) for statistic in nodes}
    known = dict(shared or {})
    known |= tabulate_readouts([s for s in nodes if names[s] not in known], [most], precision)
    readouts = [known[name] for name in names.values()]
    shape = (len(stimuli), CHOICES, sigma.size + 2, alpha.size + 2, NODES)
    lookups = {statistic: np.empty(shape, dtype=np.float32) for statistic in nodes}
    done = 0
    for weights in _lattice_weights(task, stimuli, sigma):
        rows = weights.reshape(-1, weights.shape[-1])
        # Without a third alternative, the posteriors lie on the lattice's edges.
        used = rows.any(axis=0)
        nonzero = used if used.mean() < 0.5 else slice(None)
        for table, readout in zip(lookups.values(), readouts, strict=True):
            at_nodes = (rows[:, nonzero] @ readout[nonzero]).reshape(
                -1, sigma.size, readout.shape[1]
            )
            block = table[done : done + len(weights)].reshape(len(at_nodes), -1, readout.shape[1])
            np.matmul(sigma.coefficients.astype(np.float32), at_nodes, out=block)
        done += len(weights)
    for index in np.flatnonzero(stimuli[:, 0] > CHOICES).tolist():
        for statistic, change in pooling_correction(task, stimuli[index], sigma, alpha, nodes):
            lookups[statistic][index] += change
    axes = np.array([(axis.low, axis.high, axis.size) for axis in (sigma, alpha)])
    return {"stimuli": stimuli, "axes": axes} | {s.__name__: table for s, table in lookups.items()}


def tabulate_readouts(
    statistics: Sequence[Statistic], alternatives: Sequence[int], precision: Parameter
) -> dict[str, np.ndarray]:
    """For each largest number of `alternatives`: (lattice, alpha coefficients x nodes)."""
    if not statistics:
        return {}
    alpha = log_axis(precision.bounds, ALPHA_STEP)
    named = {_readout_name(s, k, precision): (s, k) for s in statistics for k in alternatives}
    views = [_masses(s, _nodes(s, k)) for s, k in named.values()]
    lookups = dict(zip(named, tabulate_readout(LATTICE, np.exp(alpha.nodes), views), strict=True))
    for name, table in lookups.items():
        by_lattice = along(alpha.coefficients, table, axis=0).transpose(1, 2, 0, 3)
        lookups[name] = _flushed(by_lattice.reshape(-1, (alpha.size + 2) * NODES))
    return lookups


def _readout_name(statistic: Statistic, alternatives: int, precision: Parameter) -> str:
    """All that the table depends on. The alternatives matter only if they move its least value."""
    return f"{statistic.__name__} from {at_tie(statistic, alternatives)} at {precision.bounds}"


def _nodes(statistic: Statistic, alternatives: int) -> np.ndarray:
    return np.linspace(at_tie(statistic, alternatives), at_tie(statistic, 1), NODES)


def _masses(statistic: Statistic, nodes: np.ndarray) -> View:
    """Shares each value linearly between its two nodes, which keeps the mean exact.

    A node's mass is then the fall in P(statistic > level) from the cell below it to the one above.
    """
    edges = np.linspace(nodes[0], nodes[-1], (NODES - 1) * LEVELS_PER_CELL + 1)
    levels = np.append(-np.inf, (edges[:-1] + edges[1:]) / 2)
    cell_of_level = np.append(0, np.repeat(np.arange(1, NODES), LEVELS_PER_CELL))
    shares = 1 / np.bincount(cell_of_level)[cell_of_level]
    cell_means = csr_array((shares, (cell_of_level, np.arange(len(levels)))))
    falls = eye_array(NODES) - eye_array(NODES, k=1)
    return View(statistic, levels, csr_array(falls @ cell_means))


def _lattice_weights(task: Task, stimuli: np.ndarray, sigma: Axis) -> Iterator[np.ndarray]:
    """Blocks that average a readout over sensory noise: (stimuli, choices, sigma, lattice).

    Duds are pooled into one alternative, whose share of a Dirichlet variable is exactly their sum.
    """
    for count in np.unique(stimuli[:, 0]):
        group = stimuli[stimuli[:, 0] == count]
        for posteriors, weights in task.quadrature(group, np.exp(sigma.nodes)):
            pooled = np.column_stack([posteriors[:, :2], posteriors[:, 2:].sum(axis=1)])
            by_choice = []
            for choice in range(CHOICES):
                part = weights @ LATTICE.basis(pooled, choice)
                part = (part if isinstance(part, np.ndarray) else part.toarray()).astype(np.float32)
                by_choice.append(_flushed(part).reshape(-1, sigma.size, part.shape[1]))
            yield np.stack(by_choice, axis=1)


def _flushed(values: np.ndarray) -> np.ndarray:
    """Zeroes the tiny values whose products are subnormal, which processors handle slowly."""
    values *= np.abs(values) > 1e-12
    return values
