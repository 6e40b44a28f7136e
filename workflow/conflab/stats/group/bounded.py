"""The group's model for one or two parameters that have bounds.

A person whose value would lie beyond a bound is at that bound, so a cell's mean is its median
person's value. That mean stays within the bounds. If it did not, the flat likelihood beyond a bound
would outweigh every small value inside it.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_expit, ndtr

from conflab.stats.group.curves import Curves, blocks
from conflab.stats.group.posterior import Draws, GroupModel, Prior

# Differences of normal integrals are not resolved below this.
FLOOR = 1e-13


class BoundedModel(GroupModel):
    """A mean beyond the `bounds` stands for its mirror image, and the two share one prior weight.

    That is exact, and keeps the density smooth. A logit would bend the ridges between parameters.
    """

    def __init__(
        self,
        curves: Curves,
        design: np.ndarray,
        cells: int,
        spread: np.ndarray,
        prior: Prior,
        bounds: np.ndarray,
    ) -> None:
        super().__init__(curves, design, cells, spread, prior)
        self.cells, (self.lowest, self.highest) = cells, bounds
        self.blur = np.minimum(self.guess()[1][:cells] / 3, (self.highest - self.lowest) / 20)

    def unpack(self, points: np.ndarray) -> Draws:
        means, plain = points[:, : self.cells], points.copy()
        mirrored = 2 * means.clip(self.lowest, self.highest) - means
        plain[:, : self.cells] = mirrored.clip(self.lowest, self.highest)
        return super().unpack(plain)

    def log_prior(self, points: np.ndarray) -> np.ndarray:
        means = points[:, : self.cells]
        inside = np.minimum(means - self.lowest, self.highest - means)
        return super().log_prior(points) + log_expit(inside / self.blur).sum(axis=1)


class SurfaceModel:
    """Two parameters, which vary independently across people but may trade off in the likelihood.

    `parts` give each one's design, prior and lattice. `heights` is (people, lattice, lattice).
    """

    def __init__(self, parts: Sequence[BoundedModel], heights: np.ndarray) -> None:
        self.parts, self.heights = parts, heights
        # People with one design and one SD share their distributions.
        kinds = np.column_stack([parts[0].design, parts[0].spread])
        _, kind = np.unique(kinds, axis=0, return_inverse=True)
        self.alike = np.split(np.argsort(kind, kind="stable"), np.bincount(kind).cumsum()[:-1])

    def guess(self) -> tuple[np.ndarray, np.ndarray]:
        centres, sds = zip(*(part.guess() for part in self.parts), strict=True)
        return np.concatenate(centres), np.concatenate(sds)

    def log_density(self, points: np.ndarray) -> np.ndarray:
        halves = list(zip(self.parts, np.hsplit(points, 2), strict=True))
        total = np.sum([part.log_prior(own) for part, own in halves], axis=0)
        draws = [(part, part.unpack(own)) for part, own in halves]
        for people in self.alike:
            first, second = (_shares(part, own, people[0]) for part, own in draws)
            for block in blocks(len(people), second.size):
                averages = np.einsum("pij,ij->pi", first @ self.heights[people[block]], second)
                total += np.log(np.maximum(averages, 0) + FLOOR).sum(axis=0)
        return total


def _shares(model: BoundedModel, draws: Draws, person: int) -> np.ndarray:
    means = draws.coefficients[:, 0] @ model.design[person]
    return normal_shares(model.curves.lattice, means, draws.sds[:, 0, model.spread[person]])


def normal_shares(lattice: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """Weights, (distributions, lattice), that average a curve over each normal distribution.

    They are exact for a curve that is straight between the lattice's points and flat beyond them.
    """
    z = (lattice - means[:, None]) / sds[:, None]
    # The integral of the distribution function, whose differences are its means over each step.
    integral = z * ndtr(z) + np.exp(-np.minimum(z * z, 1200) / 2) / np.sqrt(2 * np.pi)
    steps = np.diff(integral) * (sds[:, None] / (lattice[1] - lattice[0]))
    return np.diff(steps, prepend=0, append=1)
