"""The parts of a study's findings: sentences that open its page of the report."""

from collections.abc import Iterable, Sequence

import pandas as pd

from conflab.review.numbers import brief, p_value

# A sentence, and whether it rests on simulated data.
Finding = tuple[str, bool]


def findings_table(findings: Iterable[Finding]) -> pd.DataFrame:
    return pd.DataFrame(findings, columns=["finding", "simulated"])


def counted(number: int, noun: str) -> str:
    """`1 trial`, `1,200 trials`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(noun: str, names: Sequence[str]) -> str:
    """`experiment 1`, `experiments 1, 2 and 4`."""
    *others, last = names
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def p_is(p: float) -> str:
    """`p = .031`, `p < .001`."""
    return f"p {p_value(str(p))}"


def with_interval(estimate: float, low: float, high: float) -> str:
    """`0.031, 95% CI [0.022, 0.040]`."""
    return "{}, 95% CI [{}, {}]".format(*(brief(str(x), 2) for x in (estimate, low, high)))
