"""All that a model must supply: its density over decision time, with derivatives.

A *tail* is the density of making one choice at a time, with confidence above a threshold. A
rating's density is the difference of two tails. Each process has one compiled function,

    tails(own, thresholds, times, counts, nodes, out)

    own          (rows, quantities), where a row is a kind of trial with its choice
    thresholds   (rows, thresholds), in which ±ENDLESS stands for no threshold
    times        (rows, times), or (1, times) if the rows share them
    counts       (rows,): how many of the times each row needs
    nodes        (2, nodes): places from 0 to 1 and their weights, for a quadrature
    out          (rows, thresholds, times, quantities + 2): the tail's slope by each quantity and
                 by the threshold, and then the tail itself
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

# Compiled code assumes finite numbers.
ENDLESS = 1e30


@dataclass(frozen=True)
class Process:
    kernel: Callable[..., None]
    quantities: int
    # The quantity that is the second stage's length, if there is one.
    stage: int | None = None

    def tails(
        self, own: np.ndarray, thresholds: np.ndarray, times: np.ndarray, nodes: int
    ) -> np.ndarray:
        """`out` at all of the times."""
        out = np.empty((*thresholds.shape, times.shape[1], self.quantities + 2))
        arrays = [np.ascontiguousarray(each, float) for each in (own, thresholds, times)]
        self.kernel(*arrays, np.full(len(own), times.shape[1]), quadrature(nodes), out)
        return out


@cache
def quadrature(nodes: int) -> np.ndarray:
    """Gauss and Legendre's places and weights, from 0 to 1."""
    places, weights = np.polynomial.legendre.leggauss(nodes)
    return np.array([(places + 1) / 2, weights / 2])
