"""The readout's distribution: P(an alternative is chosen, statistic > level | alpha p).

With q ~ Dirichlet(alpha p) over three alternatives, the chosen one's share q1 is a beta variable,
and is independent of u, the smaller part of the remainder, which is another. Given u, "chosen, and
above the level" means that q1 exceeds a threshold. So the probability is one integral over u of a
beta tail. It depends on no task, stimulus or participant, and is tabulated as a spline in p.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.legendre import legvander
from scipy.linalg import block_diag
from scipy.sparse import csr_array, eye_array, kron
from scipy.special import betainc, betaln, expit, roots_legendre

from conflab.models.alternatives.observer import SMALLEST_SHAPE
from conflab.models.alternatives.rules import Statistic
from conflab.models.splines import Axis, along, sparse_rows

# Gauss-Legendre nodes for u = sin²(angle), enough for its density up to alpha = 2000. One more
# node, u = 0, takes the remaining weight, which absorbs the density's pole there.
ANGLES = 128
# Thresholds for q1 are written as asinh(logit q1), from q1 = 1/3 to 1 - 1e-11.
THRESHOLD_AXIS = Axis(-0.65, 3.92, 230)


@dataclass(frozen=True)
class Lattice:
    """Coordinates for p: the chosen alternative's odds, and those of the weaker of the other two.

    Each is r / (1 + r) with r the root of the odds. Dirichlet noise is about equally wide all along
    such an axis, and a lookup needs no trigonometry.
    """

    own: Axis
    minor: Axis

    @classmethod
    def of_size(cls, own: int, minor: int) -> "Lattice":
        return cls(Axis(0, 1, own), Axis(0, 0.5, minor))

    def basis(self, posteriors: np.ndarray, choice: int) -> csr_array:
        """From a table's flattened lattice to its values at `posteriors` (n, 3)."""
        roots = np.sqrt(posteriors) + 1e-100
        own, rest = roots[:, choice], np.delete(roots, choice, axis=1)
        rows, by_row = self.own.locate(own / (own + np.hypot(*rest.T)))
        columns, by_column = self.minor.locate(np.minimum(*rest.T) / np.add(*rest.T))
        width = self.minor.size + 2
        indices = width * rows[:, :, None] + columns[:, None]
        weights = by_row[:, :, None] * by_column[:, None]
        return sparse_rows(indices, weights, (self.own.size + 2) * width)


@dataclass(frozen=True)
class View:
    """What to tabulate: `mix` (outputs, levels) times the probabilities of exceeding `levels`.

    A level of minus infinity gives the probability of the choice itself.
    """

    statistic: Statistic
    levels: np.ndarray
    mix: csr_array
    # A level's contour has a kink where it meets the tie between the best two. Outputs that average
    # many levels hide it; single levels need the thresholds on more angles than the density does.
    angles: int = ANGLES


def tabulate_readout(
    lattice: Lattice, alphas: np.ndarray, views: Sequence[View]
) -> list[np.ndarray]:
    """For each view, spline coefficients over the lattice: (alphas, own, minor, outputs)."""
    operators = [_threshold_operator(view) for view in views]
    shape = (len(alphas), lattice.own.size + 2, lattice.minor.size + 2)
    lookups = [np.empty((*shape, view.mix.shape[0]), dtype=np.float32) for view in views]
    for index, alpha in enumerate(alphas):
        # A noisier readout is smoother, so fewer nodes give the same accuracy.
        own, minor = (_coarser(a, 24 + 7 * np.sqrt(alpha)) for a in (lattice.own, lattice.minor))
        thresholds = _coarser(THRESHOLD_AXIS, 10 + 1.5 * np.sqrt(alpha))
        chosen = np.maximum(alpha * _share(own.nodes), SMALLEST_SHAPE)[:, None]
        rest = np.maximum(alpha * _share(1 - own.nodes), SMALLEST_SHAPE)[:, None]
        tails = betainc(rest, chosen, expit(-np.sinh(thresholds.nodes)))
        tails = tails @ _refinement(thresholds, THRESHOLD_AXIS).T
        weights = _minor_share_weights(rest * _share(minor.nodes), rest * _share(1 - minor.nodes))
        weights = along(_refinement(minor, lattice.minor), weights, axis=1)
        for table, operator in zip(lookups, operators, strict=True):
            given_minor_share = (tails @ operator).reshape(own.size, ANGLES + 1, -1)
            table[index] = along(_refinement(own, lattice.own), weights @ given_minor_share, axis=0)
    return lookups


