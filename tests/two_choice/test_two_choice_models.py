"""The formulas against statConfR, simulation and differences, and fits against other searches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2, norm

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.search import Scale
from conflab.models.adequacy import adequacy
from conflab.models.two_choice.adequacy import expectation
from conflab.models.two_choice.catalogue import MODELS, distinct
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel, build_models
from harness import reference

SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)
TWO_SPEEDS = {"speed": ["fast", "slow"]}
DESIGNS = [
    Design(4, 3),
    Design(2, symmetric=True, lapse=0.05),
    Design(3, scaled=True, lapse=True),
    Design(3, 2, vary={"noise": ["speed"], "criterion": ["speed"]}, factors=TWO_SPEEDS),
]


def shown(design, count, rng):
    return {
        "stimulus": rng.integers(2, size=count),
        "level": rng.integers(design.level_count, size=count),
        "strength": rng.choice([0.4, 0.8, 1.1, 1.7], count),
        "condition": rng.integers(len(design.conditions), size=count),
    }


def person(model, count, rng, **fixed):
    values = Scale(model).values(rng.uniform(0.2, 0.8, len(model.names)))
    values = model.borrow(values, fixed)
    trials = shown(model.design, count, rng)
    return values, trials | model.simulate(values, trials, rng)


def fit(models, trials):
    return {record["model"]: record for record in Fitter(models, SEARCH).fit(trials, 0)}


def our_values(row):
    """statConfR's parameters as ours."""
    name, c, sigma = row["model"], row["c"], row["sigma"]
    minus, plus = (
        side * np.array([row[f"theta_{word}.{j}"] for j in (1, 2, 3)])
        for side, word in ((-1, "minus"), (1, "plus"))
    )
    if name == "logwev":
        minus, plus = np.log(minus), np.log(plus)
    if name == "cas":
        sigma = np.sqrt(np.log1p(sigma**2))
    per_level = np.array([row[f"per_level_{k}"] for k in (1, 2, 3)])
    if name == "decay":
        minus, plus, sigma, per_level = (x / per_level[-1] for x in (minus, plus, sigma, per_level))
    anchors = {"wev": 1 - row["w"], "logwev": 1 - row["w"], "itgcm": row["m"], "cas": 0, "bch": 0}
    anchor = c * (anchors | {"rce": 0.5, "pe_flex": 0.5}).get(name, 1)
    extras = np.array([sigma, row["b"], row["m"], row["w"], *per_level[: 3 - (name == "decay")]])
    ordered = [row["d_1"], row["d_2"], row["d_3"]], [c], minus + anchor, plus - anchor
    return np.concatenate([*(np.diff(x, prepend=0) for x in ordered), extras[~np.isnan(extras)]])


@pytest.mark.parametrize(
    "row", reference("two_choice_probabilities.tsv").to_dict("records"), ids=lambda r: r["model"]
)
def test_cell_probabilities_are_the_references(row):
    model, rng = TwoChoiceModel(row["model"], Design(4, 3)), np.random.default_rng(0)
    counts = model.design.count(person(model, 200, rng)[1])
    chances, _ = model.predict(our_values(row), counts)
    assert chances.ravel() == pytest.approx(np.array(row["probability"].split(), float), abs=1e-8)


def test_unequal_variances_follow_the_closed_form():
    model = TwoChoiceModel("sdt_unequal", Design(2))
    counts = model.design.count(person(model, 50, np.random.default_rng(0))[1])
    chances, _ = model.predict(np.array([1.2, 0.1, 0.5, 0.7, 1.4]), counts)
    for stimulus, evidence in enumerate([norm(-0.6, 1), norm(0.6, 1.4)]):
        masses = np.diff(evidence.cdf([-np.inf, -0.4, 0.1, 0.8, np.inf]))
        assert chances[stimulus].ravel() == pytest.approx(masses[[1, 0, 2, 3]])


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("name", MODELS)
def test_simulators_agree_with_likelihoods(name, design):
    model = TwoChoiceModel(name, design)
    values, trials = person(model, 60_000, np.random.default_rng(1))
    found = expectation(model, values, trials)
    assert found.expected.sum() == pytest.approx(60_000)
    common = found.expected > 5
    statistic = np.sum((found.observed - found.expected)[common] ** 2 / found.expected[common])
    assert chi2.sf(statistic, common.sum()) > 1e-4


@pytest.mark.parametrize("name", MODELS)
@given(st.sampled_from(DESIGNS), st.integers(0, 10**6))
def test_gradients_equal_differences(name, design, seed):
    model = TwoChoiceModel(name, design)
    values, trials = person(model, 100, np.random.default_rng(seed))
    height, steps = model.log_likelihood(trials), 1e-6 * np.eye(len(values))
    differences = [(height(values + step) - height(values - step)) / 2e-6 for step in steps]
    assert model.scoring(trials)(values)[1] == pytest.approx(differences, rel=1e-4, abs=1e-3)


