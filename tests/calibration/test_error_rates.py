"""The first scenario of every check, on a few data sets. `benchmarks/run calibration` runs all."""

import pytest
from scipy.stats import binom

from calibration.harness import LIMIT, all_checks

CHECKS = all_checks()


def beyond_doubt(cases):
    """The cases with more errors than a method at the limit would make once in 1,000 runs."""
    return cases[binom.sf(cases["errors"] - 1, cases["results"], LIMIT) < 0.001]


@pytest.mark.parametrize("name", CHECKS)
def test_no_default_errs_far_more_often_than_it_states(name):
    check = CHECKS[name]
    cases = check.count(check.scenarios[0], 0, 0, check.quick)
    judged = cases[~cases["reference"]]
    assert judged.groupby("method")["results"].sum().min() > 0
    assert beyond_doubt(judged).empty, beyond_doubt(judged).to_string()
