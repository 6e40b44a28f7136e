import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import chdtri, expit, ndtr

from conflab.errors import InputError
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.search import Scale, Search
from conflab.models.stopping import family, straight_boundaries
from conflab.models.stopping.densities import stage_lookups
from conflab.models.stopping.likelihood import Likelihood
from conflab.models.stopping.observer import with_practice
from conflab.models.stopping.rating_scale import RatingScale
from conflab.models.stopping.second_stages import FixedTime
from conflab.models.stopping.simulator import sample_within

NAMES = ["fixed_time", "optimal", "free_boundaries"]
OPTIONS = {"ratings": 4, "lapse_rate": 0.02, "delay_by_rating": True}
OPTIONS |= dict.fromkeys(family.ADDITIONS, True)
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
    "drift_variance": 0.5,
    "upper_distance_accurate": 0.7,
    "upper_distance_fast": 0.3,
    "lower_distance_accurate": 1.2,
    "lower_distance_fast": 0.8,
    "collapse_rate": 0.4,
    "practice_on_cost": 0.15,
    "practice_on_delay": -0.2,
    "pressure_on_delay": -0.2,
    "decision_time_on_delay": 0.3,
    "rating_on_delay": -0.05,
    "rating_delay_accurate": 0.4,
    "rating_delay_fast": 0.25,
    "rating_delay_spread": 0.3,
    "rating_noise": 0.2,
    "middle_criterion": 0.3,
    "width_2": 0.6,
    "width_3": 0.5,
}


@pytest.fixture(scope="module")
def lookups():
    return stage_lookups()


@pytest.fixture(scope="module")
def models(lookups):
    return family.build(NAMES, lookups, **OPTIONS)


@pytest.fixture(scope="module")
def untimed(lookups):
    return family.build(NAMES, lookups, **OPTIONS, confidence_times=False)


def density(model, trials, values=TRUE):
    """As exactly as a fit reports it."""
    likelihood = Likelihood(model.finer() or model, {c: np.asarray(trials[c]) for c in trials})
    return likelihood.of_trials(model.values_from(values))[0]


def grid_of(**times):
    """Every response at these times, under two of the four pairs of instructions."""
    axes = {"correct": [0, 1], "confidence": [1, 2, 3, 4], "time_pressure": [0, 1], **times}
    grid = pd.MultiIndex.from_product(axes.values(), names=axes).to_frame(index=False)
    return grid.assign(coherence=0.2, confidence_pressure=1 - grid.time_pressure, practice=0.5)


def simulated(model, count, seed=0):
    rng = np.random.default_rng(seed)
    design = {
        "coherence": rng.choice([0.1, 0.2, 0.4], count),
        "time_pressure": rng.integers(2, size=count),
        "confidence_pressure": rng.integers(2, size=count),
    }
    design = with_practice(design)
    return design | model.simulate(model.values_from(TRUE), design, rng)


@pytest.mark.parametrize("name", NAMES)
def test_the_likelihood_is_the_distribution_of_simulated_trials(models, name):
    model, times = models[name], np.exp(np.arange(-5, 2.6, 0.12))
    grid = grid_of(decision_rt=times[times > 0.05], confidence_rt=times)
    chunks = (grid[first::5] for first in range(5))
    densities = pd.concat(pd.Series(density(model, own), own.index) for own in chunks)
    mass = densities * grid.decision_rt * grid.confidence_rt * 0.12**2 / 2
    assert mass.sum() == pytest.approx(1, abs=0.005)

    design = pd.concat(
        [grid[["coherence", "time_pressure", "confidence_pressure", "practice"]]] * 2
    )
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
def test_without_confidence_times_the_likelihood_is_their_integral(models, untimed, name):
    grid = grid_of(decision_rt=[0.6, 1, 2], confidence_rt=np.exp(np.arange(-6, 3, 0.05)))
    mass = density(models[name], grid) * grid.confidence_rt * 0.05
    responses = grid.drop(columns="confidence_rt").drop_duplicates()
    integral = mass.to_numpy().reshape(len(responses), -1).sum(axis=1)
    np.testing.assert_allclose(density(untimed[name], responses), integral, rtol=0.02)


