"""Confidence rules: from the noisy posterior q to raw confidence."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conflab.models.base import require_known
from conflab.models.family import About, plain_label

# A statistic takes q, sorted from the largest down along the last axis. It must rise when the
# largest entry grows at the others' expense, and ignore entries of zero.
Statistic = Callable[[np.ndarray], np.ndarray]
# From the number of alternatives to an (offset, slope) for the statistic.
Line = Callable[[int], tuple[float, float]]


def largest(q: np.ndarray) -> np.ndarray:
    return q[..., 0]


def gap(q: np.ndarray) -> np.ndarray:
    return q[..., 0] - q[..., 1]


def relative_gap(q: np.ndarray) -> np.ndarray:
    return 1 - q[..., 1] / q[..., 0]


def negative_entropy(q: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i", q, np.log(np.maximum(q, 1e-30)))


@dataclass(frozen=True)
class Rule:
    """Raw confidence is offset + slope * statistic. Rules with one statistic share its tables."""

    statistic: Statistic
    line: Line = lambda k: (0, 1)
    # With this, a free weight from 0 to 1 moves the rule from `line` to `towards`.
    towards: Line | None = None
    # Completes the sentence "Confidence is ...".
    meaning: str = ""
    # The rules that this one equals at weights of 0 and 1, up to the scale of confidence.
    ends: tuple[str, str] | None = None

    def line_at(self, k: int, weight: float = 0) -> np.ndarray:
        return (1 - weight) * np.array(self.line(k)) + weight * np.array(
            (self.towards or self.line)(k)
        )

    def confidence(self, q: np.ndarray, weight: float = 0) -> np.ndarray:
        """Raw confidence for posteriors along the last axis, in any order."""
        offset, slope = self.line_at(q.shape[-1], weight)
        return offset + slope * self.statistic(descending(q))


def _lead_over_average(k: int) -> tuple[float, float]:
    return -1 / (k - 1), k / (k - 1)


RULES = {
    "max": Rule(largest, meaning="the probability of the chosen option"),
    "difference": Rule(gap, meaning="the chosen option's lead in probability over the runner-up"),
    "average_residual": Rule(
        largest, _lead_over_average, meaning="the chosen option's mean lead over all the others"
    ),
    "contrast": Rule(
        largest, lambda k: (-1, k), meaning="the sum of the chosen option's leads over the others"
    ),
    "entropy": Rule(
        negative_entropy, lambda k: (1, 1 / np.log(k)), meaning="low where the entropy is high"
    ),
    "ratio": Rule(relative_gap, meaning="the ratio of the two largest probabilities"),
    # From Max, on the scale that it shares with Average-residual for two alternatives.
    "weighted_residual": Rule(
        largest,
        lambda k: (-1, 2),
        towards=_lead_over_average,
        meaning="between Max and Average residual, by a fitted weight",
        ends=("max", "average_residual"),
    ),
}


def about_rules() -> dict[str, About]:
    return {
        name: About(plain_label(name), rule.meaning and f"Confidence is {rule.meaning}.")
        for name, rule in RULES.items()
    }


def rule_named(name: str) -> Rule:
    require_known("confidence rule", name, RULES)
    return RULES[name]


def descending(q: np.ndarray) -> np.ndarray:
    """Sorted along the last axis. For so few entries, swaps of whole slices beat np.sort."""
    ranked = np.moveaxis(q, -1, 0).copy()
    for last in range(1, len(ranked)):
        for place in range(last, 0, -1):
            before, after = ranked[place - 1], ranked[place]
            ranked[place - 1], ranked[place] = np.maximum(before, after), np.minimum(before, after)
    return np.moveaxis(ranked, 0, -1)


def at_tie(statistic: Statistic, tied: int) -> float:
    """The statistic when `tied` alternatives share all belief equally: its top for one."""
    return float(statistic(np.append(np.full(tied, 1 / tied), 0)))
