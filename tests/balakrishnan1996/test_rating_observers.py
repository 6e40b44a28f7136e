import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.stats import norm

from conflab.errors import InputError
from conflab.fitting.participants import Fitter
from conflab.models.rating.family import MODELS, build
from conflab.models.rating.observers import LikelihoodRatioObserver, ideal_observer
from conflab.stats.dominance import statistics
from conflab.strengths import LogLikelihoodRatio, Strengths
from harness import reference

PRIORS = {
    "PW": np.array([0.5, 0.5, 0]),
    "M": np.array([0.5, 0.25, 0.25]),
    "PS": np.array([0.5, 0, 0.5]),
}
BLOCKS = {
    name: {stimulus: p for stimulus, p in zip(("A", "B1", "B2"), priors, strict=True) if p}
    for name, priors in PRIORS.items()
}
EQUAL = Strengths.standard([1, 2])


def design(repeats):
    cells = [
        (b, s) for b, priors in BLOCKS.items() for s in priors for _ in range(int(4 * priors[s]))
    ]
    block, stimulus = np.array(cells * repeats).T
    return {"block": block, "stimulus": stimulus}


def test_exact_distributions_match_the_reference():
    expected = reference("dominance_normal_example.tsv").set_index("logL")
    for column in expected:
        stimulus, block = column.split("_")
        observer = ideal_observer(
            "likelihood_ratio", EQUAL, PRIORS[block], expected.index.to_numpy()
        )
        found = observer.cumulative()[["A", "B1", "B2"].index(stimulus)]
        np.testing.assert_allclose(found, expected[column], atol=6e-7)


def test_best_cutoffs_are_where_the_stimuli_are_equally_likely():
    cutoffs = [LogLikelihoodRatio(EQUAL, priors).best_cutoff() for priors in PRIORS.values()]
    np.testing.assert_allclose(cutoffs, [0.5, 0.792458, 1], atol=1e-6)
    rare_b = LogLikelihoodRatio(EQUAL, np.array([0.8, 0, 0.2]))
    assert rare_b.best_cutoff() == pytest.approx(1 + np.log(4) / 2)


@pytest.mark.parametrize("noise", [0.05, 0.5, 3])
def test_criterion_noise_matches_its_closed_form(noise):
    criteria = np.linspace(-3, 3, 7)
    observer = ideal_observer("likelihood_ratio", EQUAL, PRIORS["PS"], criteria, noise)
    expected = norm.cdf(criteria, [[-2], [0], [2]], np.hypot(2, noise))
    np.testing.assert_allclose(observer.cumulative(), expected, atol=1e-7)


@pytest.mark.parametrize("rule", ["likelihood_ratio", "distance"])
@pytest.mark.parametrize("sds", [(1, 1), (1.3, 1.8), (0.6, 0.7), (0.6, 1.5)])
@pytest.mark.parametrize("priors", [(0.4, 0.6, 0), (0.6, 0.1, 0.3)])
@pytest.mark.parametrize("noise", [0, 0.4])
def test_exact_and_simulated_ratings_match_a_plain_simulation(rule, sds, priors, noise):
    rng, criteria = np.random.default_rng(1), np.linspace(-2, 2, 9)
    strengths = Strengths.standard([1, 2], sds)
    observer = ideal_observer(rule, strengths, np.array(priors), criteria, noise)
    strength = rng.normal(1, sds[0], 40_000)
    if rule == "distance":
        evidence = strength - observer.cutoff
    else:
        weighted = norm.pdf(strength[:, None], [0, 1, 2], [1, *sds]) * priors
        evidence = np.log(weighted[:, 1:].sum(axis=1) / weighted[:, 0])
    plain = 1 + (evidence[:, None] > criteria + rng.normal(0, noise, (len(strength), 1))).sum(1)
    for ratings in (plain, observer.rate(strength, rng)):
        below = (ratings[:, None] <= np.arange(1, 10)).mean(axis=0)
        np.testing.assert_allclose(observer.cumulative()[1], below, atol=0.01)
    assert observer.mean_rating(strength).mean() == pytest.approx(plain.mean(), abs=0.02)


@given(
    means=st.tuples(st.floats(0.1, 3), st.floats(0.1, 3)),
    sds=st.tuples(st.floats(0.5, 2), st.floats(0.5, 2)),
    share=st.floats(0.05, 0.95),
    noise=st.sampled_from([0, 0.3]),
)
def test_the_optimal_observer_obeys_every_ab_ordering(means, sds, share, noise):
    observer = LikelihoodRatioObserver(
        strengths=Strengths.standard(means, sds),
        priors=np.array([1, share, 1 - share]) / 2,
        criteria=np.linspace(-3, 3, 9),
        criterion_noise=noise,
    )
    a, weak, strong = 1000 * observer.probabilities()
    assert a.sum() == pytest.approx(1000)
    assert statistics(a, share * weak + (1 - share) * strong).max() < 1e-4


@pytest.mark.parametrize("name", list(MODELS))
def test_gradient_matches_differences(name):
    model, rng = build([name], 6, BLOCKS)[name], np.random.default_rng(2)
    values = np.array([rng.uniform(*parameter.plausible) for parameter in model.parameters])
    trials = design(30)
    trials |= model.simulate(values, trials, rng)
    value, gradient = model.log_likelihood_and_gradient(trials)(values)
    assert value == pytest.approx(model.log_likelihood(trials)(values))
    expected = approx_fprime(values, model.log_likelihood(trials), 1e-7)
    np.testing.assert_allclose(gradient, expected, rtol=1e-3, atol=0.02)


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("likelihood_ratio", [1, 2, 0.1, 0.8, 0.6, 0.6, 0.8]),
        ("likelihood_ratio_noisy", [1, 2, 0.6, 0.1, 0.8, 0.6, 0.6, 0.8]),
        ("distance", [1, 2, 0.3, 0.5, 0.5, 0.5, 0.4, 0.4, 0.5]),
        ("distance_unequal", [1, 2, 1.2, 1.6, 0.3, 0.5, 0.5, 0.5, 0.4, 0.4, 0.5]),
    ],
)
def test_the_shared_fitter_recovers_the_observer(name, truth):
    models = build(list(dict.fromkeys([name, "likelihood_ratio", "distance"])), 6, BLOCKS)
    trials = design(1500)
    trials |= models[name].simulate(np.array(truth, float), trials, np.random.default_rng(3))
    fits = Fitter(models).fit_table(pd.DataFrame(trials).assign(participant="1"))
    best = fits.loc[fits["bic"].idxmin()]
    assert best["model"] == name
    np.testing.assert_allclose(models[name].values_from(best), truth, atol=0.1)


def test_options_that_do_not_fit_the_trials_are_named():
    with pytest.raises(InputError, match="Did you mean 'distance'"):
        build(["distanse"], 6)
    with pytest.raises(InputError, match="Block 'x' needs"):
        build(["distance"], 6, {"x": {"B": 1}})
    trials = {"stimulus": np.array(["A", "B"]), "rating": np.array([1, 8])}
    with pytest.raises(InputError, match="rating '8'"):
        build(["distance"], 6)["distance"].log_likelihood(trials)
