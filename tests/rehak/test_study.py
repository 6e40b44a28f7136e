import numpy as np
import pandas as pd
import pytest

from conflab.engine.settings import load_settings
from conflab.errors import InputError
from conflab.models.stopping import family
from conflab.models.stopping.densities import stage_lookups
from conflab.models.stopping.problem import Problem
from conflab.stats.patterns import pattern_table
from conflab.studies.rehak.figures import theory as figures
from conflab.studies.rehak.figures.shape import boundary_shape
from conflab.studies.rehak.reader import read_trials
from conflab.studies.rehak.simulate import TYPICAL, write_raw_file
from conflab.studies.rehak.tables import shape, shape_findings, theory
from conflab.studies.rehak.tables.claims import claims
from conflab.studies.rehak.tables.model_patterns import model_patterns
from conflab.studies.rehak.tables.predictions import fit_quality
from conflab.studies.rehak.three_measures import family as three_measures
from harness import PROJECT, reference

SETTINGS = load_settings()["studies"]["rehak"]
MODEL, COSTS = SETTINGS["model"], SETTINGS["confidence_costs"]
EXPERIMENT = SETTINGS["experiments"]["herregods"]
PRINTED = pd.read_csv(PROJECT / "resources/printed/rehak.tsv", sep="\t")
HEADER = "sub,block,withinblocktrial,manipulation,coherence,cor,cj,rt,rtconf,age,gender\n"
ROW = "7,4,0,FastAcc,0.2,1,5,0.8,0.4,33,Woman\n"


def statuses(model=MODEL, costs=COSTS):
    return claims(PRINTED, model, costs, seed=0).set_index("id").status


def test_the_workflow_writes_the_boundaries(demo):
    table = demo.table("demo/rehak/boundaries")
    assert list(table)[:4] == ["confidence_cost", "t", "decision_boundary", "confidence_boundary"]
    both = table[table.confidence_cost == 0.007].merge(reference("stopping_boundaries.tsv"))
    assert len(both) == 14
    np.testing.assert_allclose(both.confidence_boundary, both["uC_0.007"], atol=0.005)
    np.testing.assert_allclose(both.decision_boundary * both.evidence_scale, both.zD, atol=0.02)


def test_every_claim_holds_at_the_printed_parameters():
    found = statuses()
    assert len(found) == 10
    assert set(found) == {"matches"}


def test_a_wrong_formula_fails_its_claim(monkeypatch):
    deadline, inner = Problem.confidence_deadline.fget, Problem.inner_boundary
    posterior = Problem.posterior
    monkeypatch.setattr(Problem, "confidence_deadline", property(lambda p: 0.8 * deadline(p)))
    monkeypatch.setattr(Problem, "inner_boundary", lambda p, t: 1.5 * inner(p, t))
    monkeypatch.setattr(Problem, "posterior", lambda *a: 1.001 * np.array(posterior(*a)))
    found = statuses(costs=COSTS | {"printed": [0.007]})
    assert set(found[found != "differs"].index) == {"lemma2_unbounded", "conjecture"}


def test_a_decisive_prior_is_reported_and_drawn():
    model, costs = MODEL | {"prior_mean": 9}, COSTS | {"printed": [0.5]}
    found = statuses(model, costs)
    assert (found["lemma2_unbounded"], found["conjecture"]) == ("differs", "unverifiable")
    cells = theory.joint_distribution(model, costs)
    regimes = theory.regimes(cells, model, costs)
    assert set(regimes.regime) == {"one_stage"}
    curves = theory.boundaries(model, costs, SETTINGS["times"])
    sheet = figures.boundaries(curves, theory.sample_paths(model, costs, 0), regimes, [0.5])
    assert "two_stage" not in set(sheet.numbers().series)
    assert "a" not in set(figures.time_distributions(cells).numbers().panel)


