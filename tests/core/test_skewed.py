import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from conflab.skewed import cautious_t, mean_interval, reach
from conflab.stats.evidence import SkewedDifference


def t_interval(values):
    return stats.ttest_1samp(values, 0).confidence_interval()


def test_symmetric_values_get_the_t_interval():
    values = [1, 2, 4, 6, 7]
    assert mean_interval(values) == pytest.approx(tuple(t_interval(values)), rel=1e-5)


def test_the_long_side_reaches_halls_limit():
    values = np.random.default_rng(0).exponential(size=20)
    n, gamma = len(values), stats.skew(values, bias=False)

    def transformed(mean):  # Hall's S is the t statistic over the root of n.
        s = (values.mean() - mean) / values.std(ddof=1)
        return n**0.5 * (s + gamma * s**2 / 3 + gamma**2 * s**3 / 27 + gamma / (6 * n))

    high = optimize.brentq(lambda mean: transformed(mean) - stats.t.ppf(0.025, n - 1), 0, 50)
    assert mean_interval(values) == pytest.approx((t_interval(values).low, high))
    assert mean_interval(-values) == pytest.approx((-high, -t_interval(values).low))


def test_it_covers_the_mean_of_eight_exponential_values_where_the_t_interval_does_not():
    samples = np.random.default_rng(0).exponential(size=(8, 5000))
    ours, theirs = (
        np.mean((low <= 1) & (high >= 1))
        for low, high in (mean_interval(samples), t_interval(samples))
    )
    assert theirs < 0.91 and 0.93 < ours < 0.97


def test_equal_values_have_the_least_sd_and_one_value_has_no_interval():
    assert mean_interval([2] * 9) == (2, 2)
    assert mean_interval([2] * 9, 3) == pytest.approx(stats.t.interval(0.95, 8, loc=2))
    assert np.isnan(mean_interval([2])).all()


@given(st.floats(-1, 1), st.integers(1, 100))
def test_the_test_rejects_exactly_what_the_interval_leaves_out(skew, df):
    below, above = reach(skew, df)
    critical = stats.t.ppf(0.975, df)
    assert cautious_t(below, skew) == pytest.approx(critical, rel=1e-4)
    assert cautious_t(-above, skew) == pytest.approx(-critical, rel=1e-4)


def test_a_skewed_difference_is_significant_exactly_outside_its_interval():
    rng = np.random.default_rng(1)
    first, second = rng.exponential(2, 9), rng.exponential(1, 25)
    one = SkewedDifference.from_zero([*first, np.nan])
    assert one.interval() == pytest.approx(mean_interval(first))
    for difference in (one, SkewedDifference.between(first, second)):
        ps = [difference.t_test(limit)["p"] for limit in difference.interval()]
        assert ps == pytest.approx([0.05, 0.05])


@pytest.mark.parametrize("values", [[], [1], [2, 2, 2]])
def test_a_skewed_difference_without_spread_has_no_test(values):
    for found in (SkewedDifference.from_zero(values), SkewedDifference.between(values, [3, 3])):
        assert np.isnan([found.t_test()["p"], *found.interval()]).all()
