"""The search by Newton's steps, on a model whose answers have closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import lsq_linear
from scipy.stats import chi2, norm

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.newton import ascend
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


@given(st.integers(1, 12), st.integers(0, 10**6))
def test_a_bounded_quadratic_has_the_top_that_scipy_finds(size, seed):
    rng = np.random.default_rng(seed)
    design, y = rng.normal(size=(size + 5, size)), rng.normal(0, 3, size + 5)
    lower, upper = -rng.uniform(0.1, 1, size), rng.uniform(0.1, 1, size)

    def scoring(x):
        residuals = y - design @ x
        return -residuals @ residuals / 2, residuals @ design, design.T @ design

    top = ascend(scoring, rng.uniform(lower, upper), lower, upper)
    expected = lsq_linear(design, y, (lower, upper), method="bvls")
    assert top.converged and top.height == pytest.approx(-expected.cost, abs=1e-5)
    assert np.all((lower <= top.place) & (top.place <= upper))


class Peaks(Normal):
    """Its peaks are near -4, 0 and 4, at heights of 0, 30 and 10."""

    parameters = (Parameter("x", (-9, 9), (-1, 1)),)
    first_damping = 10.0

    def scoring(self, trials):
        def evaluate(values):
            z = 5 * (np.array([-4, 0, 4]) - values)
            densities = np.exp(np.array([0, 30, 10]) - z**2 / 2)
            slope = 5 * densities @ z / densities.sum()
            return np.log(densities.sum()), np.array([slope]), np.array([[25.0]])

        return evaluate

    def starts(self, trials):
        return list(np.array([[3.6], [0.5], [-3.6], [-0.5]]))


def test_a_later_model_is_offered_each_earlier_peak_once_and_the_highest_first():
    class Heir(Peaks):
        def starts_after(self, trials, earlier):
            offered.extend((peak.estimates["x"], peak.log_likelihood) for peak in earlier["first"])
            return [self.values_from(earlier["first"][0].estimates)]

    offered = []
    heir = MaximumLikelihood(0, 0)({"first": Peaks(), "heir": Heir()}, {}, 0)["heir"]
    np.testing.assert_allclose(offered, [(0, 30), (4, 10), (-4, 0)], atol=1e-3)
    assert heir.details["evaluations"] == 1


def test_giving_up_hopeless_climbs_saves_steps_and_keeps_the_best_peak():
    class Hasty(Peaks):
        hopeless_share = 0.003

    full, hasty = MaximumLikelihood(0, 0)({"full": Peaks(), "hasty": Hasty()}, {}, 0).values()
    assert hasty.log_likelihood == pytest.approx(30, abs=1e-6)
    assert hasty.details["evaluations"] < full.details["evaluations"]
