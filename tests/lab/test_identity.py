"""Nobody is counted twice, and no two people are merged."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError
from conflab.lab.examples import two_choices

UNTIMED = {"participant": "subject", "confidence": "confidence", "correct": "correct"}
UNNAMED = {"confidence": "confidence", "correct": "correct", "decision_rt": "rt"}


@pytest.fixture
def people():
    table = two_choices(6, 96).drop(columns="simulated").assign(trial=np.arange(576) % 96 + 1)
    return table.assign(correct=1 * (table["stimulus"] == table["response"]))


@pytest.fixture
def files(study):
    """Write each table under its name in data/, and read them all."""

    def read(tables, **changes):
        for name, table in tables.items():
            Path(f"data/{name}.csv").parent.mkdir(parents=True, exist_ok=True)
            table.to_csv(f"data/{name}.csv", index=False)
        return study(data="data/**/*.csv", **changes).all_trials

    return read


def each(table, name="{}"):
    return {name.format(person): own for person, own in table.groupby("subject")}


def test_a_merged_file_beside_each_persons_is_refused_by_name(case):
    with pytest.raises(
        InputError, match=r"data/P1.csv, row 2 stand again from data/all.csv, row 2"
    ):
        case("duplicate_trials")
    with pytest.raises(InputError, match="counted twice"):
        case("duplicate_trials", same_id="one_person")
    assert len(case("duplicate_trials", skip_files="data/all.csv").table("trials")) == 288


@pytest.mark.parametrize("columns", [{}, {"columns": UNTIMED}, {"columns": UNNAMED}], ids=str)
@pytest.mark.parametrize("copy", ["partial", "merged", "sorted"])
def test_a_copy_is_refused_however_it_was_made(copy, columns, people, files):
    copies = {
        "partial": people[100:150],
        "merged": people,
        "sorted": people.sort_values("contrast"),
    }
    if copy == "sorted" and columns.get("columns") is UNNAMED:
        copies["sorted"] = people[:96].sort_values("contrast")
    with pytest.raises(InputError, match=r"data/00\d.csv.*data/copy.csv"):
        files(each(people) | {"copy": copies[copy]}, **columns)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda t: pd.concat([t, t[10:40]]),
        lambda t: pd.concat([t, t[:96].assign(subject="099")]),
        lambda t: pd.concat([t, t]),
        lambda t: t.loc[t.index.repeat(2)],
    ],
)
def test_a_copy_within_one_file_is_refused(spoil, people, study):
    with pytest.raises(InputError, match="counted twice"):
        study(spoil(people))


def test_a_restart_is_refused_until_it_is_settled(people, files):
    first_try = two_choices(1, 20).assign(subject="003", correct=1)
    with pytest.raises(InputError, match=r"003 .* data/003.csv.* data/003_first.csv.*'skip_files'"):
        files(each(people) | {"003_first": first_try})
    assert len(files({}, skip_files="data/003_first.csv")) == 576
    assert len(files({}, same_id="one_person")) == 596


def test_a_reused_identifier_is_refused_until_it_is_settled(case):
    with pytest.raises(InputError, match=r"2 occurs .*batch1/sub2.csv.*batch2/sub2.csv.*same_id"):
        case("reused_id")
    for said in ("several_people", "one_per_folder", {"2": "several_people"}):
        means = case("reused_id", same_id=said).table("trials").groupby("participant")["confidence"]
        assert means.mean().to_dict() == {"1": 2, "2 (1)": 1, "2 (2)": 4}
    assert case("reused_id", same_id="One_Person").table("trials")["participant"].nunique() == 2


@pytest.mark.parametrize("columns", [{}, {"columns": UNTIMED}], ids=str)
def test_regular_sessions_need_nothing(columns, people, files):
    early, late = people[people["trial"] <= 48], people[people["trial"] > 48]
    read = files(
        each(early, "{}_a") | each(late.assign(trial=late["trial"] - 48), "{}_b"), **columns
    )
    assert read["participant"].value_counts().tolist() == [96] * 6


def test_numbered_sessions_allow_for_someone_who_did_not_come_back(people, files):
    people = people.assign(session=1 + (people["trial"] > 48), age=20 + (people["trial"] > 48))[
        :-48
    ]
    tables = {f"{n}-{s}": own for (n, s), own in people.groupby(["subject", "session"])}
    assert files(tables)["participant"].nunique() == 6


@pytest.mark.parametrize("trait", [{"age": np.arange(576) // 48 * 7 % 11 + 20}, {"Gender": "fm"}])
def test_two_batches_that_both_count_from_one_are_not_sessions(trait, people, files):
    second = people["trial"] > 48
    if "Gender" in trait:
        trait = {"Gender": np.where(second & (people["subject"] == "004"), "male", "female")}
    people = people.assign(**trait)
    with pytest.raises(InputError, match=r"with another (age|sex)"):
        files(each(people[~second], "a/{}") | each(people[second], "b/{}"))
    assert files({}, same_id="one_per_folder")["participant"].nunique() == 12


def test_two_people_under_one_identifier_in_one_file_are_told_by_their_trials(people, study):
    people = people.replace({"subject": {"005": "003"}})
    with pytest.raises(InputError, match=r"003 .*row 194.*row 386.*numbers start again"):
        study(people)
    read = study(same_id="several_people").all_trials
    assert read["participant"].unique().tolist() == [
        "001",
        "002",
        "003 (1)",
        "004",
        "003 (2)",
        "006",
    ]


def test_files_named_after_sessions_are_not_taken_for_people(people, files):
    tables = each(people[people["trial"] <= 48], "{}_day1") | each(
        people[people["trial"] > 48], "{}_day2"
    )
    with pytest.raises(InputError, match="001_day1 and 001_day2 may be two sessions"):
        files(tables, columns=UNNAMED)
    assert files({}, columns=UNNAMED, same_id="one_person")["participant"].nunique() == 6


def test_names_from_files_can_be_recoded_and_dropped(people, files):
    keys = {"recode": {"participant": {"001": "A"}}, "drop": {"participant": ["002"]}}
    read = files(each(people), columns=UNNAMED, **keys)
    assert read["participant"].unique().tolist() == ["A", "003", "004", "005", "006"]


def test_007_and_7_are_two_people_to_drop_and_recode(people, study):
    people = people.replace({"subject": {"003": "1"}})
    assert "001" in set(study(people, drop={"subject": "1"}).all_trials["participant"])
    assert study(recode={"subject": {"1": "A"}}).all_trials["participant"].nunique() == 6


@pytest.mark.parametrize("seed", range(10))
def test_people_who_answer_alike_are_no_copies(seed, files):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"subject": np.arange(4000) // 200})
    table["correct"] = 1 * (rng.random(4000) < 0.95)
    table["confidence"] = np.where(rng.random(4000) < 0.9, 4, rng.integers(1, 4, 4000))
    tables = each(table[::2], "{}a") | each(table[1::2], "{}b")
    assert len(files(tables, columns=UNTIMED, within=[], between=[])) == 4000


def test_a_copy_with_rounded_times_is_not_another_person(people, files):
    copy = people[:96].assign(rt=people["rt"].round(-1))
    with pytest.raises(InputError, match="counted twice"):
        files(each(people) | {"001 copy": copy}, columns=UNNAMED)
