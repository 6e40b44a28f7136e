"""Which analyses a lab's trials get, when they lack accuracy or a stated meaning of the scale."""

import numpy as np
import pandas as pd
import pytest

from conflab import api
from conflab.lab.analyses import descriptives, dominance
from conflab.lab.analyses.registry import registered_analyses
from conflab.lab.analysis_plan import describe, plan_analysis
from conflab.lab.scale_meaning import evident_probabilities
from conflab.stats.metacognition import metacognition
from harness import PROJECT

SLIDER = pd.read_csv(PROJECT / "tests/cases/slider_meaning/trials.csv")
COLUMNS = {"participant": "subject"} | {c: c for c in ("confidence", "stimulus", "response")}


def slider(**settings):
    return api.Study.from_frame(SLIDER, columns=COLUMNS, confidence_scale=[0, 100], **settings)


@pytest.mark.parametrize("stated", [{}, {"probabilities": "unknown"}])
def test_calibration_waits_for_the_meaning_of_a_sliders_ends(stated):
    study = slider(metacognition=stated)
    table = study.table("metacognition")
    assert not {"overconfidence", "brier", "calibration"} & set(table)
    assert table["auroc2"].notna().all()
    waiting = study.table("analyses").set_index("analysis").filter(like="overconfidence", axis=0)
    assert "metacognition.probabilities" in waiting["needs"].item()
    diagonal = [[0, 0], [100, 1]]
    lines = study.figure("confidence").axes[1].lines
    assert diagonal not in [line.get_xydata().tolist() for line in lines]


def test_stated_ends_give_the_overconfidence_of_the_same_ratings_on_four_steps():
    table = slider(metacognition={"probabilities": [0.5, 1]}).table("metacognition")
    assert table["overconfidence"].mean() == pytest.approx(-0.002, abs=0.001)


@pytest.mark.parametrize("stated", ["maybe", [0.5], [50, 100], ["a", 1]])
def test_other_probabilities_are_refused(stated):
    with pytest.raises(api.InputError, match=r"as in \[0.5, 1\], or unknown"):
        slider(metacognition={"probabilities": stated})


@pytest.mark.parametrize(
    ("scale", "values", "choices", "expected"),
    [
        ([50, 100], [50, 71], 2, [0.5, 1]),
        ([0.5, 1], [0.6], 2, [0.5, 1]),
        ([25, 100], [30], 4, [0.25, 1]),
        ([1, 4], [1, 3], 4, [0.25, 1]),
        ([50, 100], [50, 71], 3, None),
        ([0, 100], [0, 50, 100], 2, None),
        ([0, 1], [0.2], 2, None),
        ([0, 10], [3], 2, None),
        ([1, 6], [2.5], 2, None),
    ],
)
def test_which_scales_are_beyond_doubt(scale, values, choices, expected):
    assert evident_probabilities(scale, values, choices) == expected


def table_of_trials():
    right = SLIDER["stimulus"] == SLIDER["response"]
    return SLIDER.rename(columns={"subject": "participant"}).assign(correct=1.0 * right)


def test_a_third_answer_skips_the_analyses_of_two_stimuli():
    trials = table_of_trials()
    trials.loc[trials.index[trials["correct"] == 0][:5], "response"] = "dud"
    study = {"within": [], "between": [], "columns": {}, "confidence_scale": [0, 100]}
    lab, plans = describe(trials, study, exclude={}, fits={}, families=[]), {}
    for name, analysis in registered_analyses().items():
        plans[name] = plan_analysis(analysis, lab, plans)
    needs = {name: plan["needs"] for name, plan in plans.items()}
    assert "two answers" in needs["meta_d"]
    assert "two answers" in needs["dominance"]
    assert not needs["metacognition"]
    assert "d_prime" not in metacognition(trials, [], [0, 100], None)
    assert lab.probabilities is None


def test_a_sliders_cut_points_make_the_ratings():
    trials = table_of_trials()
    rating = 1 + np.digitize(trials["confidence"], [50])
    cut, plain = trials.assign(**{"confidence:rating": rating}), trials.assign(confidence=rating)
    measures = ["meta_d", "auroc2"]
    pd.testing.assert_frame_equal(
        metacognition(cut, [], [0, 100], None)[measures],
        metacognition(plain, [], [1, 2], None)[measures],
    )
    pd.testing.assert_frame_equal(dominance.curves(cut, None), dominance.curves(plain, None))
    assert "confidence:rating" not in descriptives.missing(cut)["column"].tolist()