def test_decisions_far_earlier_than_the_prior_expects_have_their_true_density(untimed):
    strong = TRUE | {"sensitivity": 40, "prior_scale": 0.3, "drift_variance": 4}
    strong |= {"decision_cost_accurate": 0.002, "decision_cost_fast": 0.003}
    grid = grid_of(decision_rt=np.arange(0.005, 8, 0.01)).assign(coherence=0.4)
    assert density(untimed["fixed_time"], grid, strong).sum() * 0.01 / 2 == pytest.approx(
        1, abs=0.01
    )


def test_the_tails_of_the_tables_make_no_peak_in_the_reported_likelihood(models):
    model, trials = models["optimal"], simulated(models["optimal"], 300)
    wide = {name: 0.002 for name in TRUE if "cost_" in name}
    wide |= {"sensitivity": 40, "drift_variance": 9, "prior_scale": 0.25, "rating_noise": 0.04}
    wide |= {"middle_criterion": 1.6, "width_2": 0.05, "width_3": 0.05}
    truth, search = model.values_from(TRUE), Search(model, trials)
    false_peak = search.climb(model.values_from(TRUE | wide)).values
    reported = model.finer().log_likelihood(trials)
    assert search.log_likelihood(false_peak) > search.log_likelihood(truth)
    assert reported(false_peak) < reported(truth)


@given(collapse=st.floats(0, 10), position=st.floats(-0.98, 0.98))
def test_evidence_without_drift_leaves_straight_boundaries_where_it_began_on_average(
    collapse, position
):
    table = straight_boundaries.exit_table(np.array([collapse]), np.array([position]))
    upper, lower = np.diff(table[0, 0], axis=0).T
    width = 1 / (1 + collapse * straight_boundaries.CLOCK)
    time = straight_boundaries.CLOCK * width
    # Both y and y² − t are martingales.
    assert (upper + lower).sum() == pytest.approx(1, abs=2e-4)
    assert (upper - lower) @ width == pytest.approx(position, abs=2e-4)
    assert (upper + lower) @ (width**2 - time) == pytest.approx(position**2, abs=2e-3)


def test_the_mixture_of_normals_is_the_logistic_distribution():
    x = np.linspace(-12, 12, 241)
    mixture = FixedTime.MIXTURE @ ndtr(x / np.sqrt(FixedTime.VARIANCES))
    np.testing.assert_allclose(mixture, expit(x), atol=5e-5)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("timed", [True, False])
def test_the_gradient_equals_differences_of_the_likelihood(models, untimed, name, timed):
    model = (models if timed else untimed)[name]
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


def test_a_step_that_jumps_both_boundaries_stops_at_the_far_one():
    drift, rng = np.full(1000, -19.5), np.random.default_rng(0)
    _, y = sample_within(lambda _, s: np.ones(len(s)), 10, 0.99, drift, rng, step=0.1)
    assert set(y) == {-1, 1}


@pytest.mark.parametrize("name", NAMES)
def test_a_fit_recovers_the_model_and_its_parameters(models, name):
    fitter = Fitter(models, MaximumLikelihood(0, 0))
    trials = simulated(models[name], 1001)  # More than are scored at once.
    best = min(fitter.fit(trials, 0), key=lambda fit: fit["aic"])
    truth = models[name].values_from(TRUE)
    assert best["model"] == name
    gain = best["log_likelihood"] - np.log(density(models[name], trials)).sum()
    found = dict(zip(models[name].names, models[name].values_from(best), strict=True))
    at_estimate = np.log(density(models[name], trials, found)).sum()
    assert best["log_likelihood"] == pytest.approx(at_estimate)
    assert 0 < 2 * gain < chdtri(len(truth), 0.001)
    for parameter in (
        "sensitivity",
        "decision_cost_accurate",
        "decision_delay",
        "rating_delay_fast",
    ):
        assert best[parameter] == pytest.approx(TRUE[parameter], rel=0.25)


def test_a_person_with_one_instruction_is_recorded_as_not_fitted(models):
    trials = simulated(models["optimal"], 100) | {"time_pressure": np.zeros(100)}
    failures = [fit["failure"] for fit in Fitter(models).fit(trials, 0)]
    assert failures == ["time_pressure has only one level"] * 3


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
    weights, offsets = scale.edges(ratings)
    shares = np.diff(expit((values[1:] @ weights + offsets - 0.7) / values[0]), axis=0)[0]
    np.testing.assert_allclose(shares * (sum(counts) + len(counts) / 2), np.add(counts, 0.5))
