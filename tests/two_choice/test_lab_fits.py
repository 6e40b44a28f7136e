"""A lab's study file reaches the two-choice models, whatever its codes."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

from conflab import api
from conflab.review.report.glossary import meaning
from harness import reference

COLUMNS = {"participant": "id", "stimulus": "shown", "response": "said", "confidence": "sure"}
KEYS = {"columns": COLUMNS, "confidence_scale": [1, 4]}
BY_CONTRAST = {"difficulty": {"column": "contrast", "harder": "lower"}}


def noisy_raters(contrasts=(0.2, 0.5, 0.8), people=3, each=3000):
    """d′ is three times the contrast, and ratings are noisier when people hurry."""
    rng, count = np.random.default_rng(0), people * each
    side, contrast = rng.choice([-1, 1], count), rng.choice(contrasts, count)
    pace = rng.choice(["Fast", "Slow"], count)
    evidence = rng.normal(1.5 * side * contrast)
    rated = np.abs(evidence) + rng.normal(0, np.where(pace == "Fast", 1.2, 0.4))
    columns = {
        "id": np.repeat(np.arange(people), each),
        "shown": np.where(side > 0, "right", "left"),
        "said": np.where(evidence > 0, "right", "left"),
        "sure": 1 + np.searchsorted([0.4, 1, 1.6], rated),
    }
    return pd.DataFrame(columns | {"contrast": contrast, "tilt": side * contrast, "pace": pace})


def fits_of(trials, models, **keys):
    return api.Study.from_frame(trials, **KEYS, models=models, **keys).table("fits")


def test_the_api_reaches_the_best_known_fits(masked):
    best = reference("two_choice_best_fits.tsv").set_index("participant")
    study = api.Study.from_frame(
        masked,
        columns={x: x for x in ("participant", "stimulus", "response")} | {"confidence": "rating"},
        confidence_scale=[1, 5],
        difficulty={"column": "level", "harder": "lower"},
        models={"names": [*best, "logwev", "cas"], "padding": 0.1},
    )
    fits = study.table("fits").astype({"participant": int})
    ours = fits.pivot(index="participant", columns="model", values="log_likelihood")
    assert np.abs((ours + best).to_numpy()).max() < 0.01
    assert set(fits.loc[fits["model"] == "wev", "same_as"]) == {"logwev"}


@pytest.mark.parametrize("column", ["contrast", "tilt"])
def test_levels_and_strengths_give_the_true_sensitivity(column):
    difficulty = {"column": column, "harder": "lower"}
    levels = fits_of(noisy_raters(), {"names": ["gn"]}, difficulty=difficulty)
    found = levels[["sensitivity_1", "sensitivity_2", "sensitivity_3"]].mean()
    assert found.to_numpy() == pytest.approx([0.6, 1.5, 2.4], abs=0.12)
    scaled = fits_of(
        noisy_raters(np.linspace(0.1, 0.9, 41)), {"names": ["gn"]}, difficulty=difficulty
    )
    assert scaled["sensitivity"].mean() == pytest.approx(1.5, abs=0.1)


def test_a_few_strengths_of_each_persons_own_are_levels():
    trials = noisy_raters(people=5, each=300)
    trials["contrast"] += trials["id"] / 100
    fits = fits_of(trials, {"names": ["gn"]}, **BY_CONTRAST)
    assert fits["sensitivity_3"].mean() == pytest.approx(2.4, abs=0.4)


def test_the_usual_models_are_recovered_from_twenty_data_sets_each():
    study = api.Study.from_frame(noisy_raters(each=200), **KEYS)
    assert set(study.table("fits")["model"]) == {
        *("sdt", "gn", "pda", "ig", "rce", "itgcm", "logn", "sdt_unequal")
    }
    assert study.table("model_recovery")["n"].min() >= 20


def paced(trials, vary, **keys):
    models = {"names": ["sdt", "gn"], "vary": vary, "recovery": {"replicates": 0}}
    return api.Study.from_frame(
        trials, **KEYS, **BY_CONTRAST, within=["pace"], models=models, **keys
    )


def test_a_parameter_is_compared_between_conditions():
    study = paced(noisy_raters(people=5), {"noise": ["pace"]})
    estimates = study.table("estimates")
    wide = estimates.pivot(index="participant", columns="pace", values="estimate")
    assert wide.mean().to_dict() == pytest.approx({"Fast": 1.2, "Slow": 0.4}, abs=0.15)
    (test,) = study.table("estimates_anova").itertuples()
    assert test.p_corrected == pytest.approx(ttest_rel(*np.log1p(wide.to_numpy().T)).pvalue)
    text = " ".join(study.table("findings")["finding"])
    assert "The noise differed by pace" in text and "is that of GN" in text
    assert "For GN that is within chance" in text
    assert study.table("model_overview").set_index("model")["poor"]["sdt"] == 5
    cells = study.table("predicted_cells").query("model == 'gn'")
    totals = cells.groupby(["condition", "rating"])[["observed", "expected"]].sum()
    counts = study.table("trials").groupby(["pace", "confidence"]).size()
    assert totals["observed"].tolist() == counts.tolist()
    assert totals["expected"].to_numpy() == pytest.approx(totals["observed"], rel=0.05)
    for name in ("estimates", "rating_distributions"):
        assert study.figure(name).axes


def test_the_choice_and_the_boundaries_vary_too_unless_they_are_held():
    trials, held = noisy_raters(each=300), {"sensitivity": [], "criterion": [], "boundaries": []}
    sizes = [
        paced(trials, {"noise": ["pace"]} | more).table("fits")["free_parameters"].max()
        for more in ({}, held)
    ]
    assert sizes == [2 * (3 + 1 + 6) + 2, 3 + 1 + 6 + 2]


def test_the_signatures_of_the_data_are_plain_means():
    trials = noisy_raters(each=600)
    found = paced(trials, {}).table("signatures").groupby("signature")["observed"].first()
    trials["level"] = trials["contrast"].rank(method="dense")
    right, wrong = (
        trials[(trials["shown"] == trials["said"]) == x].groupby("id") for x in (True, False)
    )
    assert found["gap"] == pytest.approx((right["sure"].mean() - wrong["sure"].mean()).mean())
    slopes = [np.polyfit(own["level"], own["sure"], 1)[0] for _, own in wrong]
    assert found["error_slope"] == pytest.approx(np.mean(slopes))


@pytest.mark.parametrize("constant", [[0], [0, 1, 2, 3]])
def test_people_with_one_rating_leave_a_whole_report(constant):
    trials = noisy_raters(people=4, each=120).assign(model=lambda own: own["id"] % 2)
    trials.loc[trials["id"].isin(constant), "sure"] = 1 + trials["id"]
    models = {"names": ["sdt", "ig"]}
    study = api.Study.from_frame(trials, **KEYS, between=["model"], models=models)
    text = " ".join(study.table("findings")["finding"])
    assert ("Nobody could be fitted" in text) == (len(constant) == 4)
    assert (study.table("model_recovery")["n"] >= 20).all()
    for name in ("estimates", "rating_distributions"):
        assert study.figure(name).axes


@pytest.mark.parametrize(
    ("vary", "message"),
    [({"nose": ["pace"]}, "none of the fitted models has"), ({"noise": ["pac"]}, "not under")],
)
def test_a_wrong_name_under_vary_is_refused(vary, message):
    with pytest.raises(api.InputError, match=message):
        fits_of(noisy_raters(each=50), {"vary": vary}, within=["pace"])


def test_the_measures_agree_with_the_table_of_metacognition():
    study = paced(noisy_raters(people=6, each=400), {})
    ours, usual = study.table("all_measures"), study.table("metacognition")
    shared = ["participant", "scope", "pace", "d_prime", "m_ratio", "auroc2"]
    pd.testing.assert_frame_equal(ours[shared], usual[shared])
    assert set(study.table("reliability")["measure"]) == set(ours.columns[4:-2])


def test_the_report_explains_every_column():
    trials = noisy_raters(each=240).assign(pace=lambda own: np.arange(len(own)) % 3)
    models = {"names": ["wev", "logn"], "vary": {"noise": ["pace"]}, "lapse": True}
    study = api.Study.from_frame(trials, **KEYS, **BY_CONTRAST, within=["pace"], models=models)
    contents = {"factors": ["pace"], "tables": {}}
    tables = ["fits", "adequacy", "model_overview", "predicted_cells", "signatures", "estimates"]
    tables += ["estimates_anova", "estimates_tukey", "all_measures", "leading_measures"]
    columns = [(name, x) for name in tables for x in study.table(name).columns.drop("simulated")]
    assert [(name, x) for name, x in columns if not meaning(x, name, contents)] == []
