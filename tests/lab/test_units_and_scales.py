"""Units, scales and later screens: the right values, or a message with the key that settles it."""

import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError
from conflab.lab.examples import two_choices

ROLES = {"participant": "subject", "confidence": "confidence", "correct": "correct"}


@pytest.fixture
def people():
    table = two_choices(4, 480).query("confidence > 0").reset_index(drop=True)
    return table.assign(correct=1 * (table["stimulus"] == table["response"]))


def pooled(study):
    return study.table("metacognition").query("scope == 'all'")


def test_one_file_in_ms_is_refused_by_name_and_can_be_declared(case):
    with pytest.raises(
        InputError, match=r"data/P(\d).csv, column 'rt'.*files: \[.data/P\1.csv"
    ) as refusal:
        case("one_file_in_ms")
    file = str(refusal.value).split(",")[0]
    ours = case("one_file_in_ms", exceptions=[{"files": file, "rt_unit": "ms"}]).table("trials")
    clean = case("slider_meaning", data="trials.csv").table("trials")
    assert ours["decision_rt"].tolist() == pytest.approx(clean["decision_rt"].tolist())


@pytest.mark.parametrize(
    ("rows", "message", "picked"),
    [
        ("subject == '003'", r"participant 003 .*participants: \[.003", {"participants": "003"}),
        ("block == 'odd'", "row 102: .* begins 10 or more times", {"where": {"block": "odd"}}),
    ],
)
def test_a_person_or_a_block_in_another_unit_is_refused(rows, message, picked, people, study):
    people["block"] = np.where(people.index.isin(range(100, 160)), "odd", "usual")
    expected = study(people).all_trials["decision_rt"]
    with pytest.raises(InputError, match=message):
        study(people.assign(rt=people["rt"].mask(people.eval(rows), people["rt"] / 1000)))
    read = study(exceptions=[picked | {"rt_unit": "s"}]).all_trials
    assert read["decision_rt"].tolist() == pytest.approx(expected.tolist())


def test_each_time_can_have_its_own_unit(case):
    for unit in ("s", "ms"):
        with pytest.raises(InputError, match="Each time can have its own"):
            case("two_time_units", rt_unit=unit)
    study = case("two_time_units", rt_unit={"decision_rt": "s", "confidence_rt": "MS"})
    means = study.table("trials")[["decision_rt", "confidence_rt"]].mean()
    assert means.tolist() == pytest.approx([0.7, 0.95])


def test_a_limit_in_ms_and_a_code_among_times_are_refused(people, study):
    with pytest.raises(InputError, match="For 3000 ms, write 3"):
        study(people, exclude={"max_rt": 3000})
    people.loc[7, "rt"] = 9999
    with pytest.raises(InputError, match="row 9: '9999' looks like a code"):
        study(people)
    assert study(missing=[9999]).all_trials["decision_rt"].isna().sum() == 1


def test_the_lower_limit_on_decisions_spares_fast_ratings(case):
    assert case("min_rt_hits_confidence").table("trials")["correct"].mean() == 0.75


def test_a_bipolar_rating_is_refused_until_it_is_folded(case):
    with pytest.raises(InputError, match="confidence_direction: bipolar"):
        case("bipolar_rating")
    unscored = {"participant": "id", "stimulus": "stim", "confidence": "rating"}
    with pytest.raises(InputError, match="confidence_direction: bipolar"):
        case("bipolar_rating", columns=unscored)
    for changes in ({}, {"columns": unscored}, {"columns": unscored, "confidence_ends": [0, 1]}):
        measures = pooled(case("bipolar_rating", confidence_direction="bipolar", **changes))
        assert measures[["d_prime", "m_ratio"]].mean().tolist() == pytest.approx(
            [1.43, 1.04], abs=0.006
        )


@pytest.mark.parametrize(("scale", "step"), [([-4, 4], 1), ([-100, 100], 25), ([0, 1], 0.125)])
def test_a_signed_rating_folds_to_the_distance_from_its_middle(scale, step, people, study):
    signed = people["confidence"] * np.where(people["response"] == "R", step, -step) + np.mean(
        scale
    )
    with pytest.raises(InputError, match="confidence_direction: bipolar"):
        study(people.assign(confidence=signed), confidence_scale=scale)
    read = study(confidence_scale=scale, confidence_direction="bipolar").all_trials
    assert read["confidence"].tolist() == (step * people["confidence"]).tolist()


def test_a_scale_on_which_lower_is_surer_is_refused_until_it_is_declared(people, study):
    with pytest.raises(InputError, match="confidence_direction: lower"):
        study(people.assign(confidence=5 - people["confidence"]))
    assert (
        study(confidence_direction="lower").all_trials["confidence"].tolist()
        == people["confidence"].tolist()
    )
    assert len(study(confidence_direction="higher").all_trials) == len(people)


def test_so_is_one_person_who_had_the_scale_the_other_way_round(people, study):
    turned = people["confidence"].mask(people["subject"] == "002", 5 - people["confidence"])
    with pytest.raises(InputError, match=r"participants: \[.002.\], confidence_direction: lower"):
        study(people.assign(confidence=turned))
    read = study(exceptions={"participants": "002", "confidence_direction": "lower"}).all_trials
    assert read["confidence"].tolist() == people["confidence"].tolist()


