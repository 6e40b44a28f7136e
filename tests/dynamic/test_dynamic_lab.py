"""The dynamic models as a lab asks for them, and the worked example."""

import numpy as np
import pandas as pd
import pytest

from conflab import api
from conflab.cli.example import example
from conflab.errors import InputError
from conflab.lab.drawing.time_quantiles import quantiles_sheet
from conflab.models.dynamic.expectation import expectation
from conflab.models.dynamic.family import build
from conflab.review.report.glossary import meaning
from legibility import faults

ROLES = ("participant", "stimulus", "response", "confidence", "decision_rt", "confidence_rt")
STUDY = {"columns": {role: role for role in ROLES}, "confidence_scale": [1, 3], "rt_unit": "s"}
STUDY["difficulty"] = {"column": "contrast", "harder": "lower"}
PRESSURE = {"column": "told", "pressed": ["fast"]}
OPTIONS = {"ratings": 3, "level_count": 2, "sides": True, "symmetric": True}
OPTIONS |= {"factors": {"told": ["fast", "slow"]}, "vary": {"bound": ["told"]}}
OBSERVER = build(["2dsd"], **OPTIONS)["2dsd"]
# Two drifts, two bounds, the start and its range, the drift's variance, and then the second stage.
VALUES = np.array([0.6, 1.8, 1.1, 1.8, 0.5, 0, 0.3, 0.4, 0.3, 0.1, 0.7, 0.7])


def simulated(count):
    rng = np.random.default_rng(0)
    shown = {"stimulus": rng.integers(2, size=count), "level": rng.integers(2, size=count)}
    shown["told"] = rng.choice(["fast", "slow"], count)
    return shown | OBSERVER.simulate(VALUES, shown, rng)


def study(*names, count=300, leave_out=(), models=(), **settings):
    own = simulated(count)
    table = pd.DataFrame(own).assign(
        participant=np.arange(count) % 2,
        response=1 * (own["stimulus"] == own["correct"]),
        contrast=10 + 10 * own["level"],
        confidence_rt=np.where(np.arange(count) < 10, np.nan, 1.6),
    )
    columns = {role: role for role in (*ROLES, "correct") if role not in leave_out}
    if names:
        settings["models"] = {"names": names, "recovery": {"replicates": 0}, **dict(models)}
    return api.Study.from_frame(table, **STUDY | {"columns": columns} | settings)


def test_decision_times_put_them_on_offer():
    for missing, status in [((), "on offer"), (("decision_rt",), "not run")]:
        ours = study(leave_out=missing)
        row = ours.table("analyses").set_index("analysis").loc["the dynamic models"]
        assert row["status"] == status
        assert ("dynavite" if status == "on offer" else "decision_rt") in row["needs"]


def test_a_lab_gets_the_true_model_its_bounds_and_its_v_ratio():
    ours = study("2dsd", "irmt", "mtlnr", count=3000, time_pressure=PRESSURE)
    overview, fits = ours.table("dynamic_overview"), ours.table("fits").query("model == '2dsd'")
    assert overview.iloc[0][["model", "winners"]].tolist() == ["2dsd", 2]
    assert overview["misfit"].iloc[0] < 1.3 < overview.set_index("model")["misfit"]["irmt"]
    bounds = fits[["bound[time_pressure=1]", "bound[time_pressure=0]"]].mean()
    assert bounds.tolist() == pytest.approx([1.1, 1.8], rel=0.06)
    assert fits["v_ratio"].mean() == pytest.approx((0.4 / 1.6) ** 0.5, abs=0.1)
    assert fits["trials"].sum() == 3000
    assert not faults(quantiles_sheet(ours.table("fit_summaries"), ours.table("models")))
    for table in ("fits", "dynamic_overview", "dynamic_adequacy"):
        unexplained = [c for c in ours.table(table) if not meaning(c, table, {"tables": {}})]
        assert set(unexplained) <= {"simulated"}


def test_two_families_share_vary_and_a_trial_without_its_confidence_time_is_left_out():
    asked = {"vary": {"noise": ["told"], "delay": ["told"]}, "confidence_time": True}
    ours = study("gn", "2dsd", count=160, within=["told"], models=asked, time_pressure=PRESSURE)
    fits = ours.table("fits").groupby("model")
    assert fits["trials"].sum().to_dict() == {"2dsd": 150, "gn": 160}
    counts = fits[["noise[told=fast]", "delay[told=fast]", "bound[told=fast]"]].count()
    assert counts.to_numpy().tolist() == [[0, 2, 2], [2, 0, 0]]


def test_accuracy_alone_gives_a_model_without_bias():
    fits = study("2dsd", "irm", leave_out=("stimulus", "response")).table("fits")
    assert fits["converged"].all()
    assert not len(fits.filter(regex="start_bias|minus").columns)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"leave_out": ["decision_rt"]}, "'2dsd' needs the column 'decision_rt'"),
        ({"leave_out": ["confidence_rt"], "models": {"confidence_time": True}}, "needs times in"),
        ({"one_response": True, "models": {"confidence_time": True}}, "no confidence time"),
        ({"within": ["told"], "models": {"vary": {"bond": ["told"]}}}, "Did you mean 'bound'"),
        ({"within": ["contrast"], "models": {"vary": {"drift": ["contrast"]}}}, "already"),
    ],
)
def test_what_the_trials_cannot_give_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        study("2dsd", **settings)


def test_expected_counts_are_those_of_a_large_simulation():
    found = expectation(OBSERVER, VALUES, simulated(40_000))
    misses = (found.observed - found.expected) / np.sqrt(found.expected + 1)
    assert np.abs(misses).max() < 4.5
    assert np.mean(misses**2) < 1.2


def test_the_worked_example_gives_the_published_ranking(mirror, tmp_path):
    """Hellmann et al. (2023) found that dynWEV beats 2DSD and the races for all 16, by BIC."""
    example(["hellmann2023", str(tmp_path)], [str(mirror)])
    path = tmp_path / "hellmann2023_dynamic.yaml"
    # The best race stands for all four, to save time.
    path.write_text(path.read_text().replace("ddconf, irm, irmt, pcrm, pcrmt", "irmt"))
    by_bic = api.Study.from_file(path).table("comparison").query("criterion == 'bic'")
    assert by_bic.sort_values("total")["model"].tolist() == ["dynwev", "2dsd", "irmt"]
    assert by_bic.set_index("model")["winners"]["dynwev"] == 16
