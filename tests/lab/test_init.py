"""conflab init, on the layouts that labs bring."""

from pathlib import Path

import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

from conflab import api
from conflab.cli import app
from conflab.errors import InputError
from harness import PROJECT


def init(*arguments):
    run = CliRunner().invoke(app, ["init", *map(str, arguments)], catch_exceptions=False)
    return run.output, yaml.safe_load(Path("study.yaml").read_text())


def test_it_guesses_a_plain_table_and_never_overwrites(here, trials):
    Path("my trials.csv").write_text(
        "Confidence by subject\n" + trials.to_csv(index=False, sep=";")
    )
    printed, guessed = init("my trials.csv")
    assert "192 trials of 4 participants" in printed
    assert guessed["within"] == ["contrast", "instruction"] and guessed["between"] == ["group"]
    assert guessed["rt_unit"] == "ms" and guessed["confidence_scale"] == [1, 4]
    Path("study.yaml").write_text("mine")
    with pytest.raises(InputError, match="exists"):
        init("my trials.csv")
    assert Path("study.yaml").read_text() == "mine"


def test_what_it_cannot_tell_is_left_open_and_named_by_a_run(here, trials):
    trials.assign(rt=trials["rt"] / 15).rename(columns={"subject": "who"}).to_csv("t.csv")
    printed, _ = init("t.csv")
    assert "Fill in columns.participant, rt_unit.decision_rt" in printed
    with pytest.raises(InputError, match=r"'columns\.participant' and 'rt_unit"):
        api.Study.from_file("study.yaml")


def test_psychopy_files(here, trials):
    Path("data").mkdir()
    for name, own in trials.groupby("subject"):
        rows = {
            "contrast": own["contrast"],
            "corrAns": own["stimulus"],
            "practice.thisN": [0, 1, *[None] * 46],
            "key_resp.keys": own["response"].map("['{}']".format),
            "key_resp.corr": own["correct"],
            "key_resp.rt": own["rt"] / 1000,
            "slider.response": own["confidence"].replace(-99, "None"),
            "slider.rt": 0.8,
        }
        export = pd.concat([pd.DataFrame({"welcome.started": [0.1]}), pd.DataFrame(rows)])
        export.assign(participant=name, frameRate=60).to_csv(f"data/{name}.csv", index=False)
    _, guessed = init(*sorted(Path("data").iterdir()))
    assert guessed["data"] == "data/*.csv" and guessed["columns"]["confidence_rt"] == "slider.rt"
    read, kept = api.Study.from_file("study.yaml").table("trials"), trials[trials.index % 48 > 1]
    for column in ("correct", "stimulus", "response", "contrast"):
        assert read[column].tolist() == kept[column].tolist()


def test_a_jspsych_file(here, trials):
    screens = []
    for trial in trials[trials["confidence"] > 0].itertuples():
        keys = {"trial_type": "html-keyboard-response", "stimulus": "<p>a,\nb</p>"}
        choice = {"task": "choice", "response": trial.response, "correct": trial.correct == 1}
        rating = {"trial_type": "html-slider-response", "task": "rating"}
        screens += [
            {"subject_id": trial.subject} | screen
            for screen in (
                keys | {"task": "fixation", "rt": "null"},
                keys | choice | {"rt": trial.rt, "contrast": trial.contrast},
                rating | {"rt": 700, "response": trial.confidence},
            )
        ]
    pd.DataFrame(screens).to_csv("export.csv", index_label="trial_index")
    init("export.csv")
    read, rated = api.Study.from_file("study.yaml").table("trials"), trials.query("confidence > 0")
    for column in ("correct", "confidence", "contrast"):
        assert read[column].tolist() == rated[column].tolist()
    assert set(read["confidence_rt"]) == {0.7}


def test_experiment_4_gives_the_papers_f_values(here, mirror):
    init(mirror / "comay2023" / "data_experiment4.csv")
    Path("study.yaml").write_text(Path("study.yaml").read_text().replace("FILL_IN", "unknown"))
    with Path("study.yaml").open("a") as file:
        file.write("exclude: {min_rt: 0.2, max_rt: 20, min_accuracy: 0.6}\n")
        file.write("subsets: {correct: {Correct: [TRUE]}}\n")
    anova = api.Study.from_file("study.yaml").table("anova")
    names = {"StimVal": "difficulty", "Nalternativas": "alternatives"}
    anova["effect"] = anova["effect"].replace(names, regex=True)
    printed = pd.read_csv(PROJECT / "resources" / "printed" / "comay2023.tsv", sep="\t")
    printed = printed[(printed["experiment"].astype(str) == "4") & (printed["kind"] == "anova")]
    both = printed.merge(anova, on=["analysis", "measure", "effect"])
    assert len(both) >= 12
    assert both["F"].tolist() == pytest.approx(both["value"].astype(float).tolist(), abs=0.011)
