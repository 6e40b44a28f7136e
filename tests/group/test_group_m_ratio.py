"""The hierarchical M-ratio as a lab gets it."""

import matplotlib
import numpy as np
import pandas as pd
import pytest

from conflab import api
from conflab.cli.example import example
from conflab.lab.analyses import group_m_ratio as analysis
from conflab.lab.examples import TRUE_EFFECTS, questionnaire
from conflab.plots import style
from conflab.review import statements
from legibility import faults

COLUMNS = {"participant": "subject"} | {c: c for c in ("stimulus", "response", "confidence")}
TRIALS = questionnaire(12, 160)[0]
TABLES = ("group_m_ratio", "group_m_ratio_linear", "shrunken_m_ratios", "metacognition")


def study_of(trials, **keys):
    return api.Study.from_frame(trials, columns=COLUMNS, confidence_scale=[1, 4], **keys)


def findings_of(study):
    """The figure is drawn too, since it must cope with the same tables."""
    log, linear, people, each = map(study.table, TABLES)
    with matplotlib.rc_context(style.RC):
        assert not faults(analysis.figure(log, linear, people, each, {}))
    return " ".join([*analysis.group_finding(log, linear, each), *analysis.people_finding(people)])


def test_the_example_recovers_its_true_effects(tmp_path):
    example(["questionnaire", str(tmp_path)])
    path = tmp_path / "questionnaire.yaml"
    study = api.Study.from_file(path)
    table, text = study.table("group_m_ratio"), findings_of(study)
    stated = [" ".join(line.split()) for line in path.read_text("utf-8").splitlines()]
    for term, truth in TRUE_EFFECTS.items():
        low, high = table.set_index("term").loc[term, ["ci_low", "ci_high"]]
        assert low < truth < high and low * high > 0, term
        assert f"# {term} {truth}" in stated
    for words in ("(group: patient − control) was −0.3", "per SD of anxiety was −0.1"):
        assert words in text
    assert "come from fitting each participant alone" in text
    rows = table.astype(object).fillna("").map(str).to_dict("records")
    sentence = statements.plain(statements.tests_of("group_m_ratio", rows).sentences[0])
    assert sentence.startswith("In simulated data, the group's mean log M-ratio was −0.")
    assert "95% CrI [−0." in sentence and sentence.endswith("N = 80.")


def test_confidence_that_follows_only_difficulty_is_no_metacognition():
    noise = np.random.default_rng(0).integers(0, 3, len(TRIALS))
    trials = TRIALS.assign(confidence=TRIALS["strength"] + noise)
    study = study_of(trials, difficulty={"column": "strength", "harder": "lower"})
    mean = study.table("group_m_ratio_linear").iloc[0]
    assert mean["ci_low"] < 0 < mean["ci_high"]
    assert findings_of(study).startswith("The trials do not show that confidence was higher")


def test_people_who_tell_nothing_are_flagged_and_move_nothing():
    own = TRIALS[TRIALS["subject"] == "P01"]
    added = [
        own.assign(subject="a", response=own["stimulus"]),
        own.assign(subject="b", confidence=4),
    ]
    before, after = study_of(TRIALS), study_of(pd.concat([TRIALS, *added]))
    people = after.table("shrunken_m_ratios").set_index("participant").loc[["a", "b"]]
    assert list(people["flag"]) == ["no errors", "one rating only"]
    assert list(people["information"]) == [0, 0]
    first, second = (study.table("group_m_ratio").iloc[0] for study in (before, after))
    assert second["estimate"] == pytest.approx(first["estimate"], abs=0.05 * first["sd"])


def test_without_information_the_prior_is_not_passed_off_as_a_result():
    study = study_of(TRIALS.assign(confidence=4))
    assert study.table("group_m_ratio")["estimate"].isna().all()
    assert findings_of(study).startswith("The group's M-ratio could not be estimated")


def test_neither_the_seed_nor_the_order_of_trials_matters():
    shuffled = study_of(TRIALS.sample(frac=1, random_state=0), seed=2).table("group_m_ratio")
    pd.testing.assert_frame_equal(study_of(TRIALS).table("group_m_ratio"), shuffled)
