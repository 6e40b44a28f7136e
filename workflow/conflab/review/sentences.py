"""The parts of a study's findings: sentences that open its page of the report."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from conflab.review.numbers import alike, brief, p_value
from conflab.review.wording import joined

# A sentence, and whether it rests on simulated data.
Finding = tuple[str, bool]


def findings_table(findings: Iterable[Finding]) -> pd.DataFrame:
    return pd.DataFrame(findings, columns=["finding", "simulated"])


class Passage(NamedTuple):
    """A finding with its place in the report. Passages with one heading form a section."""

    finding: str
    simulated: bool
    # `answer` and `caveat` go on the index. `differs` says what differs from the source, and why.
    part: str = "finding"
    heading: str = ""
    # The figures to show beside it, joined by `;`.
    figure: str = ""


def passages_table(passages: Iterable[Passage]) -> pd.DataFrame:
    return pd.DataFrame([own for own in passages if own.finding], columns=Passage._fields)


def counted(number: int, noun: str) -> str:
    """`1 trial`, `1,200 trials`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(noun: str, names: Sequence[str]) -> str:
    """`experiment 1`, `experiments 1, 2 and 4`."""
    return f"{noun}{'s' * (len(names) > 1)} {joined(names)}"


def p_is(p: float) -> str:
    """`p = .031`, `p < .001`."""
    return f"p {p_value(str(p))}"


def with_interval(estimate: float, low: float, high: float) -> str:
    """`0.031, 95% CI [0.022, 0.040]`."""
    return "{}, 95% CI [{}, {}]".format(*(brief(str(x), 2) for x in (estimate, low, high)))


def with_limits(estimate: float, low: float, high: float) -> str:
    """`0.031, 95% CI 0.022 to 0.040`, for prose that already has brackets."""
    return "{}, 95% CI {} to {}".format(*alike(str(estimate), str(low), str(high)))


def share_with_limits(share: float, low: float, high: float) -> str:
    """`85% (95% CI 62 to 97%)`."""
    return f"{share:.0%} (95% CI {100 * low:.0f} to {high:.0%})"


def credible(estimate: float, low: float, high: float) -> str:
    """`0.31, 95% credible interval 0.18 to 0.44`."""
    return with_limits(estimate, low, high).replace("CI", "credible interval")