def test_the_saved_joint_distribution_keeps_the_means():
    costs = {"printed": [0.012], "three_intervals": 0.012}
    cells = theory.joint_distribution(MODEL, costs)
    found = theory.regimes(cells, MODEL, costs).iloc[0]
    known = reference("stopping_simulation.tsv").iloc[3]
    assert cells.probability.sum() == pytest.approx(1, abs=1e-6)
    assert cells.probability[cells.confidence_to > 0].sum() == pytest.approx(0.9155, abs=0.003)
    expected = [known.accuracy, known.mean_RT, known.mean_RT2, known.brier]
    names = ["accuracy", "decision_time", "confidence_time", "brier_score"]
    assert list(found[names]) == pytest.approx(expected, rel=0.01)


def test_the_models_patterns_match_an_independent_simulation():
    table = model_patterns(MODEL, [0.012], SETTINGS["simulation"], seed=0)
    known = reference("stopping_patterns.tsv")
    for suffix, doubled in (("", "c"), ("_both", "both")):
        own = table[table.experiment == f"model_0.012{suffix}"]
        column = f"cbar=0.012,{doubled} doubled"
        error = np.hypot(own.estimate / own.t, known[f"se {column}"])
        assert (np.abs(own.estimate - known[column]) < 4 * error).all()


def test_peoples_patterns_match_an_independent_analysis(mirror):
    trials = read_trials([mirror / EXPERIMENT["source"]], EXPERIMENT)
    assert (len(trials), trials.participant.nunique()) == (28_623, 40)
    # That analysis spaced the three coherences evenly, which matters for patterns 3 and 8.
    table = pattern_table(trials.assign(difficulty=trials.difficulty.rank(method="dense")))
    known = reference("stopping_patterns_herregods.tsv")[["exp2_mean", "exp2_t", "exp2_n"]]
    np.testing.assert_allclose(table[["estimate", "t", "n"]], known, atol=1e-4)


def test_the_reader_splits_the_instructions_and_drops_descriptions_of_people(tmp_path):
    (tmp_path / "trials.csv").write_text(HEADER + ROW)
    assert read_trials([tmp_path / "trials.csv"], EXPERIMENT).iloc[0].to_dict() == {
        **{"participant": "7", "block": 4, "trial": 0},
        **{"time_pressure": 1, "confidence_pressure": 0, "coherence": 0.2, "difficulty": 0.8},
        **{"correct": 1, "confidence": 5, "decision_rt": 0.8, "confidence_rt": 0.4},
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROW.replace("FastAcc", "Fast"), "'manipulation', row 2"),
        (ROW.replace("0.8", "800"), "'rt', row 2.*unit"),
        (ROW.replace(",5,", ",7,"), "'cj', row 2"),
        (ROW + ROW, "row 3.*twice"),
    ],
)
def test_the_reader_names_a_bad_cell(tmp_path, rows, message):
    (tmp_path / "trials.csv").write_text(HEADER + rows)
    with pytest.raises(InputError, match=message):
        read_trials([tmp_path / "trials.csv"], EXPERIMENT)


def test_a_fit_is_called_poor_only_where_the_model_is_wrong(tmp_path):
    write_raw_file(tmp_path / "raw.csv", EXPERIMENT, np.random.default_rng(0))
    trials = read_trials([tmp_path / "raw.csv"], EXPERIMENT).query("participant == '1'")
    models = family.build(["optimal"], {}, ratings=6, lapse_rate=0.02)
    values = {name: TYPICAL.get(name, 0.3) for name in models["optimal"].names}
    model, rng = models["optimal"], np.random.default_rng(2)
    design = {column: trials[column].to_numpy() for column in trials}
    trials = trials.assign(**model.simulate(model.values_from(values), design, rng))
    # The same distributions, but confidence time now rises with decision time.
    order = trials.decision_rt.rank(method="first").astype(int) - 1
    linked = trials.assign(participant="2", confidence_rt=np.sort(trials.confidence_rt)[order])
    fits = pd.DataFrame(
        {"participant": ["1", "2"], "model": "optimal", "log_likelihood": 0} | values
    )
    quality = fit_quality(pd.concat([trials, linked]), fits, models, replicates=4, seed=0)
    assert quality.groupby("participant").fit.first().to_dict() == {"1": "adequate", "2": "poor"}
    failed = set(quality.check[quality.failed])
    assert "decision_rt:confidence_rt" in failed
    assert not failed & {"decision_rt", "confidence_rt"}


