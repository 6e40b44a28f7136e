"""The posterior of a linear model of people's values, given each person's likelihood curves.

A person's value is their row of the design times the coefficients, plus their own deviation. With
two conditions each has its own coefficients and SD, and a person's two deviations are correlated.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from conflab.stats.group.curves import Curves, Populations, blocks
from conflab.stats.group.integration import effective, quantiles, weighted_points

# The posterior probability beyond each end of a 95% interval.
TAIL = 0.025
# The trapezoid rule over what a person's two deviations share, in SDs of a normal approximation to
# its posterior. The error is below 0.001 even if that SD is twice too large.
NODES = np.linspace(-4.5, 4.5, 13)
# People's own posteriors are mixed over this many of the group's points.
MIXED = 256


@dataclass(frozen=True)
class Prior:
    """Each mean is N(centre, scale²), each slope N(0, scale²), and a correlation is uniform."""

    centre: float = 0.0
    scale: float = 1.0
    # The log density of an SD, up to a constant. By default it is half-normal, with `scale`.
    sd: Callable[[np.ndarray], np.ndarray] | None = None
    # People's deviations follow Student's t with these degrees of freedom. One condition only.
    tails: float | None = None

    def of_sds(self, sds: np.ndarray) -> np.ndarray:
        return self.sd(sds) if self.sd else -((sds / self.scale) ** 2) / 2


@dataclass(frozen=True)
class Draws:
    # Shaped (points, conditions, columns of the design), (points, conditions, SDs) and (points,).
    coefficients: np.ndarray
    sds: np.ndarray
    correlation: np.ndarray


class GroupModel:
    """`design` is (people, columns). Its first `cells` columns mark cells, and the rest are slopes.

    `spread` numbers, from 0, the SD that each person's deviation has.
    """

    def __init__(
        self, curves: Curves, design: np.ndarray, cells: int, spread: np.ndarray, prior: Prior
    ) -> None:
        self.curves, self.design, self.spread, self.prior = curves, design, spread, prior
        self.conditions = curves.heights.shape[1]
        self.centres = np.where(np.arange(design.shape[1]) < cells, prior.centre, 0)
        self.own_means, self.own_variances = curves.moments(prior.centre, prior.scale)
        self.width = float(np.sqrt(np.quantile(self.own_variances, 0.25)))
        # Each curve as a normal one, by its precision and its precision times its mean.
        self.precision = np.maximum(1 / self.own_variances - prior.scale**-2, 0)
        self.pull = self.own_means * (self.precision + prior.scale**-2)
        self.pull -= prior.centre * prior.scale**-2

    def unpack(self, points: np.ndarray) -> Draws:
        """A point has the coefficients, the logs of the SDs, and the correlation's Fisher z."""
        slopes, sds = self.conditions * np.array([self.design.shape[1], self.spread.max() + 1])
        shape = len(points), self.conditions, -1
        return Draws(
            points[:, :slopes].reshape(shape),
            self.prior.scale * np.exp(points[:, slopes : slopes + sds].clip(-30, 3)).reshape(shape),
            np.tanh(points[:, -1].clip(-15, 15)) * (self.conditions == 2),
        )

    def guess(self) -> tuple[np.ndarray, np.ndarray]:
        """A rough centre and SDs for the posterior."""
        scale, design = self.prior.scale, self.design
        total = max(self.own_means.var(), self.own_variances.mean())
        covariance = np.linalg.inv(design.T @ design / total + np.eye(design.shape[1]) / scale**2)
        slopes = covariance @ (design.T @ self.own_means / total + self.centres[:, None] / scale**2)
        sd = np.sqrt(max((self.own_means - design @ slopes).var(), self.width**2))
        sizes, paired = np.tile(np.bincount(self.spread), self.conditions), self.conditions - 1
        centre = [*slopes.T.ravel(), *[np.log(sd / scale)] * len(sizes), *[0.3] * paired]
        sds = [*np.sqrt(np.diag(covariance))] * self.conditions + [*(2 + sizes) ** -0.5]
        return np.array(centre), 1.5 * np.array(sds + [(2 + len(design)) ** -0.5] * paired)

    def log_prior(self, points: np.ndarray) -> np.ndarray:
        draws, prior = self.unpack(points), self.prior
        total = -np.sum((draws.coefficients - self.centres) ** 2, axis=(1, 2)) / prior.scale**2 / 2
        of_sds = prior.of_sds(draws.sds)
        total += np.sum(of_sds + np.log(draws.sds), axis=(1, 2)) + np.log1p(-(draws.correlation**2))
        return total

    def log_density(self, points: np.ndarray) -> np.ndarray:
        draws, total = self.unpack(points), self.log_prior(points)
        for populations, heights, means, sds, log_weights in self._integrands(draws):
            terms = populations.log_average(heights, means, sds).sum(axis=1) + log_weights
            if self.conditions == 2:
                top = terms.max(axis=1, keepdims=True)
                terms = top + np.log(np.exp(terms - top).sum(axis=1, keepdims=True))
            total += terms.sum(axis=(0, 1))
        return total

    def own_posteriors(self, draws: Draws) -> Iterator[np.ndarray]:
        """For each block of people, given equally likely draws: (people, conditions, lattice)."""
        for populations, heights, means, sds, log_weights in self._integrands(draws):
            terms = populations.log_average(heights, means, sds).sum(axis=1) + log_weights
            yield populations.posteriors(heights, means, sds, softmax(terms, axis=1)[:, None])

    def _integrands(
        self, draws: Draws
    ) -> Iterator[tuple[Populations, np.ndarray, np.ndarray, np.ndarray, np.ndarray | float]]:
        """For each block of people, the distribution of their values at each node and draw.

        Two correlated deviations are `loading` × z, for one standard normal z, plus independent
        remainders. Given z, the two curves are averaged separately. Means and SDs are shaped
        (people, conditions, nodes, draws).
        """
        coefficients, sds = draws.coefficients.transpose(2, 1, 0), draws.sds.transpose(2, 1, 0)
        shared = np.abs(draws.correlation)
        signs = np.stack([np.ones_like(shared), np.sign(draws.correlation)])[: self.conditions]
        loadings, remainders = sds * np.sqrt(shared) * signs, sds * np.sqrt(1 - shared)
        nodes = len(NODES) if self.conditions == 2 else 1
        parts = list(blocks(len(self.design), self.conditions * nodes * max(len(shared), 512)))
        rows = np.unique(self.design, axis=0)
        ends = [
            extreme(np.tensordot(rows[part], coefficients, 1), axis=0)
            + sign * NODES[-1] * np.abs(loadings).max(axis=0)
            for part in blocks(len(rows), coefficients[0].size)
            for sign, extreme in ((-1, np.min), (1, np.max))
        ]
        span = np.array([np.min(ends), np.max(ends)])
        if self.conditions == 2:  # A person far from the others draws the nodes towards them.
            span = np.append(span, [self.own_means.min(), self.own_means.max()])
        populations = Populations(self.curves, span, remainders, self.width, self.prior.tails)
        for part in parts:
            means, heights = np.tensordot(self.design[part], coefficients, 1), self.curves.heights
            loading, remainder = loadings[self.spread[part]], remainders[self.spread[part]]
            if self.conditions == 1:
                yield populations, heights[part], means[:, :, None], remainder[:, :, None], 0.0
                continue
            precision, pull = self.precision[part, :, None], self.pull[part, :, None]
            gain = loading / (1 + precision * remainder**2)
            variance = 1 / (1 + np.sum(gain * loading * precision, axis=1, keepdims=True))
            z = variance * np.sum(gain * (pull - precision * means), axis=1, keepdims=True)
            z = z + np.sqrt(variance) * NODES[:, None]
            means = means[:, :, None] + loading[:, :, None] * z[:, None]
            log_weights = (np.log(variance) - z * z) / 2
            yield populations, heights[part], means, remainder[:, :, None], log_weights


