"""The mixed model with continuous predictors, against R and against whole matrices."""

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import block_diag

from conflab.stats.jackknife import Jackknife
from conflab.stats.reml import CrossProducts, fit_reml
from harness import reference


def invented():
    """14 people with 6 to 45 trials. No random numbers, so R saw these."""
    person = np.repeat(np.arange(14), 6 + 3 * np.arange(14))
    row = np.arange(len(person))
    x, age, level = np.sin(1.7 * row) + np.cos(person), np.sin(2.0 * person), np.cos(3.0 * person)
    slope = 0.4 + 0.5 * level + 0.5 * np.sin(person**2.0)
    y = level + slope * x + 0.3 * age + np.sin(row**2.0)
    return pd.DataFrame({"person": person, "intercept": 1.0, "x": x, "age": age, "y": y})


def products(trials, fixed, random):
    return CrossProducts.of(
        (own[fixed].to_numpy(), own[random].to_numpy(), own["y"].to_numpy())
        for _, own in trials.groupby("person")
    )


def errors_and_df(data, fit):
    jackknife = Jackknife.of(data, fit, np.zeros(len(data.zz), int))
    tests = [jackknife.test(row[None]) for row in np.eye(len(fit.coefficients))]
    return abs(fit.coefficients) / np.sqrt([t.f for t in tests]), np.array([t.df2 for t in tests])


def test_without_shrinkage_the_fit_is_lme4s_and_the_errors_are_clubsandwichs():
    theirs = reference("mixed_invented_regression.tsv")
    data = products(invented(), ["intercept", "x", "age"], ["intercept", "x"])
    fit = fit_reml(data, [1, 1], shrinkage=0)
    assert fit.coefficients == pytest.approx(theirs["estimate"].to_numpy(), abs=1e-4)
    covariance = fit.residual_variance * fit.root @ fit.root.T
    assert covariance == pytest.approx(
        theirs[["with_intercept", "with_x"]][:2].to_numpy(), rel=2e-3
    )
    errors, df = errors_and_df(data, fit)
    assert errors == pytest.approx(theirs["se_cr3"].to_numpy() * (13 / 14) ** 0.5, rel=1e-3)
    # Ours allow for the most influential people being the most spread.
    assert (df <= theirs["df_cr3"]).all() and (df > 0.75 * theirs["df_cr3"]).all()


def test_the_error_is_that_of_leaving_each_person_out_of_generalised_least_squares():
    trials, fixed, random = invented(), ["intercept", "x", "age"], ["intercept", "x"]
    data = products(trials, fixed, random)
    fit = fit_reml(data, [1, 1], shrinkage=8)

    def estimate(kept):
        z = block_diag(*(own[random].to_numpy() @ fit.root for _, own in kept.groupby("person")))
        weighted = np.linalg.solve(np.eye(len(z)) + z @ z.T, kept[fixed]).T
        return np.linalg.solve(weighted @ kept[fixed], weighted @ kept["y"])

    assert fit.coefficients == pytest.approx(estimate(trials))
    shifts = [estimate(trials[trials["person"] != i]) - fit.coefficients for i in range(14)]
    assert errors_and_df(data, fit)[0] == pytest.approx(np.sqrt(13 * np.square(shifts).mean(0)))


def test_a_real_regression_with_a_singular_covariance_agrees_with_lme4(mirror):
    raw = pd.read_csv(mirror / "confidence_database/data_Maniscalco_2017_expt2.csv")
    raw = raw.dropna(subset=["Response", "Confidence"]).query("RT_dec > 0")
    correct, level = 1.0 * (raw["Stimulus"] == raw["Response"]), raw["ContrastLevel"] - 2
    theirs = reference("mixed_real_regression.tsv")
    terms = list(theirs["term"])
    columns = [1.0, correct, level, np.log(raw["RT_dec"]), correct * level]
    trials = pd.DataFrame(dict(zip(terms, columns, strict=True)))
    data = products(trials.assign(person=raw["Subj_idx"], y=raw["Confidence"]), terms, terms)
    assert data.trials == 20850

    fit = fit_reml(data, [1] * 5, shrinkage=0)
    sds = np.sqrt(fit.residual_variance * np.sum(fit.root**2, axis=1))
    assert sds == pytest.approx(theirs["sd_between_people"].to_numpy(), rel=0.01)
    assert (abs(fit.coefficients - theirs["estimate"]) < 0.01 * theirs["se"]).all()
    assert errors_and_df(data, fit)[0] == pytest.approx(theirs["se"].to_numpy(), rel=0.02)
