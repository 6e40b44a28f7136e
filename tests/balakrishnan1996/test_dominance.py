from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from conflab.errors import InputError
from conflab.stats.dominance import TESTS, dominance_tests, permutation_test, statistics
from conflab.stats.rating_curves import ab_curves, group_curves, participant_curves
from conflab.stats.ratings import from_choices
from harness import reference

COUNTS = st.integers(2, 8).flatmap(
    lambda k: st.tuples(*[st.lists(st.integers(0, 12), min_size=k, max_size=k).filter(any)] * 2)
)


def ratings(**people):
    return pd.DataFrame(
        [
            {"participant": person, "stimulus": stimulus, "rating": rating}
            for person, both in people.items()
            for stimulus, counts in zip("AB", both, strict=True)
            for rating, count in enumerate(counts, start=1)
            for _ in range(count)
        ]
    )


def test_worked_example():
    found = statistics(np.array([30, 20, 25, 15, 10]), np.array([10, 20, 15, 25, 30]))
    np.testing.assert_allclose(found, [1.27344, 0, 0, 0], atol=5e-6)


def test_two_reversed_ratings_give_the_usual_contingency_statistics():
    table = np.array([[12, 30], [25, 14]])
    deviance = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    pearson = chi2_contingency(table, correction=False).statistic
    np.testing.assert_allclose(statistics(*table), [*[deviance] * 3, np.sqrt(pearson * 80 / 81)])


def test_p_values_match_every_relabelling():
    a, b = np.array([1, 3, 0, 2]), np.array([3, 0, 2, 1])
    given_ratings = np.repeat(np.arange(4), a + b)
    dealt = np.array([np.bincount(c, minlength=4) for c in combinations(given_ratings, 6)])
    each = np.array([statistics(a + b - counts, counts) for counts in dealt])
    exact = (each >= statistics(a, b) - 1e-9).mean(axis=0)
    _, p = permutation_test(a, b, 60_000, np.random.default_rng(1))
    np.testing.assert_allclose(p, exact, atol=0.008)


def test_false_alarms_are_near_five_percent():
    rng = np.random.default_rng(2)
    samples = rng.multinomial(240, np.full(6, 1 / 6), (1500, 2))
    rates = np.mean([permutation_test(a, b, 199, rng)[1] <= 0.05 for a, b in samples], axis=0)
    expected = reference("dominance_calibration.tsv").query(
        "truth == 'identical' and n_per_stimulus == 240"
    )
    assert list(expected["test"]) == list(TESTS)
    np.testing.assert_allclose(rates, 0.05, atol=0.016)
    np.testing.assert_allclose(rates, expected["reject_permutation"], atol=0.018)


def test_a_real_violation_is_found():
    found = dominance_tests(ratings(wide=([10, 80, 80, 30], [50, 20, 30, 100]))).set_index("test")
    assert (found.loc[["certainty", "convexity", "distribution"], "p"] < 0.001).all()


@given(COUNTS)
def test_statistics_are_finite_and_keep_the_hierarchy(counts):
    a, b = map(np.array, counts)
    certainty, hazard, convexity, distribution = found = statistics(a, b)
    assert np.isfinite(found).all()
    assert certainty > 0 or not found.any()
    assert distribution == 0 or (hazard > 0 and convexity > 0)
    np.testing.assert_allclose(statistics(np.insert(a, 1, 0), np.insert(b, 1, 0)), found)
    np.testing.assert_allclose(statistics(b[::-1], a[::-1]), found[[0, 2, 1, 3]], atol=1e-9)
    assert not any(np.isinf(curve).any() for curve in ab_curves(a, b).values())


def test_a_participant_does_not_depend_on_the_others():
    one = ([5, 9, 4], [8, 3, 9])
    alone = dominance_tests(ratings(p=one))
    together = dominance_tests(ratings(q=([3, 2, 1, 4], [0, 0, 0, 0]), p=one))
    pd.testing.assert_frame_equal(together[4:].reset_index(drop=True), alone)
    assert together["p"][:4].isna().all()


def test_curves_match_the_reference():
    expected = reference("dominance_pratte_pooled.tsv")
    curves = ab_curves(expected["n_new"].to_numpy(), expected["n_old"].to_numpy())
    columns = {"certainty": "P_old_given_k", "hazard": "U", "convexity": "V", "cumulative_a": "H_A"}
    for curve, column in columns.items():
        np.testing.assert_allclose(curves[curve][1:], expected[column], atol=6e-6)


def test_group_curves_keep_an_order_that_pooling_breaks():
    people = {"p": ([0, 90, 10, 0], [0, 10, 90, 0]), "q": ([30, 25, 25, 20], [20, 25, 25, 30])}
    assert statistics(*np.sum(list(people.values()), axis=0))[:3].all()
    means = group_curves(participant_curves(ratings(**people))).groupby("curve")
    assert means["mean"].is_monotonic_increasing.all()
    np.testing.assert_allclose(means.get_group("certainty")["mean"], [0.25, 0.3, 0.7, 0.75])
    assert list(means.get_group("certainty")["n"]) == [1, 2, 2, 1]


def test_choices_and_confidence_become_bipolar():
    trials = pd.DataFrame(
        {
            "participant": "p",
            "stimulus": ["left", "right", "left", "right", "left"],
            "response": ["left", "left", "right", "right", "left"],
            "confidence": [100, 50, 50, 100, np.nan],
        }
    )
    assert list(from_choices(trials)["rating"]) == [1, 2, 3, 4]
    assert list(from_choices(trials, a="right")["rating"]) == [4, 3, 2, 1]
    assert list(from_choices(trials)["stimulus"]) == list("ABAB")
    with pytest.raises(InputError, match="response 'up' is neither"):
        from_choices(trials.assign(response="up"))


def test_a_slider_is_cut_into_rising_levels():
    rng = np.random.default_rng(3)
    confidence = np.sort(np.clip(rng.normal(0.8, 0.4, 500), 0, 1))
    columns = {"participant": "p", "stimulus": np.arange(500) % 2, "response": 1}
    rating = from_choices(pd.DataFrame(columns | {"confidence": confidence}))["rating"]
    assert rating.is_monotonic_increasing
    assert 6 <= rating.nunique() <= 10
    assert set(confidence[rating == rating.max()]) == {1}


@pytest.mark.parametrize("rating", [0, 2.5, np.nan, "high"])
def test_a_bad_rating_is_refused_by_row(rating):
    trials = pd.DataFrame({"participant": "p", "stimulus": ["A", "B"], "rating": [1, rating]})
    with pytest.raises(InputError, match="Column 'rating', row 1"):
        dominance_tests(trials)
