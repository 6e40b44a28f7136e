"""The context-sensitivity test of Balakrishnan and Ratcliff (1996), with its power.

One stimulus is rated in a block with a weaker B and in a block with a stronger B. The optimal
observer's cumulative distribution is first higher in the stronger block, and then lower. A shift
of the cutoff alone never makes the two cross. A group's average curves do cross if its people shift
in opposite directions, so a group must also show that each person's own ratings spread out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from conflab.errors import InputError
from conflab.seeds import stable_rng
from conflab.significance import ALPHA
from conflab.stats.context_observer import Cell, matched_probabilities, quantiles, sensitivities
from conflab.stats.ratings import A, cumulative_gap, scale_length, standardised, tally
from conflab.tables import groups, require_columns

# A stimulus, the block with the weaker B, and the block with the stronger.
Comparison = tuple[Any, Any, Any]
# Ratings must spread by more than this share. With few trials, a large shift pushes some quantiles
# against the end of the scale, which looks like a little spreading.
LEAST_SPREADING = 0.05


@dataclass(frozen=True)
class Gaps:
    """H_stronger − H_weaker, the `spreading`, and their variances, summed over participants.

    Row 0 is observed. The other rows are the matched optimal observer's simulated samples.
    """

    gap: np.ndarray
    variance: np.ndarray
    spreading: np.ndarray
    spreading_variance: np.ndarray
    participants: int = 1

    @classmethod
    def between(cls, weaker: np.ndarray, stronger: np.ndarray) -> "Gaps":
        return cls(*cumulative_gap(weaker, stronger), *spreading(weaker, stronger))

    def __add__(self, other: "Gaps") -> "Gaps":
        return Gaps(**{name: own + getattr(other, name) for name, own in vars(self).items()})


def context_tests(
    trials: pd.DataFrame,
    by: Sequence[str] = (),
    comparisons: Sequence[Comparison] | None = None,
    alpha: float = ALPHA,
    min_power: float = 0.8,
    replicates: int = 1000,
    seed: int = 0,
) -> pd.DataFrame:
    """A `verdict` for each comparison: for each participant, and for their average curves.

    `trials` is a table of ratings with `block`; see `stats.ratings`. A stimulus's name must mean
    the same thing in every block. By default all pairs of blocks that share one are compared.
    `power` is the chance that an optimal observer with these sensitivities, criteria and trial
    counts gives `crossing`; `p_optimal`, that it gives a statistic this low.
    """
    require_columns(trials, ["block"])
    rows, length = [], scale_length(trials)
    if length < 3:
        raise InputError("Distributions over two ratings cannot cross. Use a longer scale.")
    for labels, group in groups(trials, by):
        chosen = all_comparisons(_cells(group, length)) if comparisons is None else comparisons
        sums: dict[Comparison, Gaps] = {}
        for person, own in groups(group, ["participant"]):
            rng = stable_rng(seed, *labels.values(), *person.values())
            for comparison, gaps in _gaps(_cells(own, length), chosen, replicates, rng).items():
                sums[comparison] = sums[comparison] + gaps if comparison in sums else gaps
                verdict = _judge(comparison, gaps, alpha, min_power)
                rows.append(labels | {"level": "participant"} | person | verdict)
        for comparison, gaps in sums.items():
            rows.append(labels | {"level": "group"} | _judge(comparison, gaps, alpha, min_power))
    if not rows:
        raise InputError(
            "The context test needs a participant who rated one stimulus in two blocks, each with "
            "trials of A and of a B. Check the column 'block'."
        )
    return pd.DataFrame(rows)


def all_comparisons(cells: Mapping[Cell, np.ndarray]) -> list[Comparison]:
    """Each stimulus in each pair of blocks, which are ranked by their B's mean sensitivity."""
    sensitivity = sensitivities(cells)

    def strength(block: Any) -> float:
        signals = {s: counts.sum() for (b, s), counts in cells.items() if b == block and s != A}
        return np.average([sensitivity[s] for s in signals], weights=list(signals.values()))

    blocks = sorted(dict.fromkeys(block for block, _ in cells), key=strength)
    return [
        (stimulus, weaker, stronger)
        for stimulus in sensitivity
        for weaker, stronger in combinations(blocks, 2)
        if (weaker, stimulus) in cells and (stronger, stimulus) in cells
    ]


