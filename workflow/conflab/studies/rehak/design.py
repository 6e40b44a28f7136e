"""Experiment 2 of Herregods et al., on which the model is tested: the slides have no data.

People judge the direction of moving dots and then rate their confidence. In each block they are
told to be accurate or fast, once for the decision and once for the rating.
"""

COHERENCES = (0.1, 0.2, 0.4)
# The instruction for the decision, then the one for confidence.
MANIPULATIONS = ("AccAcc", "AccFast", "FastAcc", "FastFast")
# Each time in the trial table, and the column that is 1 where it was to be fast.
INSTRUCTIONS = {"decision_rt": "time_pressure", "confidence_rt": "confidence_pressure"}
