"""Which rules are one model in a design, so that their comparison has no winner."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np

from conflab.models.alternatives.rules import Rule

# Shares of one rule's variance that a line through another leaves unexplained.
IDENTICAL, NEARLY_IDENTICAL = 1e-10, 2e-3


def related_rules(
    rules: Mapping[str, Rule], readouts: list[np.ndarray]
) -> Iterator[tuple[str, str, str, float]]:
    """(rule, relation, other rule, unexplained variance), for a report that is linear in the rule.

    `readouts` are draws of q from the design: an array for each number of alternatives.
    """

    def confidence(rule: Rule, weight: float = 0) -> np.ndarray:
        return np.concatenate([rule.confidence(q, weight) for q in readouts])

    def unexplained(one: np.ndarray, other: np.ndarray) -> float:
        return max(1 - np.corrcoef(one, other)[0, 1] ** 2, 0)

    order = list(rules)
    for name, other in permutations(rules, 2):
        rule = rules[name]
        if rules[other].towards:
            continue
        if rule.towards:
            share = min(unexplained(confidence(rule, w), confidence(rules[other])) for w in (0, 1))
            if share < IDENTICAL and rule.statistic is rules[other].statistic:
                yield name, "contains", other, share
        elif order.index(name) < order.index(other):
            share = unexplained(confidence(rule), confidence(rules[other]))
            if share < NEARLY_IDENTICAL:
                yield name, "equals" if share < IDENTICAL else "nearly equals", other, share
