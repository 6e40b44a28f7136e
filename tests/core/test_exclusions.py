import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conflab.errors import InputError
from conflab.trials.exclusions import clean

LIMITS = {"min_rt": 0.2, "max_rt": 10, "min_accuracy": 0.6, "max_ceiling_share": 0.9}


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
        ["quick", "min_rt", 2],
        ["slow", "max_rt", 2],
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
