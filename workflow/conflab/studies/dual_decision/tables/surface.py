"""What the model predicts over confidence bias and noise. No data enter."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from conflab.models.dual_decision.observers import BIAS, outcome_probabilities
from conflab.models.dual_decision.responses import Traits, variance_from_cv

BIASES = 2 ** np.linspace(-2, 3, 41)
NOISES = np.arange(31) / 10


def accuracy_surface(strengths: Sequence[float]) -> pd.DataFrame:
    """Second-decision accuracy and P(right) on a grid, with the best bias at each noise."""

    def predict(bias: float, noise: float) -> tuple[float, float]:
        chances = outcome_probabilities(Traits(1, bias, variance_from_cv(noise)), *strengths)[
            ..., 0
        ]
        return chances[:, 1].sum(), np.trace(chances)

    rows = []
    for noise in NOISES:
        best = minimize_scalar(
            lambda log_bias, noise=noise: -predict(np.exp(log_bias), noise)[0],
            bounds=np.log(BIAS.bounds),
        )
        rows += [(noise, bias, *predict(bias, noise), np.exp(best.x), -best.fun) for bias in BIASES]
    columns = ["noise", "bias", "accuracy_2", "right", "best_bias", "best_accuracy_2"]
    return pd.DataFrame(rows, columns=columns)
