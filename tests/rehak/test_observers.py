import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import chdtri

from conflab.errors import InputError
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.search import Scale
from conflab.models.stopping import family
from conflab.models.stopping.densities import stage_lookups
from conflab.models.stopping.observer import Likelihood
from conflab.models.stopping.rating_scale import RatingScale

NAMES = ["optimal", "fixed_time"]
# With these costs of confidence, some decisions have a second stage and some have none.
TRUE = {
    "sensitivity": 5,
    "prior_scale": 1.2,
    "decision_cost_accurate": 0.1,
    "decision_cost_fast": 0.2,
    "confidence_cost_accurate": 0.04,
    "confidence_cost_fast": 0.07,
    "sampling_time_accurate": 0.3,
    "sampling_time_fast": 0.1,
    "decision_delay": 0.35,
    "rating_delay": 0.3,
    "rating_delay_spread": 0.3,
    "rating_noise": 0.2,
    "middle_criterion": 0.3,
    "width_2": 0.6,
    "width_3": 0.5,
}


@pytest.fixture(scope="module")
def models():
    return family.build(NAMES, stage_lookups(), ratings=4, lapse_rate=0.02)


def simulated(model, count, seed=0):
    rng = np.random.default_rng(seed)
    design = {
        "coherence": rng.choice([0.1, 0.2, 0.4], count),
        "time_pressure": rng.integers(2, size=count),
        "confidence_pressure": rng.integers(2, size=count),
    }
    return design | model.simulate(model.values_from(TRUE), design, rng)


@pytest.mark.parametrize("name", NAMES)
def test_the_likelihood_is_the_distribution_of_simulated_trials(models, name):
    model, log_times = models[name], np.arange(-6, 3, 0.075)
    times = np.exp(log_times)
    axes = {
        "correct": [0, 1],
        "confidence": [1, 2, 3, 4],
        "decision_rt": times[times > 0.05],
        "confidence_rt": times,
        "time_pressure": [0, 1],
    }
    grid = pd.MultiIndex.from_product(axes.values(), names=axes).to_frame(index=False)
    grid = grid.assign(coherence=0.2, confidence_pressure=1 - grid.time_pressure)
    arrays = {column: grid[column].to_numpy() for column in grid}
    density = Likelihood(model, arrays).of_trials(model.values_from(TRUE))
    mass = density * grid.decision_rt * grid.confidence_rt * 0.075**2 / 2
    assert mass.sum() == pytest.approx(1, abs=0.005)

    design = grid[["coherence", "time_pressure", "confidence_pressure"]][:100_000]
    design = {column: design[column].to_numpy() for column in design}
    trials = pd.DataFrame(model.simulate(model.values_from(TRUE), design, np.random.default_rng(1)))
    for event in [
        lambda t: t.correct,
        lambda t: t.confidence == 4,
        lambda t: (t.confidence == 1) & (t.correct == 0),
        lambda t: np.exp(-t.decision_rt),
        lambda t: np.exp(-t.confidence_rt),
        lambda t: np.exp(-t.confidence_rt - t.decision_rt) * (t.confidence > 2),
    ]:
        assert (mass * event(grid)).sum() == pytest.approx(event(trials).mean(), abs=0.005)


@pytest.mark.parametrize("name", NAMES)
def test_the_gradient_equals_differences_of_the_likelihood(models, name):
    model = models[name]
    trials, values = simulated(model, 300), 1.03 * model.values_from(TRUE)
    plain, steps = model.log_likelihood(trials), 1e-7 * np.eye(len(values))
    value, gradient = model.log_likelihood_and_gradient(trials)(values)
    assert value == pytest.approx(plain(values))
    differences = [(plain(values + step) - plain(values - step)) / 2e-7 for step in steps]
    np.testing.assert_allclose(gradient, differences, rtol=0.005, atol=0.05)


@pytest.mark.parametrize("name", NAMES)
@given(seed=st.integers(0, 10**6))
def test_the_likelihood_is_finite_at_the_corners_of_the_bounds(models, name, seed):
    model, rng = models[name], np.random.default_rng(seed)
    scale, trials = Scale(model), simulated(model, 40)
    options = [scale.lowest, scale.highest, model.values_from(TRUE)]
    values = np.choose(rng.integers(3, size=len(model.names)), options)
    value, gradient = model.log_likelihood_and_gradient(trials)(values)
    assert np.isfinite([value, *gradient]).all()


@pytest.mark.parametrize("name", NAMES)
def test_a_fit_recovers_the_model_and_its_parameters(models, name):
    fitter = Fitter(models, MaximumLikelihood(0, 0))
    trials = simulated(models[name], 1500)
    best = min(fitter.fit(trials, 0), key=lambda fit: fit["aic"])
    truth = models[name].values_from(TRUE)
    assert best["model"] == name
    gain = best["log_likelihood"] - models[name].log_likelihood(trials)(truth)
    assert 0 < 2 * gain < chdtri(len(truth), 0.001)
    for parameter in ("sensitivity", "decision_cost_accurate", "decision_delay", "rating_delay"):
        assert best[parameter] == pytest.approx(TRUE[parameter], rel=0.15)


def test_a_person_with_one_instruction_is_recorded_as_not_fitted(models):
    trials = simulated(models["optimal"], 100) | {"time_pressure": np.zeros(100)}
    failures = [fit["failure"] for fit in Fitter(models).fit(trials, 0)]
    assert failures == ["time_pressure has only one level"] * 2


def test_a_misspelt_model_is_refused_by_name():
    with pytest.raises(InputError, match=r"no stopping model 'optimel'.*optimal"):
        family.build(["optimel"], {}, ratings=4, lapse_rate=0.02)


def test_ratings_beyond_the_scale_are_refused():
    with pytest.raises(InputError, match="'ratings' is 4"):
        family.tabulate({"confidence": np.array([1, 6])}, NAMES, ratings=4)


@given(st.lists(st.integers(1, 50), min_size=2, max_size=9))
def test_a_scale_of_any_length_starts_at_the_observed_frequencies(counts):
    scale, ratings = RatingScale(len(counts)), np.arange(len(counts)) + 1
    values = scale.start(ratings.repeat(counts), 0.7, 0.3)
    shares = scale.probability(values, ratings, np.full((1, len(counts)), 0.7))[0][0]
    np.testing.assert_allclose(shares * (sum(counts) + len(counts) / 2), np.add(counts, 0.5))
