"""A lab's names stay whole, distinct and legible, however long and in any script."""

from pathlib import Path

import matplotlib
import pytest
from matplotlib import font_manager

from conflab import api
from conflab.engine.code import load_function
from conflab.engine.outputs import figures_of
from conflab.lab.examples import two_choices
from conflab.plots import style
from legibility import drawn_texts, faults

TRIALS = two_choices(4, 240).query("confidence > 0")
COLUMNS = {"participant": "subject"} | {c: c for c in ("confidence", "stimulus", "response")}
FIGURES = ("means", "metacognition", "confidence_by_difficulty", "roc")
LONG = "high confidence feedback after every single trial, "
CHINESE = ["高置信度反馈一致", "高置信度反馈不一致", "低置信度"]


@pytest.fixture(autouse=True)
def styled():
    with matplotlib.rc_context(style.RC):
        yield


def study_with(names, factor="contrast", others=(), **keys):
    trials = TRIALS.replace({"contrast": dict(zip([4, 8, 16], names, strict=True))})
    for column in others:
        trials[column] = LONG + trials[column]
    return api.Study.from_frame(
        trials.rename(columns={"contrast": factor}),
        columns=COLUMNS,
        confidence_scale=[1, 4],
        within=[factor, "instruction"],
        between=["group"],
        metacognition={"by": [factor]},
        **keys,
    )


def sheet_of(study, name):
    figure = figures_of(study._study)[name]
    tables = {key: study.table(Path(path).stem) for key, (path,) in figure.tables.items()}
    return load_function(figure.function)(**tables, **figure.arguments)


def shown(sheet):
    return {"".join(text.get_text().split()) for text, _ in drawn_texts(sheet)}


@pytest.mark.parametrize("name", FIGURES)
def test_long_names_are_drawn_whole_in_ticks_legends_and_titles(name):
    levels = [LONG + end for end in ("congruent", "incongruent", "neutral")]
    sheet = sheet_of(study_with(levels, LONG + "kind", ["instruction", "group"]), name)
    assert {level.replace(" ", "") for level in levels} <= shown(sheet)
    assert faults(sheet) == []


# matplotlib warns of every letter that it draws as a box.
@pytest.mark.filterwarnings("error::UserWarning")
def test_chinese_is_drawn_with_an_installed_font_or_numbered(tmp_path):
    sheet = sheet_of(study_with(CHINESE, "条件"), "means")
    sheet.save({kind: tmp_path / f"figure.{kind}" for kind in ("pdf", "png")})
    assert set(CHINESE) <= shown(sheet) or {"Level1", "Level2", "Level3"} <= shown(sheet)
    assert b"LastResort" not in (tmp_path / "figure.pdf").read_bytes()


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["means", "roc"])
def test_without_a_font_the_key_is_in_the_numbers_and_the_caption(name, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    study = study_with(CHINESE, "条件", levels={"条件": CHINESE})
    sheet = sheet_of(study, name)
    assert {"Level1", "Level2", "Level3", "Factor1"} <= shown(sheet)
    key = sheet.numbers().query("series == 'key'").set_index("stand_in")["level"]
    assert key["Level 2"] == CHINESE[1]
    assert f"Level 2 is {CHINESE[1]}" in figures_of(study._study)[name].entry["caption"]


def test_levels_called_null_and_na_keep_their_places():
    order = ["weak", "null", "NA"]
    study = study_with(order, levels={"contrast": order}, subsets={"none": {"contrast": ["null"]}})
    assert [tick.get_text() for tick in study.figure("means").axes[0].get_xticklabels()] == order
    assert set(study.table("cell_means").query("analysis == 'none'")["contrast"]) == {"null"}
