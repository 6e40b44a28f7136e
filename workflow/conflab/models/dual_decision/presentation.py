"""What the dual-decision observers are called, and the summaries that show their fit."""

from conflab.models.family import About
from conflab.models.summaries import Measure, Summary

ABOUT = {
    "ideal": About("Ideal", "The second decision uses the first one's true chance to be right."),
    "bias": About("Bias", "Confidence in the first decision is too high or too low."),
    "noise": About("Noise", "Confidence in the first decision is unbiased, but noisy."),
    "bias_noise": About("Bias and noise", "Confidence is both biased and noisy."),
    "constant_shift": About("Constant shift", "The second criterion shifts by a fixed amount."),
    "no_shift": About("No shift", "The second decision ignores the first."),
}

_FIRST = Measure("Strength of the first stimulus", "strength_1")
_SECOND_ACCURACY = Measure("Second accuracy", "correct_2")
SUMMARIES = (
    Summary(_FIRST, Measure("First accuracy", "correct_1")),
    Summary(_FIRST, _SECOND_ACCURACY, Measure("First decision correct", "correct_1")),
    Summary(
        _FIRST, _SECOND_ACCURACY, Measure("First decision wrong", lambda t: t["correct_1"] == 0)
    ),
)
