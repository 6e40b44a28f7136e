"""Confidence as a probability. Its measures are columns of the table `metacognition`."""

from collections.abc import Iterator

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab

MEANING = (
    "the key 'metacognition.probabilities', with what the scale's ends mean: [0.5, 1] if they are "
    "a guess between two answers and certainty, or [0, 1] if the low end is surely wrong"
)


def _needs(lab: Lab) -> dict[str, bool]:
    rated = needs.scored_ratings(lab)
    return {MEANING: lab.probabilities is not None} if all(rated.values()) else rated


def _methods(lab: Lab) -> Iterator[str]:
    low, high = lab.probabilities or [0, 1]
    yield (
        f"Confidence was mapped linearly onto probabilities from {low:.3g} to {high:.3g}. "
        "Overconfidence was the mean of that probability less accuracy, and the Brier score was "
        "split into calibration and resolution (Murphy, 1973)."
    )


ANALYSIS = Analysis(
    "overconfidence, the Brier score and calibration",
    needs=_needs,
    methods=_methods,
    references={
        "Murphy, 1973": "Murphy, A. H. (1973). A new vector partition of the probability score. "
        "Journal of Applied Meteorology, 12(4), 595–600."
    },
)
