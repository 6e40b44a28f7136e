"""Each person's log-likelihood as a function of their M-ratio.

`counts` are (strata, stimulus, response, rating), and `owner` numbers the person, or the person's
condition, that each stratum belongs to. Choices depend on d′ alone, and ratings on meta-d′ alone.
So each is evaluated once, at `NODES`, and splines give both wherever an M-ratio needs them.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline
from scipy.special import log_ndtr, softmax

from conflab.stats.group import criteria
from conflab.stats.group.curves import blocks
from conflab.stats.meta_d import type_1

# Values of d′ and of meta-d′ in an owner's easiest stratum. Beyond them a likelihood is held level.
NODES = np.array([-4, -2.5, -1.5, -0.7, 0, 0.5, 1, 1.5, 2.1, 2.8, 3.6, 4.6, 6, 8])
# A stratum near ceiling would leave no room on the nodes, so they stand for a d′ of at most this.
EASIEST = 3.0
BASIS = CubicSpline(NODES, np.eye(len(NODES)))
# The values of d′ among which the likeliest is sought, before a parabola refines it.
D_PRIMES = np.linspace(-3, 7, 126)
# Where the criterion scales with the M-ratio, a smaller d′ than this would only magnify noise.
SMALLEST_DIVISOR, FARTHEST_CRITERION = 0.5, 2.5
# HMeta-d's distribution of criteria is fitted by EM from this mean and SD.
CRITERIA_START, EM_ROUNDS = (0.8, 0.7), 2


@dataclass(frozen=True)
class Evidence:
    """Each owner's log-likelihoods at `NODES`."""

    ratings: np.ndarray
    d_prime: np.ndarray
    # None if d′ is taken as known.
    choices: np.ndarray | None = None
    # The standard error of a typical owner's d′, as a share of it. `tempered` fills it in.
    relative_error: float = 0.0

    def curves(self, m_ratios: np.ndarray) -> np.ndarray:
        """(owners, M-ratios). An unknown d′ takes its likeliest value at each, as in Fieller's
        interval for a ratio. Averaging over a flat prior instead would bias the ratio downwards.
        """
        parts = blocks(len(self.ratings), len(m_ratios) * len(D_PRIMES))
        if self.choices is None:
            each = (
                _basis(np.outer(self.d_prime[p], m_ratios)) @ self.ratings[p, :, None]
                for p in parts
            )
            return np.concatenate(list(each))[..., 0]
        rated, chosen = _basis(np.outer(m_ratios, D_PRIMES)), self.choices @ BASIS(D_PRIMES).T
        each = (np.tensordot(self.ratings[p], rated, (1, 2)) + chosen[p, None] for p in parts)
        return np.concatenate(list(map(_highest, each)))

    def tempered(self, trials: np.ndarray, condition: np.ndarray) -> Self:
        """Flatter curves, whose curvature says truly how much they scatter (Godambe, 1960).

        With d′ estimated, the slope of a ratio's curve varies more than its curvature implies, by
        the share var(d′) / d′². The group's model would take that for differences between people.
        Both numbers are medians over a `condition`, since an owner's own err with their ratio.
        """
        if self.choices is None:
            return self
        variance = _d_prime_shares(self.choices) @ D_PRIMES**2 - self.d_prime**2
        both = pd.DataFrame({"square": self.d_prime**2, "per_trial": variance * trials})
        square, per_trial = both.groupby(condition, dropna=False).transform("median").to_numpy().T
        power = (square / (square + per_trial / trials))[:, None]
        error = float(
            np.median(np.sqrt(per_trial / trials / np.maximum(square, SMALLEST_DIVISOR**2)))
        )
        return type(self)(power * self.ratings, self.d_prime, power * self.choices, error)


def estimated_d_prime(
    counts: np.ndarray, owner: np.ndarray, ease: np.ndarray, scaled_criterion: bool = False
) -> Evidence:
    """An owner's d′ and meta-d′ are both proportional, over their strata, to `ease`.

    That leaves one ratio of two well measured numbers, however small the strata are.
    """
    half = np.outer(_relative(ease, owner), NODES) / 2
    no_floor = np.full(half.shape, criteria.NO_FLOOR)
    choices = _summed(criteria.conditional(counts.sum(axis=-1), half, no_floor), owner)
    d_prime = _d_prime_shares(choices) @ D_PRIMES
    scale = NODES / np.maximum(d_prime, SMALLEST_DIVISOR)[owner, None] if scaled_criterion else 1
    tables = _by_response(counts, half, _type_1(counts)[1][:, None] * scale)
    return Evidence(_summed(criteria.conditional(*tables), np.tile(owner, 2)), d_prime, choices)