def _share(coordinate: np.ndarray) -> np.ndarray:
    return coordinate**2 / (coordinate**2 + (1 - coordinate) ** 2)


def _coarser(axis: Axis, nodes_per_unit: float) -> Axis:
    size = round(nodes_per_unit * (axis.high - axis.low))
    return Axis(axis.low, axis.high, min(axis.size, size))


def _refinement(coarse: Axis, fine: Axis) -> np.ndarray:
    """From values at the coarse nodes to the coefficients of their spline on the fine ones."""
    return fine.coefficients @ (coarse.basis(fine.nodes) @ coarse.coefficients)


def _minor_share_weights(weaker: np.ndarray, stronger: np.ndarray) -> np.ndarray:
    """Quadrature weights for u, the smaller part of a beta variable: (..., nodes)."""
    a, b = (np.maximum(shape, SMALLEST_SHAPE)[..., None] for shape in (weaker, stronger))
    angles, widths = _angles(ANGLES)
    log_sin, log_cos = np.log(np.sin(angles)), np.log(np.cos(angles))
    common = np.log(2 * widths) - log_sin - log_cos - betaln(a, b)
    weights = np.exp(np.maximum(common + 2 * (a * log_sin + b * log_cos), -200))
    weights += np.exp(np.maximum(common + 2 * (b * log_sin + a * log_cos), -200))
    return np.concatenate([1 - weights.sum(axis=-1, keepdims=True), weights], axis=-1)


@cache
def _angles(count: int) -> tuple[np.ndarray, np.ndarray]:
    nodes, weights = roots_legendre(count)
    return (nodes + 1) * np.pi / 8, weights * np.pi / 8


def _threshold_operator(view: View) -> np.ndarray:
    """From the beta tail's coefficients to the view's outputs at each u: (tail, u x outputs)."""
    angles = np.append(0, _angles(view.angles)[0])
    beyond_tie = np.linspace(0, 5.1, 2001) ** 2

    def thresholds_at(angle: float) -> np.ndarray:
        logits = 2 * np.log(np.cos(angle)) + beyond_tie
        remainder = expit(-logits)
        q = np.array(
            [1 - remainder, remainder * np.cos(angle) ** 2, remainder * np.sin(angle) ** 2]
        )
        return np.interp(view.levels, view.statistic(q.T), logits)

    thresholds = np.arcsinh(np.concatenate([thresholds_at(angle) for angle in angles]))
    # Rows are outputs and columns the tail's coefficients, at each angle in turn.
    outputs = kron(eye_array(len(angles)), view.mix, "csr") @ THRESHOLD_AXIS.basis(thresholds)
    # Only the change from u = 0 is spread, since the node there absorbs the density's pole.
    spread = block_diag(1, _spread_over_angles(view.angles))
    spread[1:, 0] = 1 - spread[1:].sum(axis=1)
    operator = spread @ outputs.reshape(len(angles), -1).tocsr()
    return np.ascontiguousarray(operator).reshape(-1, THRESHOLD_AXIS.size + 2).T


def _spread_over_angles(count: int) -> np.ndarray:
    """Product integration: (ANGLES, count), such that the density need only be known at ANGLES.

    The density times the squared angle is interpolated by a polynomial; the square tames its pole.
    """
    (coarse, coarse_widths), (fine, fine_widths) = _angles(ANGLES), _angles(count)
    at_coarse, at_fine = (
        legvander(8 * angles / np.pi - 1, ANGLES - 1) for angles in (coarse, fine)
    )
    lagrange = np.linalg.solve(at_coarse.T, at_fine.T)
    return lagrange * np.outer(coarse**2 / coarse_widths, fine_widths / fine**2)