def test_fits_reach_the_best_known(masked):
    best = reference("two_choice_best_fits.tsv").set_index("participant")
    fits = Fitter(build_models(list(best), Design(5, 5, padding=0.1)), SEARCH).fit_table(masked)
    ours = fits.pivot(index="participant", columns="model", values="log_likelihood")
    assert np.abs((ours + best).to_numpy()).max() < 0.01
    assert fits["converged"].all()


@pytest.mark.parametrize("design", DESIGNS)
def test_newton_reaches_what_a_gradient_search_does(design, monkeypatch):
    models = build_models(list(MODELS), design)
    _, trials = person(TwoChoiceModel("wev", design), 600, np.random.default_rng(2))
    ours = fit(models, trials)
    monkeypatch.setattr("conflab.fitting.search.ModelWithInformation", type(None))
    others = fit(models, trials)
    for name, other in others.items():
        assert ours[name]["log_likelihood"] > other["log_likelihood"] - 0.01
    newton, gradient = (sum(x["evaluations"] for x in fits.values()) for fits in (ours, others))
    assert newton < gradient


def test_equal_models_are_fitted_once():
    assert distinct(["logwev", "wev", "cas", "gn"], Design(4, 3)) == ["wev", "cas", "gn"]
    one_level = build_models(list(MODELS), Design(4))
    assert one_level["gn"].same_as == ["wev", "logwev", "decay"]
    assert one_level["sdt"].same_as == ["bch"]
    assert "visibility_weight" not in TwoChoiceModel("wev", Design(4)).names


@pytest.mark.parametrize("design", [Design(2), Design(4), *DESIGNS])
def test_every_parameter_is_identified(design):
    for name, model in build_models(list(MODELS), design).items():
        values, trials = person(model, 500, np.random.default_rng(3))
        slopes = model.predict(values, design.count(trials))[1].reshape(-1, len(values))
        assert np.linalg.matrix_rank(slopes, tol=1e-8) == len(values), name


def test_a_level_that_a_person_never_met_is_not_counted():
    model = TwoChoiceModel("sdt", Design(3, 3))
    _, trials = person(model, 900, np.random.default_rng(4))
    kept = {name: column[trials["level"] != 1] for name, column in trials.items()}
    found = fit({"sdt": model}, kept)["sdt"]
    two = fit(build_models(["sdt"], Design(3, 2)), kept | {"level": kept["level"] // 2})["sdt"]
    assert found["aic"] == pytest.approx(two["aic"])
    assert found["sensitivity_3"] == pytest.approx(two["sensitivity_2"], abs=1e-3)
    assert np.isnan([found["sensitivity_step_2"], found["sensitivity_2"]]).all()
    assert model.log_likelihood(kept)(model.values_from(found)) == found["log_likelihood"]


def test_noise_is_recovered_in_each_condition():
    model = TwoChoiceModel("gn", Design(4, 2, vary={"noise": ["speed"]}, factors=TWO_SPEEDS))
    truth = {"noise[speed=fast]": 1.2, "noise[speed=slow]": 0.4}
    found = fit({"gn": model}, person(model, 100_000, np.random.default_rng(5), **truth)[1])["gn"]
    assert {name: found[name] for name in truth} == pytest.approx(truth, abs=0.06)


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("oddity", ["no errors", "all wrong", "two ratings", "few trials"])
def test_odd_people_get_finite_fits(oddity, design):
    rng = np.random.default_rng(6)
    _, trials = person(TwoChoiceModel("sdt", design), 25 if oddity == "few trials" else 200, rng)
    trials |= {
        "no errors": {"response": trials["stimulus"]},
        "all wrong": {"response": 1 - trials["stimulus"]},
        "two ratings": {"rating": rng.choice([1, design.ratings], 200)},
    }.get(oddity, {})
    for name, record in fit(build_models(list(MODELS), design), trials).items():
        assert -len(trials["rating"]) * 10 < record["log_likelihood"] < 0, name


@pytest.mark.parametrize(
    ("column", "reason"), [("rating", "does not vary"), ("response", "never given")]
)
def test_a_constant_answer_is_not_fitted(column, reason):
    model = TwoChoiceModel("gn", Design(4))
    _, trials = person(model, 100, np.random.default_rng(7))
    assert reason in fit({"gn": model}, trials | {column: np.ones(100, int)})["gn"]["failure"]


def test_adequacy_passes_the_true_model_and_fails_a_wrong_one():
    models, rng = build_models(["wev", "sdt"], Design(4, 3)), np.random.default_rng(8)
    _, trials = person(models["wev"], 3000, rng, visibility_weight=0.6)
    fits = fit(models, trials)
    true, wrong = (
        adequacy(expectation(model, model.values_from(fits[name]), trials), rng)
        for name, model in models.items()
    )
    assert true.p > 0.05
    assert wrong.p < 0.01
    assert wrong.misfit > 2 * true.misfit
