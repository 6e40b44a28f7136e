"""Whether there is evidence for no effect: Bayes factors and equivalence tests, by pingouin."""

import numpy as np
import pingouin


def bayes_factor(t: float, *sizes: float, scale: float = 0.707) -> float:
    """The JZS Bayes factor for an effect, from the t statistic of one or two groups of these sizes.

    It is infinite where the likelihood of no effect is too small for a floating-point number.
    """
    df = sum(sizes) - len(sizes)
    if np.isfinite(t) and (1 + t**2 / df) ** (-(df + 1) / 2) < np.finfo(float).tiny:
        return np.inf
    return pingouin.bayesfactor_ttest(t, *sizes, r=scale)


def equivalence_test(values: np.ndarray, bound: float) -> dict[str, float]:
    """The weaker of two one-sided tests that the mean lies within ±`bound`.

    pingouin.tost gives the same p, but not its t.
    """
    if len(np.unique(values)) < 2:
        return {}
    inside = bound - np.copysign(1, values.mean()) * values
    test = pingouin.ttest(inside, 0, alternative="greater").iloc[0]
    return {"t": test["T"], "df": test["dof"], "p": test["p_val"]}
