"""With d′ taken as known, and HMeta-d's priors, the posterior is the one that JAGS sampled."""

import numpy as np
import pytest

from conflab.stats.group.m_ratio import LOG_GRID, hmeta_d_sd
from conflab.stats.group.m_ratio_curves import fixed_d_prime
from conflab.stats.group.posterior import Prior
from conflab.stats.group.terms import infer
from harness import reference

PEER = reference("group_hmeta_d.tsv").set_index(["model", "parameter"])


def curves_of(table):
    sides = table.filter(regex=r"^s\d_").to_numpy(float).reshape(-1, 2, 2, 4)
    counts = np.stack([sides[:, :, 0, ::-1], sides[:, :, 1]], axis=2)
    return fixed_d_prime(counts, np.arange(len(table))).curves(np.exp(LOG_GRID))


def assert_agrees(terms, model, names):
    for term, parameter in names.items():
        ours, theirs = terms.set_index("term").loc[term], PEER.loc[model, parameter]
        assert ours["estimate"] == pytest.approx(theirs["mean"], abs=0.15 * theirs["sd"]), term
        assert ours["sd"] == pytest.approx(theirs["sd"], rel=0.1), term


def test_one_group():
    table = reference("group_counts.tsv")
    group = infer(LOG_GRID, curves_of(table), table, Prior(sd=hmeta_d_sd))
    assert_agrees(group.terms, "group", {"mean": "mu_logMratio", "sd": "sigma_logMratio"})
    theirs = PEER.loc["group"].loc[[f"Mratio[{n}]" for n in table["participant"]]]
    ours = np.exp(group.people["estimate"] + group.people["sd"] ** 2 / 2).to_numpy()
    assert np.abs((ours - theirs["mean"]) / theirs["sd"]).max() < 0.15


def test_regression():
    table, prior = reference("group_counts.tsv"), Prior(sd=hmeta_d_sd, tails=5)
    group = infer(LOG_GRID, curves_of(table), table, prior, covariates=["covariate"])
    names = {"mean": "mu_logMratio", "sd": "sigma_logMratio", "covariate": "mu_beta1"}
    assert_agrees(group.terms, "regression", names)


def test_two_conditions():
    """Here HMeta-d puts Gamma(0.001, 0.001) on each precision."""
    table = reference("group_paired_counts.tsv").sort_values("condition", kind="stable")
    curves = np.vstack([curves_of(own) for _, own in table.groupby("condition")])
    prior = Prior(sd=lambda sds: -1.002 * np.log(sds) - 0.001 / sds**2)
    terms = infer(LOG_GRID, curves, table, prior, within={"condition": [2, 1]}).terms
    names = {"condition: 1 − 2": "difference", "condition: correlation of 2 and 1": "rho"}
    assert_agrees(terms, "paired", names)
