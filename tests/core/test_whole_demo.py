"""`./run demo`, with no public data and no network."""

import pandas as pd
import pytest
from PIL import Image

from conflab.engine.settings import load_settings
from conflab.plots import style
from explained import unexplained_columns


@pytest.fixture(scope="module")
def results(demo):
    return demo.build("demo").path / "results" / "demo"


def test_every_study_is_built_and_no_claim_about_people_is_said_to_match(results):
    assert all((results / study / "claims.csv").exists() for study in load_settings()["studies"])
    for study in ("comay2023", "lima2020"):
        assert set(pd.read_csv(results / study / "claims.csv")["status"]) == {"simulated"}


def test_every_table_says_that_it_is_simulated_and_describes_no_person(results):
    tables = list(results.rglob("*.csv"))
    assert len(tables) > 200
    for file in tables:
        table = pd.read_csv(file, low_memory=False)
        assert table["simulated"].all(), file
        assert not {"code", "age", "gender"} & set(table.columns.str.lower()), file


def test_every_column_on_a_page_is_explained(results):
    for study in load_settings()["studies"]:
        assert unexplained_columns(results, study) == []


def test_every_figure_has_a_banner_and_all_three_files(results):
    banner_colour = tuple(bytes.fromhex(style.VERMILION[1:]))
    figures = list(results.glob("*/figures/*.png"))
    assert {f"fig{n:02}" for n in range(1, 14)} <= {
        f.stem for f in figures if "comay2023" in f.parts
    }
    for file in figures:
        assert file.with_suffix(".pdf").exists() and file.with_suffix(".csv").exists()
        with Image.open(file) as image:
            strip = image.convert("RGB").crop((0, 0, image.width, 40))
            assert banner_colour in {colour for _, colour in strip.getcolors(2**16)}, file


def test_each_exclusion_rule_finds_the_flaws_put_into_the_demo(results):
    log = pd.read_csv(results / "comay2023" / "exclusions.csv")
    for number, experiment in load_settings()["studies"]["comay2023"]["experiments"].items():
        own, last = log[log["experiment"] == int(number)], experiment["simulate"]["participants"]
        removed = own.groupby("rule")["participant"].agg(list)
        assert last - 1 in removed["min_accuracy"] and removed["max_ceiling_share"] == [last]
        assert {rule[:3] for rule in removed.index if rule.endswith("_rt")} == {"min", "max"}
