"""What the report makes of a table: its columns' meanings, its winners and its sentences."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conflab.engine import code
from conflab.fitting.comparison import compare_models
from conflab.lab.reading.ledger import REASONS
from conflab.review.draft import REMOVED
from conflab.review.report.findings import findings
from conflab.review.report.glossary import glossary, meaning
from conflab.review.report.tables import shown_table, tags
from conflab.trials.exclusions import TIME_RULES

SHARED = {"tables": {}}


def as_text(table):
    return table.astype(object).fillna("").astype(str).to_dict("records")


def fits(**aics):
    rows = [
        {"participant": str(n), "model": model, "aic": aic, "bic": aic, "log_likelihood": -aic / 2}
        for model, own in aics.items()
        for n, aic in enumerate(own)
    ]
    return pd.DataFrame(rows)


# Max is best in sum, ratio differs from it either way, and entropy is always far behind.
FITS = fits(
    entropy=[190, 191, 192, 193, 190, 191],
    max=[100, 120, 100, 120, 100, 110],
    ratio=[125, 100, 125, 100, 125, 110],
)


def test_the_best_model_is_marked_only_with_its_ties():
    rows = as_text(compare_models(FITS).query("criterion == 'aic'"))
    assert tags("comparison", rows) == [[], ["lowest, tied"], ["tied"]]
    rows = as_text(compare_models(FITS.query("model != 'ratio'")).query("criterion == 'aic'"))
    assert tags("comparison", rows) == [[], ["best"]]
    assert tags("comparison", as_text(compare_models(FITS.query("model == 'max'")))) == [[], []]


def test_each_participants_best_fit_is_marked():
    marks = [" ".join(own) for own in tags("fits", as_text(FITS))]
    assert marks[:6] == [""] * 6
    assert marks[6:12] == ["best", "", "best", "", "best", "tied"]
    assert marks[12:] == ["", "best", "", "best", "", "tied"]


def test_a_labs_winner_is_named_by_its_label_with_its_ties_and_its_people():
    comparison = as_text(compare_models(FITS).assign(variant="rules", experiment="1"))
    models = [{"variant": "rules", "model": "max", "label": "MAX"}]
    (finding,) = findings({"comparison": comparison, "models": models})
    assert "that of MAX, tied with ratio (higher by 35, 95% CI" in finding.text
    assert "Of 6 people, the best model is MAX for 3.5 and ratio for 2.5" in finding.text


def test_two_tables_give_one_comparison_the_same_interval():
    against_max = compare_models(FITS, "max").set_index("model").loc["ratio"].iloc[0]
    against_ratio = compare_models(FITS, "ratio").set_index("model").loc["max"].iloc[0]
    interval = against_max[["ci_low", "ci_high"]].tolist()
    assert against_max[["above_best_low", "above_best_high"]].tolist() == pytest.approx(interval)
    assert (-against_ratio[["ci_high", "ci_low"]]).tolist() == pytest.approx(interval)


@pytest.mark.parametrize(
    ("p", "words"),
    [
        (("0.01", "0.5", "0.5"), "Confidence differed significantly with a, but not with b."),
        (("0.5", "0.5", "0.5"), "Confidence did not differ significantly with a or b."),
        (
            ("0.01",) * 3,
            "Confidence differed significantly with a and b. The a × b",
        ),
    ],
)
def test_other_tests_give_other_sentences(p, words):
    common = {"analysis": "all_trials", "measure": "confidence", "F": "3", "eta_p2": "0.1"}
    rows = [common | {"effect": e, "p": own} for e, own in zip(("a", "b", "a:b"), p, strict=True)]
    assert findings({"anova": rows})[0].text.startswith(words)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.floats(-1e12, 1e12) | st.integers(), min_size=2, max_size=6))
def test_rounding_keeps_four_digits_and_a_participants_name(numbers):
    rows = [{"participant": f"00{n}", "x": str(x)} for n, x in enumerate(numbers)]
    table = shown_table("own", rows, {"tables": {"own": {}}})
    for (cells, *_), row in zip(table.rows, rows, strict=True):
        assert cells[0] == row["participant"]
        assert float(cells[1].replace("−", "-")) == pytest.approx(float(row["x"]), rel=1e-3)


def test_each_shared_tables_code_is_a_function_that_its_step_runs():
    run = code.sources(
        f"conflab.steps.{s}" for s in ["clean", "analyse", "fit", "compare", "recover", "curves"]
    )
    for module, _, function in (
        own["code"].partition(":") for own in glossary()["tables"].values() if "code" in own
    ):
        assert f"def {function}(".encode() in run[module]


def test_every_reason_to_remove_a_trial_is_explained():
    rules = [*REASONS, *(rule for own in TIME_RULES.values() for rule in own), "participants"]
    rules += ["min_accuracy", "above_chance", "max_ceiling_share", "max_rating_share"]
    assert set(rules) == set(REMOVED)
    assert all(meaning(rule, "accounting", SHARED) for rule in rules)
