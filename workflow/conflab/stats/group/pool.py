"""The means of two parameters in many groups that are drawn from one pool of people.

The posterior is that of `parameters.terms` without groups or covariates. Here it is summed over
one grid of populations, so each person's part is computed once, however many groups they are in.
The grid is fine enough for groups of up to about a hundred.
"""

from collections.abc import Sequence

import numpy as np

from conflab.stats.group.bounded import FLOOR, normal_shares
from conflab.stats.group.parameters import Likelihoods, joined, summary

# The grid's means and SDs for each parameter. The first must be the better known of the two.
MEANS, SDS = (64, 24), (14, 4)
# In plausible ranges: the largest SD, and how far from the pool's peak the means stay close.
LARGEST_SD, FOCUS = (1.4, 0.7), (0.12, 2)


def means_of_groups(pool: Likelihoods, groups: Sequence[np.ndarray]) -> np.ndarray:
    """(groups, parameters, estimate and limits), in the parameters' own units.

    A group is given as its people's places in the pool.
    """
    means, priors, (first, second) = zip(*(_populations(pool, i) for i in (0, 1)), strict=True)
    # Single precision halves the time, and its error is far below the grid's.
    people = first @ (np.exp(pool.logs.clip(np.log(FLOOR))).astype(np.float32) @ second.T)
    np.log(people, out=people)
    found = []
    for group in groups:
        total = sum(people[place] for place in group) + priors[0][:, None] + priors[1]
        inside = _weights(total[:-2, :-2])
        weights = inside.sum(axis=1), inside.sum(axis=0)
        rows = [_summary(pool, i, means[i], weights[i]) for i in (0, 1)]
        for index, edges in enumerate([pool.edges_reached(i, rows[i]) for i in (1, 0)]):
            for edge in edges:
                given = _weights((total.T if index else total)[:-2, -2:][:, edge])
                rows[index] = joined(rows[index], _summary(pool, index, means[index], given))
        found.append([axis.limits_in_units(row) for axis, row in zip(pool.axes, rows, strict=True)])
    return np.array(found)


def _populations(pool: Likelihoods, index: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The means, each population's log prior weight, and its shares of the lattice's points.

    After those of each mean and SD come two more, with everyone at one end of the lattice.
    """
    axis, lattice = pool.axes[index], pool.lattices[index]
    peak, focus = lattice[pool.logs.sum(axis=0).max(axis=1 - index).argmax()], FOCUS[index]
    low, high = np.arcsinh((lattice[[0, -1]] - peak) / axis.width / focus)
    mean_edges = peak + axis.width * focus * np.sinh(np.linspace(low, high, MEANS[index] + 1))
    sd_edges = LARGEST_SD[index] * axis.width * np.linspace(0, 1, SDS[index] + 1) ** 2
    means, sds = ((edges[1:] + edges[:-1]) / 2 for edges in (mean_edges, sd_edges))
    prior = axis.prior
    of_means = np.log(np.diff(mean_edges)) - ((means - prior.centre) / prior.scale) ** 2 / 2
    log_prior = np.add.outer(of_means, np.log(np.diff(sd_edges)) + prior.of_sds(sds))
    shares = normal_shares(lattice, means.repeat(len(sds)), np.tile(sds, len(means)))
    shares = np.vstack([shares, np.eye(len(lattice))[[0, -1]]]).clip(1e-10)
    return means, np.append(log_prior, [0, 0]).astype(np.float32), shares.astype(np.float32)


def _weights(logs: np.ndarray) -> np.ndarray:
    return np.exp(np.maximum(logs - logs.max(), -50))


def _summary(
    pool: Likelihoods, index: int, means: np.ndarray, weights: np.ndarray
) -> dict[str, float]:
    of_means = weights.reshape(len(means), -1).sum(axis=1, dtype=float)
    return summary(means, of_means / of_means.sum(), *pool.axes[index].bounds)