@pytest.mark.parametrize("seed", range(20))
def test_ratings_that_know_nothing_are_not_taken_for_reversed(seed, trials, study):
    assert len(
        study(trials.assign(confidence=np.random.default_rng(seed).integers(1, 5, 192))).all_trials
    )


def test_one_person_on_a_smaller_scale_is_refused_and_can_be_stretched(people, study):
    slider = (people["confidence"] - 1) * 30 + people.index % 11
    shares = slider.mask(people["subject"] == "004", slider / 100)
    with pytest.raises(InputError, match=r"participant 004 .*confidence_scale: \[0, 1\]"):
        study(people.assign(confidence=shares), confidence_scale=[0, 100])
    own = [{"participants": "004", "confidence_scale": [0, 1]}]
    read = study(confidence_scale=[0, 100], exceptions=own, confidence_cuts=[30, 60, 90]).all_trials
    assert read["confidence"].tolist() == slider.tolist()
    assert read["confidence:rating"].tolist() == people["confidence"].tolist()


def test_recoding_the_choice_leaves_the_rating_under_the_same_heading(case):
    study = case("recode_hits_rating")
    assert study.table("trials")["confidence"].value_counts().sort_index().tolist() == [
        63,
        86,
        74,
        65,
    ]
    study = case("recode_hits_rating", within=[])
    assert pooled(study)["meta_d"].median() == pytest.approx(0.94, abs=0.005)


def test_recode_and_missing_can_address_one_role(case):
    keys = {
        "recode": {"response": {0: 1, 1: 2}, "confidence": {0: 1}},
        "missing": {"confidence": 3},
    }
    counts = case("recode_hits_rating", **keys).table("trials")["confidence"].value_counts()
    assert counts.to_dict() == {1: 63 + 86, 2: 74}
    with pytest.raises(InputError, match="occurs as confidence and as response"):
        case("recode_hits_rating", recode={"response": {0: 1, 1: 2, 2: 3}})


def test_a_code_for_all_columns_may_not_remove_the_errors(trials, study):
    with pytest.raises(InputError, match="for accuracy too"):
        study(trials, missing=[-99, 0])


def test_an_unrated_trial_does_not_take_the_rating_of_one_that_is_not_kept(case):
    study = case("keep_steals_rating", within=[])
    assert study.table("trials")["confidence"].count() == 144
    assert pooled(study)["auroc2"].median() == pytest.approx(0.83, abs=0.005)


@pytest.mark.parametrize("other", ["vision", "dropped", "next person"])
def test_a_rating_belongs_to_the_decision_just_before_it(other, study):
    def trial(person, task, rating=None, bad=0):
        screens = [(task, 1, None), ("feedback", 1, None), ("rating", None, rating)]
        return [(person, *screen, bad) for screen in screens[: 3 if rating else 2]]

    strays = {"vision": trial("a", "vision", 4), "dropped": trial("a", "memory", 4, bad=1)}
    strays["next person"] = trial("b", "memory", 4)[2:]
    rows = [
        *trial("a", "memory", 2),
        *trial("a", "memory"),
        *strays[other],
        *trial("b", "memory", 3, 2),
    ]
    table = pd.DataFrame(rows, columns=["subject", "task", "correct", "answer", "bad"])
    columns = ROLES | {"confidence": {"column": "answer", "from": {"task": "rating"}}}
    keys = {"keep": {"task": "memory"}, "drop": {"bad": 1} if other == "dropped" else None}
    read = study(table, columns=columns, within=[], between=[], **keys).all_trials
    assert read["confidence"].fillna(0).tolist() == [2, 0, 3]


def test_a_counterbalanced_scale_names_all_its_suspects_at_once(study):
    table = two_choices(12, 240).query("confidence > 0")
    table = table.assign(correct=1 * (table["stimulus"] == table["response"]))
    turned = table["confidence"].mask(table["group"] == "trained", 5 - table["confidence"])
    suspects = "".join(
        f"(?=.*{name})" for name in table.query("group == 'trained'")["subject"].unique()
    )
    with pytest.raises(InputError, match=f"participants: {suspects}.*'where'"):
        study(table.assign(confidence=turned))
    own = {"where": {"group": "trained"}, "confidence_direction": "lower"}
    assert study(exceptions=own).all_trials["confidence"].tolist() == table["confidence"].tolist()


def test_a_rating_before_its_decision_is_refused_until_it_is_declared(trials, study):
    trials = trials.query("confidence > 0")
    bets, choices = (
        trials.assign(task="bet", correct=None),
        trials.assign(task="choice", confidence=None),
    )
    rating = {"column": "confidence", "from": {"task": "bet"}}
    keys = {"keep": {"task": "choice"}, "columns": ROLES | {"confidence": rating}}
    with pytest.raises(InputError, match="earlier: true"):
        study(pd.concat([bets, choices]).sort_index(kind="stable"), **keys)
    rating["earlier"] = True
    assert study(**keys).all_trials["confidence"].tolist() == trials["confidence"].tolist()
    del rating["earlier"]
    with pytest.raises(InputError, match="stand together"):
        study(pd.concat([choices, bets]).sort_values("subject", kind="stable"), **keys)