def test_the_fitted_boundaries_are_those_of_the_estimates(demo):
    where = "demo/rehak/experiments/herregods/main"
    fits, curves = (demo.table(f"{where}/{name}") for name in ("fits", "fitted_boundaries"))
    fit = fits[fits.model == "free_boundaries"].nsmallest(1, "collapse_rate")
    trials = demo.table("demo/rehak/experiments/herregods/trials")
    options = SETTINGS["fits"]["main"]["options"]
    models = family.build(["free_boundaries"], {}, **options)
    own = shape.fitted_boundaries(trials, fit, fit.assign(generating_model=""), models)
    own = own.query("decision == 'typical' and instruction == 'fast' and elapsed == 0")
    height = own.set_index("line")["median"]
    assert height.upper - height.decision == pytest.approx(fit.upper_distance_fast.item())
    assert height.decision - height.lower == pytest.approx(fit.lower_distance_fast.item())
    optimal = curves[curves.source == "optimal_for_people"].groupby("line")["median"].sum()
    assert optimal.upper == pytest.approx(-optimal.lower)
    assert optimal.upper > 0


def test_the_demos_optimal_observers_are_not_said_to_have_another_shape(demo):
    measures = demo.table("demo/rehak/boundary_measures")
    assert measures.aic_lead[measures.source == "free_for_people"].mean() < 0
    assert "do not have the optimal" not in " ".join(demo.table("demo/rehak/findings").finding)


def test_a_boundary_is_said_to_differ_only_after_enough_simulated_observers():
    row = {"measure": "lower_distance", "n": 40, "estimate": 0.6, "ci_low": 0.2, "ci_high": 1.0}
    tests = pd.DataFrame([row])
    assert "the lower boundary is further" in shape_findings.differences(tests, 80)
    assert "left open" in shape_findings.differences(tests, 20)


def test_without_free_boundaries_the_shape_is_left_open(demo):
    where = "demo/rehak/experiments/herregods/main"
    fits, refits = (demo.table(f"{where}/{name}") for name in ("fits", "recovery_fits"))
    fits, refits = (table[table.model == "fixed_time"] for table in (fits, refits))
    trials = demo.table("demo/rehak/experiments/herregods/trials")
    curves, measures = (
        make(trials, fits, refits, {})
        for make in (shape.fitted_boundaries, shape.boundary_measures)
    )
    assert shape.shape_tests(measures).empty
    assert boundary_shape(curves, measures).numbers().empty
    assert "were not compared" in shape_findings.answer(fits, refits)


def test_all_five_models_of_three_measures_have_the_same_lapses():
    names = SETTINGS["fits"]["three_measures"]["models"]
    models = three_measures.build(names, stage_lookups(), ratings=2, lapse_rate=0.02)
    axes = {"correct": [0, 1], "confidence": [1, 2], "coherence": [0.1, 0.2, 0.4]}
    axes |= {"time_pressure": [0, 1], "confidence_pressure": [0, 1]}
    cells = pd.MultiIndex.from_product(axes.values(), names=axes).to_frame(index=False)
    # No model decides this early, so each trial is a lapse: one of 4 responses, at this time.
    trials = {column: cells[column].to_numpy() for column in cells}
    early = trials | {"decision_rt": np.full(len(cells), 0.01)}
    for model in models.values():
        values = model.starts(trials | {"decision_rt": np.linspace(0.5, 2, len(cells))})[0]
        each = model.log_likelihood(early)(values) / len(cells)
        assert each == pytest.approx(np.log(0.02 * np.exp(-0.01) / 4))
