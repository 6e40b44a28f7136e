"""The hierarchical M-ratio at the extremes: very few trials each, and a level at ceiling."""

import numpy as np

from calibration.checks.group_m_ratio import Sample


def test_errors_in_d_prime_pass_neither_for_spread_nor_for_certainty():
    sample = Sample((3000,), 40, (1.0,), mean=-0.3, sd=0.3)
    trials, _ = sample.draw(np.random.default_rng(1))
    mean, sd = sample.fit(trials).terms.itertuples()
    assert sd.ci_low < 0.3 < sd.ci_high
    assert mean.ci_low < -0.3 < mean.ci_high < 0


def test_a_level_at_ceiling_does_not_hide_a_high_m_ratio():
    sample = Sample((12,), 4000, (1, 2, 6), mean=0.4, sd=0.1)
    trials, values = sample.draw(np.random.default_rng(1))
    people = sample.fit(trials).people
    np.testing.assert_allclose(people["estimate"], values[:, 0], atol=0.2)
    assert (people["ci_high"] - people["ci_low"]).max() < 0.4
