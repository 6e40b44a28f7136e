"""The search by Newton's steps, on a model whose answers have closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2, norm

from conflab.fitting.participants import Fitter
from conflab.models.base import ModelWithInformation, Parameter


class Normal(ModelWithInformation):
    """It offers each trial's score. Its mean cannot be negative."""

    parameters = (Parameter("mean", (0, 50), (0, 2)), Parameter("sd", (0.01, 100), (0.5, 2), True))

    def scoring(self, trials):
        def evaluate(values):
            z = (trials["x"] - values[0]) / values[1]
            scores = np.column_stack([z, z**2 - 1]) / values[1]
            return norm.logpdf(trials["x"], *values).sum(), scores.sum(axis=0), scores.T @ scores

        return evaluate

    def simulate(self, values, trials, rng):
        return {"x": rng.normal(*values, len(trials["x"]))}


@given(st.floats(-3, 8), st.floats(0.2, 10), st.integers(0, 10**6))
def test_the_optimum_is_found_inside_the_bounds_or_on_them(mean, sd, seed):
    x = np.random.default_rng(seed).normal(mean, sd, 200)
    (fit,) = Fitter({"normal": Normal()}).fit({"x": x}, seed)
    best = max(x.mean(), 0)
    spread = np.sqrt(np.mean((x - best) ** 2))
    assert [fit["mean"], fit["sd"]] == pytest.approx([best, spread], abs=1e-3 * spread)
    assert fit["converged"]


def test_a_profile_holds_one_parameter():
    x = np.random.default_rng(0).normal(3, 2, 100)
    (fit,) = Fitter({"normal": Normal()}, profile=["mean"]).fit({"x": x}, 0)
    margin = x.std() * np.sqrt(np.expm1(chi2.ppf(0.95, 1) / len(x)))
    limits = [fit["mean_low"], fit["mean_high"]]
    assert limits == pytest.approx([x.mean() - margin, x.mean() + margin], abs=0.003)
