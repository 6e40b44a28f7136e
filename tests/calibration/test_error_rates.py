"""The first scenario of every check, on a few data sets. `benchmarks/run calibration` runs all."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, sem

from calibration import command, suite
from calibration.checks import anova, follow_ups
from calibration.harness import LIMIT, all_checks, any_rejects, misses, rejects
from calibration.nulls import GROUPS, MEASURES, Scenario
from conflab.seeds import stable_rng
from conflab.stats.cells import cell_means, complete_grid

CHECKS = all_checks()


def beyond_doubt(cases):
    """The cases with more errors than a method at the limit would make once in 1,000 runs."""
    return cases[binom.sf(cases["errors"] - 1, cases["results"], LIMIT) < 0.001]


@pytest.mark.parametrize("name", CHECKS)
def test_no_default_errs_far_more_often_than_it_states(name):
    check = CHECKS[name]
    cases = check.count(check.scenarios[0], 0, 0, check.quick)
    judged = cases[~cases["reference"]]
    assert cases.groupby("method")["results"].sum().min() > 0
    assert beyond_doubt(judged).empty, beyond_doubt(judged).to_string()


@pytest.mark.parametrize("check", [follow_ups.pooled_tukey, anova.anova], ids=lambda c: c.name)
def test_the_same_rule_catches_pooled_errors(check):
    """In Tukey's test of an interaction, and in the ANOVA of unequal groups."""
    caught = beyond_doubt(check.count(check.scenarios[0], 0, 0, check.quick))
    assert len(caught) > 0 and caught["method"].str.contains("pooled").all()


def test_the_command_fails_when_a_rate_is_too_high(monkeypatch, capsys):
    cases = follow_ups.pooled_tukey.count(follow_ups.PAIRS[0], 0, 0, suite.FEWEST)
    monkeypatch.setattr(suite, "run", lambda *_: cases)
    command.main([])
    assert "not judged" in capsys.readouterr().out
    cases["reference"] = False
    with pytest.raises(SystemExit, match="more than 7%"):
        command.main([])
    assert "**no**" in capsys.readouterr().out


def test_an_empty_result_is_no_success():
    outcomes = (
        rejects("", [0.01, 0.5, np.nan]),
        misses("", [1, -1, np.nan], [2, 1, np.nan], 0),
        any_rejects("", [0.5, np.nan, 0.01]),
        any_rejects("", []),
    )
    assert [(own.errors, own.results) for own in outcomes] == [(1, 2), (1, 2), (1, 1), (0, 0)]
    silent = pd.DataFrame([vars(outcomes[-1])]).assign(rate=np.nan)
    assert len(suite.failures(silent)) == 1


@pytest.mark.parametrize("measure", MEASURES)
def test_the_null_is_true_in_every_cell_of_groups_that_differ_in_spread(measure):
    scenario = Scenario(measure, (4000, 4000), (3, 2), spreads=(2, 1), trials=(2, 8))
    groups = scenario.draw(stable_rng(measure)).means().reshape(2, 4000, -1)
    assert np.abs((groups.mean(axis=1) - scenario.truth) / sem(groups, axis=1)).max() < 3.5
    assert (groups[0].std(axis=0) > groups[1].std(axis=0)).all()


def test_a_samples_shortcuts_give_what_conflab_makes_of_its_trials():
    scenario = GROUPS[-1]
    sample = scenario.draw(stable_rng(0))
    cells = cell_means(sample.trials(), scenario.measure, [*scenario.between, *scenario.within])
    pd.testing.assert_frame_equal(sample.cells(), cells)
    ours, theirs = sample.grid(), complete_grid(cells, scenario.within, between=scenario.between)
    np.testing.assert_allclose(ours.means, theirs.means)
    assert ours.groups.tolist() == theirs.groups.tolist() and len(ours.means) < len(sample.group)