def crossover(gap: np.ndarray) -> np.ndarray:
    """The largest x such that the gap is at least x at one rating and at most −x at a higher."""
    rise = np.maximum.accumulate(gap, axis=-1)[..., :-1]
    return np.minimum(rise, -gap[..., 1:]).max(axis=-1, initial=-np.inf)


def crossover_p(z: np.ndarray) -> np.ndarray:
    """Both sides must be significant, each one-sided and corrected for the K − 1 ratings."""
    return np.minimum(z.shape[-1] * ndtr(-crossover(z)), 1)


def spreading(weaker: np.ndarray, stronger: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much more spread the stronger block's ratings are, and the variance of that score.

    A shift moves all normal quantiles z(H) equally, so the score is the weighted fall of their
    difference from low ratings to high. The last axis of each holds the counts of the K ratings.
    """
    counts = np.array([weaker, stronger])
    z, variances = quantiles(counts)
    precision, place = 1 / variances.sum(axis=0), z.mean(axis=0)
    weights = precision * (np.average(place, -1, precision, keepdims=True) - place)
    # By the delta method, a trial adds weight / density at every criterion above its rating.
    pull = (weights * np.sqrt(2 * np.pi) * np.exp(z**2 / 2))[..., ::-1].cumsum(axis=-1)[..., ::-1]
    trials = counts.sum(axis=-1)
    mean, square = (np.sum(counts[..., :-1] * pull**power, axis=-1) / trials for power in (1, 2))
    score = np.sum(weights * (z[1] - z[0] + LEAST_SPREADING * place), axis=-1)
    return score, np.sum((square - mean**2) / trials, axis=0)


def _cells(trials: pd.DataFrame, length: int) -> dict[Cell, np.ndarray]:
    """Counts by block and stimulus, in the blocks that have both an A and a B."""
    cells = {
        cell: tally(ratings, length)
        for cell, ratings in trials.groupby(["block", "stimulus"], observed=True)["rating"]
    }
    with_b = {block for block, stimulus in cells if stimulus != A}
    return {cell: n for cell, n in cells.items() if cell[0] in with_b and (cell[0], A) in cells}


def _gaps(
    cells: Mapping[Cell, np.ndarray],
    comparisons: Sequence[Comparison],
    replicates: int,
    rng: np.random.Generator,
) -> dict[Comparison, Gaps]:
    possible = [(s, w, b) for s, w, b in comparisons if (w, s) in cells and (b, s) in cells]
    if not possible:
        return {}
    needed = {(block, stimulus) for stimulus, *blocks in possible for block in blocks}
    samples = {
        cell: np.vstack([cells[cell], rng.multinomial(cells[cell].sum(), chances, replicates)])
        for cell, chances in matched_probabilities(cells).items()
        if cell in needed
    }
    return {(s, w, b): Gaps.between(samples[w, s], samples[b, s]) for s, w, b in possible}


def _judge(comparison: Comparison, gaps: Gaps, alpha: float, min_power: float) -> dict[str, Any]:
    z = standardised(gaps.gap, gaps.variance)
    statistic, p = crossover(z), crossover_p(z)
    if gaps.participants > 1:
        p = np.maximum(p, ndtr(-standardised(gaps.spreading, gaps.spreading_variance)))
    power, p_optimal = np.mean(p[1:] <= alpha), np.mean(statistic <= statistic[0])
    # Curves that cross the other way are neither ordered nor what the optimal observer gives.
    uncrossed = crossover_p(-z[0]) > alpha
    ordered = uncrossed and power >= min_power and p_optimal <= alpha
    return dict(zip(("stimulus", "weaker", "stronger"), comparison, strict=True)) | {
        "verdict": "crossing" if p[0] <= alpha else "ordered" if ordered else "inconclusive",
        "power": power,
        "statistic": statistic[0],
        "p": p[0],
        "p_optimal": p_optimal,
        "largest_gap": gaps.gap[0].max() / gaps.participants,
        "smallest_gap": gaps.gap[0].min() / gaps.participants,
        "n": gaps.participants,
    }
