"""Two parameters together: their surfaces against plain climbs, and the group's intervals."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.interpolate import CubicSpline

from conflab.fitting.curves import curve
from conflab.fitting.search import Search
from conflab.models.dual_decision.observers import build
from conflab.models.dual_decision.responses import Traits
from conflab.models.dual_decision.task import Staircase, draw_strengths, run_session
from conflab.seeds import stable_rng
from conflab.stats.group.bounded import normal_shares
from conflab.stats.group.parameters import IN_UNITS, Axis, Likelihoods, summary, terms
from conflab.stats.group.pool import means_of_groups
from conflab.studies.dual_decision.tables.group_recovery import simulated_pool

NAMES = ["confidence_bias", "confidence_variance"]


@pytest.mark.parametrize("lapse", [0.01, 0], ids=["at once", "searched"])
@pytest.mark.parametrize("levels", [[1], [0.5, 1, 6]], ids=["plain", "easy trials"])
def test_a_spline_through_a_surface_gives_the_likelihood_between_its_nodes(lapse, levels):
    rng, model = stable_rng("surface"), build(["bias_noise"], lapse)["bias_noise"]
    strengths = draw_strengths(levels, 250, rng)
    trials = run_session(Traits(1, 3, 1.5), strengths, rng, Staircase(1.5, 1.25, 3))
    search = Search(model, trials)
    top = search.climb(model.starts(trials)[0])
    nodes = pd.DataFrame(curve(model, trials, top.values, NAMES))
    grid = nodes.pivot(index=NAMES[0], columns=NAMES[1], values="log_likelihood")
    errors = []
    for log_bias, variance in rng.uniform([-0.5, 0], [3, 3.2], (40, 2)):
        exact = search.climb(np.array([1, np.exp(log_bias), variance]), [1, 2]).log_likelihood
        if exact > top.log_likelihood - 3:
            line = CubicSpline(np.log(grid.index), grid)(log_bias)
            errors.append(abs(CubicSpline(grid.columns, line)(variance) - exact))
    assert len(errors) > 5 and max(errors) < 0.12


def test_an_interval_covers_what_a_parameter_would_be_with_the_other_at_its_bound():
    """Only x - y is well measured, and it is 1. With y at 0, x has a t interval around 1."""
    lattices = [np.linspace(-1, 4, 49), np.linspace(0, 2, 49)]
    x, y = np.meshgrid(*lattices, indexing="ij")
    peaks = 1 + 0.4 * stats.norm.ppf(np.arange(0.025, 1, 0.05))[:, None, None]
    logs = -(((x - y - peaks) / 0.25) ** 2) / 2 - (y / 3) ** 2 / 2
    axes = [Axis("x", "linear", 0, 2, -1, 4), Axis("y", "linear", 0, 1, 0, 2)]
    rows = pd.DataFrame(terms(Likelihoods(axes, lattices, pd.RangeIndex(20), logs)))
    x, y = rows[rows["kind"] == "mean"].itertuples()
    assert y.ci_low == 0 and x.estimate > 1.3
    low, _ = stats.t.interval(0.95, 19, 1, stats.sem(peaks.ravel()))
    assert x.ci_low == pytest.approx(low, abs=0.03)


@pytest.mark.parametrize(("bias", "noise"), [(2, 0), (1, 1)])
def test_groups_from_a_pool_get_what_each_would_get_alone(bias, noise):
    session = {"participants": 30, "trials": 500, "levels": [0.2, 0.6, 1, 1.4, 1.8]}
    pool = simulated_pool(session, bias, noise, 0.3, 0.01, stable_rng("pool"))
    groups = [np.arange(0, 30, 2), np.arange(30)]
    for group, found in zip(groups, means_of_groups(pool, groups), strict=True):
        means = [row for row in terms(pool.sample(group)) if row["kind"] == "mean"]
        for axis, row, own in zip(pool.axes, means, found, strict=True):
            alone = axis.scaled([row[key] for key in IN_UNITS])
            np.testing.assert_allclose(axis.scaled(own), alone, atol=0.3 * row["sd"])


@settings(max_examples=30)
@given(st.floats(-3, 3), st.floats(1e-3, 5))
def test_shares_of_a_lattice_give_the_mean_of_a_normal_that_is_held_within_it(mean, sd):
    lattice = np.linspace(-1, 2, 13)
    (shares,) = normal_shares(lattice, np.array([mean]), np.array([sd]))
    values = (mean + sd * stats.norm.ppf(np.arange(0.5, 4000) / 4000)).clip(-1, 2)
    assert shares.min() > -1e-9 and shares.sum() == pytest.approx(1)
    assert shares @ lattice == pytest.approx(values.mean(), abs=2e-3)


@settings(max_examples=30)
@given(st.floats(0.2, 20), st.floats(0.2, 20))
def test_an_interval_leaves_out_one_tail_at_each_end_that_is_not_a_bound(a, b):
    posterior = stats.beta(a, b)
    found = summary(posterior.ppf(np.arange(0.5, 500) / 500), np.full(500, 1 / 500), 0, 1)
    held = posterior.cdf(found["ci_high"]) - posterior.cdf(found["ci_low"])
    bounds = [found["ci_low"] == 0, found["ci_high"] == 1].count(True)
    assert held == pytest.approx(0.95 + 0.025 * bounds, abs=0.003)