def fixed_d_prime(counts: np.ndarray, owner: np.ndarray) -> Evidence:
    """HMeta-d's likelihood (Fleming, 2017), in which each stratum's d′ and criterion are known."""
    own, criterion = _type_1(counts)
    d_prime, owners = _unit(own, owner), np.tile(owner, 2)
    tables, half, floor = _by_response(
        counts, np.outer(_relative(own, owner), NODES) / 2, criterion[:, None]
    )
    prior, usual = CRITERIA_START, (NODES >= 0) & (NODES < 4)
    for _ in range(EM_ROUNDS):
        found = criteria.integrated(tables, half[:, usual], floor[:, usual], *prior)
        weights = _node_weights(_summed(found[0], owners), NODES[usual], d_prime)
        first, second = np.sum(found[1:] * weights[owners], axis=-1).mean(axis=-1)
        prior = _truncated_normal(first, second, floor[:, 0], *prior)
    return Evidence(_summed(criteria.integrated(tables, half, floor, *prior)[0], owners), d_prime)


def _d_prime_shares(choices: np.ndarray) -> np.ndarray:
    return softmax(choices @ BASIS(D_PRIMES).T, axis=1)


def _node_weights(logs: np.ndarray, nodes: np.ndarray, d_prime: np.ndarray) -> np.ndarray:
    """A rough posterior of each owner's meta-d′, drawn towards the group's ratio."""
    logs = logs + np.log(np.gradient(nodes))
    ratio = (softmax(logs, axis=1) @ nodes).sum() / (d_prime.sum() + 1e-9)
    return softmax(logs - ((nodes - ratio * d_prime[:, None]) / 0.4) ** 2 / 2, axis=1)


def _truncated_normal(
    first: float, second: float, floors: np.ndarray, mean: float, sd: float
) -> tuple[float, float]:
    """The normal that has these two moments when it is cut off at each of the floors."""
    for _ in range(25):
        z = (floors - mean) / sd
        lift = sd * np.exp(-z * z / 2 - log_ndtr(-z)) / criteria.ROOT_2PI
        own = mean + lift.mean()
        variance = mean**2 + sd**2 + np.mean(lift * (floors + mean)) - own**2
        mean, sd = mean + first - own, sd * np.sqrt((second - first**2) / variance)
        sd = max(sd, 0.05)
    return mean, sd


def _type_1(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Padded as in HMeta-d, by half a trial for each stimulus and response."""
    return type_1(counts.sum(axis=-1) + 0.5)


def _by_response(
    counts: np.ndarray, half: np.ndarray, criterion: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tables of the first response and then of the second, as `criteria` takes them."""
    floor = np.broadcast_to(criterion.clip(-FARTHEST_CRITERION, FARTHEST_CRITERION), half.shape)
    tables = np.concatenate([counts[:, ::-1, 0], counts[:, :, 1]])
    return tables, np.vstack([half, half]), np.vstack([-floor, floor])


def _unit(values: np.ndarray, owner: np.ndarray) -> np.ndarray:
    largest = np.zeros(owner.max() + 1)
    np.maximum.at(largest, owner, np.abs(values))
    return np.minimum(largest, EASIEST)


def _relative(values: np.ndarray, owner: np.ndarray) -> np.ndarray:
    return values / np.maximum(_unit(values, owner), 1e-9)[owner]


def _summed(values: np.ndarray, owner: np.ndarray) -> np.ndarray:
    total = np.zeros((owner.max() + 1, values.shape[1]))
    np.add.at(total, owner, values)
    return total


def _basis(values: np.ndarray) -> np.ndarray:
    return BASIS(values.clip(NODES[0], NODES[-1]))


def _highest(values: np.ndarray) -> np.ndarray:
    """The peak along the last axis, from the parabola through the three highest neighbours."""
    best = values.argmax(axis=-1)[..., None].clip(1, values.shape[-1] - 2)
    three = np.take_along_axis(values, best + np.arange(-1, 2), axis=-1)
    left, middle, right = np.moveaxis(three, -1, 0)
    slope, bend = (right - left) / 2, np.maximum(2 * middle - left - right, 1e-12)
    shift = np.clip(slope / bend, -1, 1)
    return middle + slope * shift - bend * shift**2 / 2
