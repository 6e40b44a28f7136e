"""A lab's options and dual decisions, as the models take them."""

import numpy as np
import pandas as pd
import pytest

from conflab import api
from conflab.engine.settings import load_settings
from conflab.errors import InputError
from conflab.lab import option_models
from conflab.lab.examples import several_options
from conflab.models.alternatives.observer import draw_readout
from conflab.models.alternatives.size_task import posterior_of_largest
from conflab.models.dual_decision.responses import Traits
from conflab.models.dual_decision.task import draw_strengths, run_session
from conflab.review.report.findings import findings
from conflab.studies.comay2023.reader import read_trials
from conflab.trials.options import MOST_CONDITIONS

COLUMNS = {"participant": "subject", "confidence": "confidence"}
LINES = ["length1", "length2", "length3"]


def study(trials, scale=(0, 100), names=("difference",), **options):
    settings = {"options": {"choice": "chosen"} | options, "models": {"names": names}}
    return api.Study.from_frame(trials, columns=COLUMNS, confidence_scale=scale, **settings)


def stimuli(trials, **options):
    return study(trials, **options).table("trials").filter(like="options:")


def test_the_order_of_the_options_does_not_matter():
    lines = several_options(2, 60)
    turned = lines.assign(chosen=4 - lines["chosen"])
    pd.testing.assert_frame_equal(stimuli(turned, values=LINES[::-1]), stimuli(lines, values=LINES))
    longest = lines[LINES].astype(float).idxmax(axis=1).str[-1].astype(int)
    correct = study(lines, values=LINES).table("trials")["correct"]
    assert correct.tolist() == (lines["chosen"] == longest).tolist()
    with pytest.raises(InputError, match=r"'chosen', row \d+: '0' is not the number of an option"):
        study(lines.assign(chosen=lines["chosen"] - 1), values=LINES)


def test_ratings_are_fitted_in_the_labs_unit_without_the_incomplete_trials():
    lines = several_options(1, 1200)
    lines = lines.assign(confidence=np.digitize(lines["confidence"], [40, 55, 70]) + 1.0)
    lines[LINES] = lines[LINES] / 1000 - 7
    lines.loc[:9, "confidence"] = np.nan
    fits = study(lines, (1, 4), values=LINES).table("fits")
    assert fits["trials"].tolist() == [1190] and fits["converged"].all()
    assert fits["sensory_noise"][0] == pytest.approx(5 / 1000, rel=0.3)


@pytest.mark.parametrize("by", ["value", "position"])
def test_the_tables_agree_with_plain_simulation_of_the_display_as_given(by):
    rng, count, sigma, alpha = np.random.default_rng(0), 60_000, 3.0, 25
    if by == "value":
        shown = np.array([44.0, 50, 31, 47])
        options, display = {"values": list("abcd")}, dict(zip("abcd", shown, strict=True))
        posteriors = posterior_of_largest(shown / sigma + rng.standard_normal((count, 4)))
        order = np.argsort(-shown)
    else:
        centres, target = np.array([[3.0, 21], [18, 9], [-2, 4]]), np.array([6.0, 10])
        options = {"positions": [["a", "b"], ["c", "d"], ["e", "f"]], "target": ["x", "y"]}
        options["spread"] = 5
        display = dict(zip("abcdefxy", [*centres.ravel(), *target], strict=True))
        seen = target + sigma * rng.standard_normal((count, 1, 2))
        likelihood = np.exp(-np.sum((seen - centres) ** 2, axis=-1) / (2 * (5**2 + sigma**2)))
        posteriors = likelihood / likelihood.sum(axis=1, keepdims=True)
        order = np.argsort(np.linalg.norm(centres - target, axis=1))
    q = draw_readout(posteriors, alpha, rng)[:, order]
    trials = pd.DataFrame({"subject": 1, "confidence": np.arange(20), "chosen": 1, **display})
    read = {name: column.to_numpy() for name, column in stimuli(trials, **options).items()}
    tables = option_models.tabulate(read, ["max"], 3 if by == "value" else 15, 0)
    table = option_models.build(["max"], tables, 3 if by == "value" else 15, 0)["max"].table
    masses = table.at(sigma, alpha)[0]
    choices = np.bincount(np.minimum(q.argmax(axis=1), 2)) / count
    assert masses.sum(axis=1) == pytest.approx(choices, abs=0.012)
    assert masses.sum(axis=0) @ table.nodes == pytest.approx(q.max(axis=1).mean(), abs=0.005)