class Posterior:
    """Any function of `draws` is summarised with `summary`."""

    def __init__(self, model: GroupModel) -> None:
        self.model = model
        self.points, self.weights = weighted_points(model.log_density, *model.guess())
        self.draws = model.unpack(self.points)

    @property
    def effective_points(self) -> float:
        return effective(self.weights)

    def summary(self, values: np.ndarray) -> dict[str, float]:
        """The posterior mean, SD and central 95% interval of a value that each point has."""
        mean = self.weights @ values
        low, high = quantiles(values, self.weights, [TAIL, 1 - TAIL])
        sd = np.sqrt(self.weights @ (values - mean) ** 2)
        return {"estimate": mean, "sd": sd, "ci_low": low, "ci_high": high}

    def people(self, tail: float = TAIL) -> dict[str, np.ndarray]:
        """The same for each person's own value, shaped (people, conditions).

        `at_edge` is the posterior probability that the value lies at or beyond the grid's ends.
        """
        # Sorted by their SDs, evenly spaced points represent those best.
        order = np.argsort(self.draws.sds.sum(axis=(1, 2)))
        chosen = np.searchsorted(self.weights[order].cumsum(), (np.arange(MIXED) + 0.5) / MIXED)
        draws, curves = self.model.unpack(self.points[order[chosen]]), self.model.curves
        found = [_summaries(own, curves, tail) for own in self.model.own_posteriors(draws)]
        return {name: np.concatenate([own[name] for own in found]) for name in found[0]}


def _summaries(shares: np.ndarray, curves: Curves, tail: float) -> dict[str, np.ndarray]:
    lattice, below = curves.lattice, shares.cumsum(axis=-1)
    mean = shares @ lattice
    found = {"estimate": mean, "sd": np.sqrt(np.maximum(shares @ lattice**2 - mean**2, 0))}
    for name, share in zip(("ci_low", "ci_high"), (tail, 1 - tail), strict=True):
        # Each point of the lattice stands for the half step on either side of it.
        passed = np.clip((share - below + shares) / (shares + 1e-300), 0, 1).sum(axis=-1)
        found[name] = np.clip(lattice[0] + curves.step * (passed - 0.5), *lattice[[0, -1]])
    return found | {"at_edge": shares[..., 0] + shares[..., -1]}
