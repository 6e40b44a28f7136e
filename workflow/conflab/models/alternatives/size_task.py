"""Which of several shapes is the largest? Its area is 1; then come a rival and equal duds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtr

from conflab.models.alternatives.task import Quadrature
from conflab.models.base import Parameter, Trials
from conflab.models.splines import Axis

COLUMNS = ("alternatives", "rival_area", "dud_area")
# The largest true area, about the largest measurement, in observer SDs. The trapezoid rule at this
# step is good to 1e-5 for five alternatives.
LARGEST_AREA = np.arange(-4.2, 5.0, 0.6)
# How far a measurement lies below the largest. Beyond the end it has no posterior to speak of.
BEHIND_AXIS = Axis(0, 26, 26 * 256 + 1)
# u = sinh(node): the lead over the rival, finest where the posterior changes fastest.
LEAD_AXIS = Axis(-2.65, 2.65, 133)
# v: the duds' mean against the two main shapes. Below the range, duds have no posterior.
DUD_AXIS = Axis(-9, 5, 43)
NORMAL_NODES = np.linspace(-6.5, 6.5, 651)
STIMULI_PER_BLOCK = 10  # keeps a block's weights near 10 MB
SENSORY_NOISE = Parameter("sensory_noise", (0.005, 0.6), (0.02, 0.2), log_scale=True)


@dataclass(frozen=True)
class SizeTask:
    # The observer takes its noise to be sigma plus this.
    assumed_extra_noise: float = 0
    # If set, every dud has this area, whatever was shown.
    fixed_dud_area: float | None = None
    sensory_noise: Parameter = SENSORY_NOISE

    def stimuli(self, trials: Trials) -> np.ndarray:
        dud = trials["dud_area"] if self.fixed_dud_area is None else self.fixed_dud_area
        alternatives = trials["alternatives"]
        return np.column_stack([alternatives, trials["rival_area"], (alternatives > 2) * dud])

    def merits(self, stimuli: np.ndarray) -> np.ndarray:
        return np.column_stack([np.ones(len(stimuli)), stimuli[:, 1]])

    def noise_dimensions(self, alternatives: int) -> int:
        return alternatives

    def posteriors(self, stimuli: np.ndarray, sigma: float, noise: np.ndarray) -> np.ndarray:
        duds = [stimuli[:, 2]] * (noise.shape[-1] - 2)
        areas = np.column_stack([np.ones(len(stimuli)), stimuli[:, 1], *duds])
        measurements = (areas + sigma * noise) / (sigma + self.assumed_extra_noise)
        return posterior_of_largest(measurements.astype(noise.dtype, copy=False))

    def quadrature(self, stimuli: np.ndarray, sigmas: np.ndarray) -> Iterator[Quadrature]:
        """A lattice in u and v, which are independent normal variables."""
        duds = int(stimuli[0, 0]) - 2
        rival, dud = stimuli[:, 1, None], stimuli[:, 2, None]
        assumed = sigmas + self.assumed_extra_noise
        spread = np.tile(sigmas / assumed, len(stimuli))
        lead = np.sinh(LEAD_AXIS.nodes) / np.sqrt(2)
        weights = _normal_weights(LEAD_AXIS, (1 - rival) / np.sqrt(2) / assumed, spread, np.arcsinh)
        if not duds:
            yield posterior_of_largest(np.column_stack([lead, -lead])), weights
            return
        unit = np.sqrt(0.5 + 1 / duds)
        across = _normal_weights(
            DUD_AXIS, (dud - (1 + rival) / 2) / unit / assumed, spread, np.asarray
        )
        lead, level = (
            grid.ravel() for grid in np.meshgrid(lead, unit * DUD_AXIS.nodes, indexing="ij")
        )
        posteriors = posterior_of_largest(np.column_stack([lead, -lead, *[level] * duds]))
        for start in range(0, len(weights), STIMULI_PER_BLOCK * len(sigmas)):
            rows = slice(start, start + STIMULI_PER_BLOCK * len(sigmas))
            block = weights[rows, :, None] * across[rows, None, :]
            yield posteriors, block.reshape(len(block), -1)


def posterior_of_largest(measurements: np.ndarray) -> np.ndarray:
    """P(each is truly the largest) under a flat prior, for measurements in observer SDs.

    p_i = integral of phi(y - x_i) * product over j != i of Phi(y - x_j) dy. It is computed in the
    measurements' precision.
    """
    by_shape = np.ascontiguousarray(measurements.T)
    behind = np.minimum(by_shape.max(axis=0) - by_shape, BEHIND_AXIS.high)
    steps = np.rint(behind / BEHIND_AXIS.step)
    nearest, beyond = steps.astype(int), behind - steps * BEHIND_AXIS.step
    total = np.zeros_like(behind)
    for area, cumulative in zip(
        LARGEST_AREA.tolist(), _cumulative_behind(behind.dtype), strict=True
    ):
        distance = area + behind
        density = np.exp(-0.5 * distance * distance)
        # Two terms of Taylor's series from the nearest node, good to 1e-8 and quicker than ndtr.
        below = cumulative.take(nearest) + density * beyond * (1 + 0.5 * beyond * distance)
        total += density / below * below.prod(axis=0)
    return (total / total.sum(axis=0)).T


@cache
def _cumulative_behind(dtype: np.dtype) -> np.ndarray:
    """Phi times the root of 2 pi: (areas, nodes)."""
    return (np.sqrt(2 * np.pi) * ndtr(LARGEST_AREA[:, None] + BEHIND_AXIS.nodes)).astype(dtype)


def _normal_weights(
    axis: Axis, means: np.ndarray, sds: np.ndarray, to_axis: Callable
) -> np.ndarray:
    """Weights on the nodes that give the mean of their spline under each normal distribution."""
    density = np.exp(-(NORMAL_NODES**2) / 2)
    density /= density.sum()
    pairs, inverse = np.unique(np.column_stack([means.ravel(), sds]), axis=0, return_inverse=True)
    means_of_basis = [density @ axis.basis(to_axis(mean + sd * NORMAL_NODES)) for mean, sd in pairs]
    return (np.array(means_of_basis) @ axis.coefficients)[inverse]