def test_the_dud_files_give_the_displays_of_the_built_in_reader(mirror):
    file = mirror / "comay2023" / "data_experiment4.csv"
    options = {"values": ["Area1", "Area2", "Area3"], "count": "Nalternativas"}
    options |= {"noise": "proportional", "errors": "runner_up"}
    columns = {"participant": "Nsujeto", "confidence": "Confidence", "correct": "Correct"}
    ours = api.Study.from_frame(
        pd.read_csv(file), columns=columns, confidence_scale=[0, 1], options=options
    ).table("trials")
    theirs = read_trials([file], load_settings()["studies"]["comay2023"]["experiments"]["4"])
    assert ours["options:choice"].tolist() == theirs["choice"].tolist()
    assert (1 - ours["options:gap2"]).tolist() == pytest.approx(theirs["rival_area"].tolist())
    assert (1 - ours["options:gap3"].fillna(1)).tolist() == pytest.approx(
        theirs["dud_area"].tolist()
    )


def test_values_that_never_repeat_are_merged_into_few_enough_conditions():
    lines = several_options(2, 1000)
    lines[LINES] = lines[LINES].astype(float) + np.random.default_rng(0).normal(0, 1, (2000, 3))
    merged = stimuli(lines, values=LINES)
    assert 150 < len(merged.filter(like="gap").drop_duplicates()) <= MOST_CONDITIONS
    lead = np.diff(np.sort(lines[LINES].fillna(0))[:, 1:])[:, 0]
    assert np.corrcoef(lead, merged["options:gap2"])[0, 1] > 0.995


def test_dual_decisions_are_fitted_without_the_trials_that_lack_a_response():
    rng = np.random.default_rng(0)
    session = run_session(Traits(1, 2.5), draw_strengths([0.5, 1, 1.5], 1500, rng), rng)
    side = rng.choice([-1, 1], 1500)
    right = {1: side * (2 * session["correct_1"] - 1) > 0}
    right[2] = session["correct_1"] == session["correct_2"]
    signed = {1: side, 2: 2 * session["correct_1"] - 1}
    rows = pd.concat(
        pd.DataFrame(
            {"x": signed[n] * session[f"strength_{n}"], "key": np.where(right[n], "j", "f")}
        )
        .assign(id="a", decision=n)
        .reset_index(names="trial")
        for n in (1, 2)
    ).reset_index(drop=True)
    rows.loc[[3, 1504], "key"] = None
    columns = {"trial": "trial", "decision": "decision", "stimulus": "x", "response": "key"}
    dual = {"columns": columns, "responses": {"left": "f", "right": "j"}}
    ours = api.Study.from_frame(rows, columns={"participant": "id"}, dual_decision=dual)
    fits = ours.table("fits").set_index("model")
    assert len(ours.table("trials")) == 1498 and set(fits["trials"]) == {1498}
    assert fits.loc["bias", "confidence_bias"] == pytest.approx(2.5, rel=0.3)


def test_a_single_model_wins_nothing():
    ours = study(several_options(2, 60), values=LINES)
    comparison = ours.table("comparison")
    wins = ["difference", "winners", "frequency", "exceedance", "protected_exceedance"]
    assert comparison[wins].isna().all(axis=None) and comparison["total"].notna().all()
    assert comparison["note"].str.contains("only one model").all()
    assert ours.table("model_recovery")["share"].isna().all()
    assert "model_comparison" not in ours.figures
    texts = [text.get_text() for axes in ours.figure("recovery").axes for text in axes.texts]
    assert any("One model" in text for text in texts) and "100" not in texts
    rows = comparison.assign(variant="main", experiment="1").astype(str).to_dict("records")
    (finding,) = findings({"comparison": rows})
    assert "so no models are compared." in finding.text
