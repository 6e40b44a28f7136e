"""With normal curves the posterior is known, up to a sum over a grid of its SDs."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal, norm

from conflab.stats.group.posterior import Prior
from conflab.stats.group.terms import infer

GRID = np.linspace(-4, 4, 21)


def normal_curves(seen, errors):
    return norm.logpdf(GRID, np.reshape(seen, (-1, 1)), np.reshape(errors, (-1, 1)))


def exact(seen, design, covariances, log_priors):
    """Means and SDs of N(0, 1) coefficients, and the posterior of each covariance of `seen`."""
    logs, means, variances = [], [], []
    for covariance in covariances:
        logs.append(multivariate_normal.logpdf(seen, cov=covariance + design @ design.T))
        weighted = np.linalg.solve(covariance, design).T
        own = np.linalg.inv(weighted @ design + np.eye(design.shape[1]))
        means.append(own @ weighted @ seen)
        variances.append(own)
    weights = np.exp(np.array(logs) + log_priors - max(logs))
    weights /= weights.sum()
    mean = weights @ means
    spread = np.cov(np.transpose(means), aweights=weights, ddof=0)
    return mean, np.tensordot(weights, variances, 1) + spread, weights


@pytest.mark.parametrize(("error", "sd"), [(0.4, 0.3), (0.05, 0.5), (0.3, 0)])
def test_mean_sd_and_slope_equal_the_closed_form(error, sd):
    rng = np.random.default_rng(1)
    age, errors = rng.normal(40, 10, 25), error * rng.uniform(0.7, 1.4, 25)
    z = (age - age.mean()) / age.std(ddof=1)
    seen = rng.normal(0.3 + 0.2 * z, np.hypot(sd, errors))
    units = pd.DataFrame({"participant": range(25), "age": age})
    group = infer(GRID, normal_curves(seen, errors), units, Prior(), covariates=["age"])
    sds = np.arange(0.002, 1.5, 0.004)
    covariances = [np.diag(errors**2 + own**2) for own in sds]
    design = np.column_stack([np.ones(25), z])
    mean, covariance, weights = exact(seen, design, covariances, -(sds**2) / 2)
    means = np.array([*mean, weights @ sds])
    spreads = np.sqrt([*np.diag(covariance), weights @ sds**2 - means[2] ** 2])
    found = group.terms.set_index("term").loc[["mean", "age", "sd"]]
    assert np.abs((found["estimate"] - means) / spreads).max() < 0.05
    assert found["sd"].to_numpy() == pytest.approx(spreads, rel=0.04)
    # Given the SD, a person's posterior mean is linear in what was seen.
    priors = [design @ design.T + own**2 * np.eye(25) for own in sds]
    own = weights @ [p @ np.linalg.solve(p + np.diag(errors**2), seen) for p in priors]
    assert np.abs((group.people["estimate"] - own) / group.people["sd"]).max() < 0.1


@pytest.mark.parametrize(("error", "correlation"), [(0.3, 0.6), (0.06, 0.9), (0.2, -0.6)])
def test_two_conditions_equal_the_closed_form(error, correlation):
    rng, people = np.random.default_rng(2), 14
    shape = np.array([[1, correlation], [correlation, 1]])
    seen = rng.multivariate_normal([0, 0.3], 0.25 * shape + error**2 * np.eye(2), people)
    units = pd.DataFrame({"participant": np.arange(people).repeat(2), "task": ["a", "b"] * people})
    curves = normal_curves(seen, np.full(seen.size, error))
    found = infer(GRID, curves, units, Prior(), within={"task": ["a", "b"]}).terms.set_index("term")

    sds = np.arange(0.02, 1.6, 0.04)
    a, b, r = (x.ravel() for x in np.meshgrid(sds, sds, np.arange(-0.99, 1, 0.02)))
    inner = np.moveaxis([[a * a + error**2, r * a * b], [r * a * b, b * b + error**2]], -1, 0)
    # The sample's mean and its scatter are independent, and the prior adds to the mean's variance.
    centre, outer = seen.mean(axis=0), inner / people + np.eye(2)
    scatter = (seen - centre).T @ (seen - centre)
    logs = (people - 1) * np.log(np.linalg.det(inner)) + np.log(np.linalg.det(outer))
    logs += np.sum(np.linalg.inv(inner) * scatter, axis=(1, 2)) + a * a + b * b
    logs += np.linalg.inv(outer) @ centre @ centre
    weights = np.exp((logs.min() - logs) / 2)
    weights /= weights.sum()
    means = np.linalg.inv(outer) @ centre @ [-1, 1]
    variances = (np.eye(2) - np.linalg.inv(outer)) @ [-1, 1] @ [-1, 1]
    for term, values, extra in (
        ("task: b − a", means, variances),
        ("task: correlation of a and b", r, 0),
    ):
        sd = np.sqrt(weights @ (values**2 + extra) - (weights @ values) ** 2)
        assert found.loc[term, "estimate"] == pytest.approx(weights @ values, abs=0.08 * sd)
        assert found.loc[term, "sd"] == pytest.approx(sd, rel=0.08)


def test_thousands_of_people_in_groups_give_the_true_values():
    rng, people = np.random.default_rng(3), 3000
    patient = np.arange(people) % 3 == 0
    seen = rng.normal(0.4 * patient, np.hypot(0.5, 0.3))
    units = pd.DataFrame({"participant": range(people), "group": np.where(patient, "p", "c")})
    curves = normal_curves(seen, np.full(people, 0.3))
    found = infer(GRID, curves, units, Prior(), {"group": ["c", "p"]}).terms.set_index("term")
    error = np.sqrt(sum(seen[own].var() / own.sum() for own in (patient, ~patient)))
    difference = seen[patient].mean() - seen[~patient].mean()
    assert found.loc["group: p − c", "estimate"] == pytest.approx(difference, abs=0.1 * error)
    assert found.loc["group: p − c", "sd"] == pytest.approx(error, rel=0.05)
    assert found.loc["sd", "estimate"] == pytest.approx(0.5, abs=0.03)


def test_flat_curves_give_back_the_prior():
    units = pd.DataFrame({"participant": range(6)})
    mean = infer(GRID, np.zeros((6, len(GRID))), units, Prior(0.5, 0.8)).terms.iloc[0]
    expected = [0.5, 0.8, *norm.ppf([0.025, 0.975], 0.5, 0.8)]
    assert list(mean[["estimate", "sd", "ci_low", "ci_high"]]) == pytest.approx(expected, abs=0.03)
