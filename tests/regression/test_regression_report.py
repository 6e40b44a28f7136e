"""Regressions and correlations as the report has them, read back from their files."""

import matplotlib
import pandas as pd
import pytest
import yaml

import inputs
from conflab import api
from conflab.lab.analyses import correlations, regression
from conflab.plots import style
from conflab.review.report.glossary import meaning
from conflab.review.statements import plain
from conflab.review.statements import tests_of as stated
from conflab.seeds import stable_rng
from conflab.spreadsheet import read_rows
from conflab.tables import read_table, write_table
from legibility import faults

REGRESSIONS = {
    "01": "confidence ~ correct * contrast + log(decision_rt) + instruction",
    "02": {"formula": "confidence ~ previous(correct) + worry", "family": "ordinal"},
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The study, its planned outputs, and a folder with its tables."""
    folder, (trials, keys) = (
        tmp_path_factory.mktemp("r"),
        inputs.two_choices(12, 120, stable_rng(1)),
    )
    own = trials.groupby("subject")["confidence"].transform("mean")
    trials.assign(worry=trials["subject"] / 200 - own).to_csv(folder / "t.csv", index=False)
    keys |= {"name": "lab", "data": "t.csv", "covariates": ["worry"], "regressions": REGRESSIONS}
    (folder / "study.yaml").write_text(yaml.safe_dump(keys | {"models": {"names": ["sdt"]}}))
    study = api.Study.from_file(folder / "study.yaml")
    for name in ("trials", "regression", "correlated_values", "correlations"):
        write_table(study.table(name), folder / f"{name}.csv")
    return study, study._study.settings["outputs"], folder


def test_the_saved_trials_give_the_same_regressions_whose_findings_name_the_true_effects(saved):
    study, outputs, folder = saved
    planned = outputs["tables"]["regression"]["with"]
    again = regression.regression(read_table(folder / "trials.csv"), **planned)
    pd.testing.assert_frame_equal(again, study.table("regression").drop(columns="simulated"))
    first, second = regression.effects(read_table(folder / "regression.csv"), **planned)
    assert first.startswith("In the regression “01”, confidence ")
    assert "with correct where contrast is 0, which is outside the data" in first
    assert "fell with log(decision_rt)" in first and "from accuracy to speed" in first
    assert "the log odds of higher confidence" in second and "fell with worry" in second


def test_each_test_has_its_apa_sentence_and_each_column_its_meaning(saved):
    _, outputs, folder = saved
    said = {}
    for name in ("regression", "correlations", "correlated_values"):
        rows = read_rows(folder / f"{name}.csv")
        assert all(meaning(column, name, outputs) for column in set(rows[0]) - {"simulated"})
        said[name] = list(map(plain, stated(name, rows).sentences)) if "p" in rows[0] else []
    slope = said["regression"][3]
    assert slope.startswith("In the linear regression “01” of confidence, the coefficient of log(")
    assert all(part in slope for part in ("SE = ", "95% CI [−", ", t(", "N = 12"))
    assert "of confidence with worry was significant, rs(10) = −." in said["correlations"][0]
    assert said["correlations"][0].endswith("(Holm correction over 7 correlations).")


def test_the_figures_are_legible_and_the_finding_names_the_correlation(saved):
    _, outputs, folder = saved
    table, each = (read_table(folder / f"{n}.csv") for n in ("correlations", "correlated_values"))
    names = {"covariates": {"worry": "covariate:worry"}, "correlated": list(table["measure"])}
    planned = outputs["figures"]["regression"]["with"]
    with matplotlib.rc_context(style.RC):
        assert not faults(regression.coefficients(read_table(folder / "regression.csv"), **planned))
        scatter = correlations.scatter(each, table, **names, between=["group"], stand_ins={})
        assert not faults(scatter)
    assert "Higher worry went with lower confidence" in next(correlations.related(table, **names))
