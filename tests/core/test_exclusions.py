import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from conflab.errors import InputError
from conflab.trials.exclusions import clean

LIMITS = {"min_rt": 0.2, "max_rt": 10, "min_accuracy": 0.6, "max_ceiling_share": 0.9}
LIMITS |= {"min_confidence_rt": 0.2, "max_confidence_rt": 10}


def person(name, correct=(1,) * 10, confidence=(0.5,) * 10, decision=(1,) * 10, rating=(1,) * 10):
    columns = {"correct": correct, "confidence": confidence}
    return pd.DataFrame(
        {"participant": name, **columns, "decision_rt": decision, "confidence_rt": rating}
    )


def test_each_rule_removes_what_it_should_and_keeps_values_at_the_limit():
    people = [
        person("quick", decision=[0.1, 0.2] + [1] * 8, rating=[1, 1, 0.19] + [1] * 7),
        person("slow", decision=[10, 11] + [1] * 8, rating=[1, 11, 12] + [1] * 7),
        person("guessing", correct=[1] * 5 + [0] * 5),
        person("borderline", correct=[1] * 6 + [0] * 4, confidence=[1] * 9 + [0.9]),
        person("certain", confidence=[1] * 10),
    ]
    cleaned = clean(pd.concat(people, ignore_index=True), LIMITS, (0, 1))
    assert cleaned.log.to_numpy().tolist() == [
        ["quick", "min_rt", 1],
        ["slow", "max_rt", 1],
        ["quick", "min_confidence_rt", 1],
        ["slow", "max_confidence_rt", 1],
        ["guessing", "min_accuracy", 10],
        ["certain", "max_ceiling_share", 10],
    ]
    assert cleaned.trials["participant"].value_counts().to_dict() == {
        "borderline": 10,
        "quick": 8,
        "slow": 8,
    }


@given(st.integers(0, 999))
def test_every_trial_is_accounted_for_and_cleaning_twice_removes_no_more(seed):
    rng = np.random.default_rng(seed)
    draws = [
        (rng.random(20) < 0.7, rng.uniform(0, 9, 20).clip(0, 1), *rng.lognormal(0, 1.3, (2, 20)))
        for _ in range(8)
    ]
    trials = pd.concat(
        [person("good"), *(person(str(i), *d) for i, d in enumerate(draws))], ignore_index=True
    )
    cleaned = clean(trials, LIMITS, (0, 1))
    assert len(cleaned.trials) + cleaned.log["trials_removed"].sum() == len(trials)
    assert clean(cleaned.trials, LIMITS, (0, 1)).log.empty


def test_a_rule_that_leaves_nothing_is_named():
    with pytest.raises(InputError, match="min_rt"):
        clean(person("a"), {"min_rt": 200})


def test_times_are_judged_against_each_persons_own_mean_and_sd():
    # Nine equal values and one other put that one 9 / √10 = 2.85 SDs from the mean.
    people = [person("a", decision=[1] * 9 + [2]), person("b", rating=[20] * 9 + [19])]
    trials = pd.concat([*people, person("steady", decision=[0.1] * 10)], ignore_index=True)
    log = clean(trials, {"rt_sd": 2.8, "confidence_rt_sd": 2.8}).log
    assert log.to_numpy().tolist() == [["a", "rt_sd", 1], ["b", "confidence_rt_sd", 1]]
    assert clean(trials, {"rt_sd": 2.9, "confidence_rt_sd": 2.9}).log.empty


@pytest.mark.parametrize("chance", [0.5, 0.25])
def test_accuracy_must_be_above_chance_by_a_binomial_test(chance):
    trials = pd.concat([person(str(k), correct=np.arange(10) < k) for k in range(11)])
    kept = clean(trials, {"above_chance": 0.05, "chance": chance}).trials["participant"].unique()
    passing = [k for k in range(11) if binomtest(k, 10, chance, "greater").pvalue < 0.05]
    assert list(map(int, kept)) == passing
    with pytest.raises(InputError, match=r"needs 'exclude\.chance'"):
        clean(trials, {"above_chance": 0.05})


def test_too_large_a_share_of_any_one_rating_excludes_a_person():
    ratings = {"stuck": [2] * 8 + [1, np.nan], "at the limit": [1] * 8 + [2, 3]}
    trials = pd.concat([person(name, confidence=own) for name, own in ratings.items()])
    assert clean(trials, {"max_rating_share": 0.8}).log["participant"].tolist() == ["stuck"]


def test_named_participants_are_excluded_with_their_reasons():
    trials = pd.concat(map(person, ["P1", "P2", "P3", "P4"]))
    cleaned = clean(trials, {"participants": {"p1": "asleep", "P2": "ill", "P4": "asleep"}})
    assert set(cleaned.trials["participant"]) == {"P3"}
    by_reason = cleaned.summary.set_index("reason")["participants_removed"]
    assert by_reason.to_dict() == {"asleep": 2, "ill": 1}
    with pytest.raises(InputError, match="names 'P55', who has no trials"):
        clean(trials, {"participants": {"P55": "ill"}})
