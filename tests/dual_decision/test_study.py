import numpy as np
import pandas as pd
import pytest
from scipy import stats

from conflab.engine.settings import load_settings, merge
from conflab.errors import InputError
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import build
from conflab.models.dual_decision.responses import Traits
from conflab.studies.dual_decision.simulate import simulate_trials
from conflab.studies.dual_decision.tables import claims, domains, measures
from conflab.studies.dual_decision.tables.recovery import recovery_by_trials
from conflab.studies.dual_decision.tables.surface import accuracy_surface
from harness import PROJECT, Workdir, reference

SETTINGS = load_settings()["studies"]["dual_decision"]
PRINTED = pd.read_csv(PROJECT / "resources/printed/dual_decision.tsv", sep="\t")
PILOT_COLUMNS = {"participant": "id", "trial": "trial", "decision": "decision"}
PILOT_COLUMNS |= {
    "left": "n_left",
    "right": "n_right",
    "response": "response",
    "correct": "accuracy",
}


@pytest.fixture(scope="module")
def surface():
    return accuracy_surface([1, 1])


@pytest.fixture(scope="module")
def people():
    """Six people in each of five data sets, far more underconfident in perception."""
    fitter = Fitter(build(measures.OBSERVERS), MaximumLikelihood(0, 0))
    trials, fits, rng = [], [], np.random.default_rng(0)
    for name in ("lisi_motion", "study1_gdp", "study2_gdp", "study2_dots", "study2_food"):
        settings = SETTINGS["experiments"][name]
        bias = {"median": 4 if settings["domain"] == "perception" else 0.7, "spread": 0.1}
        small = {"simulate": {"participants": 6, "assumed": {"confidence_bias": bias}}}
        trials.append(simulate_trials(merge(settings, small), rng).assign(experiment=name))
        fits.append(fitter.fit_table(trials[-1]).assign(experiment=name, variant="joint"))
    fits = pd.concat(fits).assign(simulated=True)
    return measures.participants(pd.concat(trials), fits, SETTINGS["experiments"])


def judge(people, surface, simulated):
    tests = domains.domain_tests(people).assign(simulated=simulated)
    return claims.claims(PRINTED, surface, tests, domains.domain_comparison(people)).set_index("id")


def test_the_data_sets_have_the_sizes_on_the_poster():
    sizes = []
    for settings in SETTINGS["experiments"].values():
        counts = simulate_trials(settings, np.random.default_rng(0))["participant"].value_counts()
        sizes.append((len(counts), *counts.unique()))
    assert sizes == [
        (29, 900),
        (19, 500),
        (21, 720),
        (25, 720),
        (21, 150),
        (23, 250),
        (23, 250),
        (14, 250),
    ]


def test_the_best_bias_puts_the_median_belief_at_the_truth(surface):
    best = surface.groupby("noise")["best_bias"].first()
    assert list(best) == pytest.approx(list(np.sqrt(1 + best.index**2)), rel=1e-3)


def test_the_ideal_observer_beside_a_participant_has_the_closed_form():
    trials = {"strength_1": np.full(100, 2.0), "strength_2": np.full(100, 2.0)}
    trials |= {"correct_1": np.repeat([1, 0], [80, 20]), "correct_2": np.repeat([1, 0], [85, 15])}
    found = measures.behaviour(trials | {"right_2": trials["correct_1"] == trials["correct_2"]})
    assert found["right_optimal"] == pytest.approx(1 - 0.8 * 0.2, abs=1e-4)
    ideal = stats.norm.cdf(np.sqrt(2) * stats.norm.ppf(0.8))
    assert found["efficiency"] == pytest.approx(0.85 / ideal, abs=1e-4)


@pytest.mark.parametrize(
    "traits, accuracy, sources",
    [
        (Traits(1, 2), 0.910144, ["bias"]),
        (Traits(1, 1, np.log(2)), 0.907116, ["noise"]),
        (Traits(1, 2, np.log(1.25)), 0.909951, ["bias", "noise"]),
    ],
)
def test_error_shares_add_up_to_the_excess_over_the_ideal(traits, accuracy, sources):
    shares = measures.error_shares(traits, {"strength_1": np.ones(3), "strength_2": np.ones(3)})
    assert [name for name in ("bias", "noise") if shares[f"error_share_{name}"]] == sources
    assert sum(shares.values()) == pytest.approx(1 - 0.07865 / (1 - accuracy), abs=1e-4)


def test_domain_tests_are_scipys_but_for_the_long_side_and_count_no_one_twice(people):
    tests = domains.domain_tests(people).query("measure == 'log_bias'").set_index("contrast")
    bias = {name: np.log(rows["bias"].to_numpy()) for name, rows in people.groupby("experiment")}
    for contrast, expected in (
        ("between", stats.ttest_ind(bias["study1_gdp"], bias["lisi_motion"], equal_var=False)),
        ("within", stats.ttest_rel(bias["study2_gdp"], bias["study2_dots"])),
    ):
        found, (low, high) = tests.loc[contrast], expected.confidence_interval()
        assert list(found[["estimate", "df"]]) == pytest.approx([(low + high) / 2, expected.df])
        beyond = sorted([low - found["ci_low"], found["ci_high"] - high])
        assert beyond[0] == pytest.approx(0) and beyond[1] > -1e-12
        assert found["p"] > expected.pvalue - 1e-12


def test_the_comparison_sums_each_domain(people):
    table = domains.domain_comparison(people).query("criterion == 'aic' and model == 'bias_noise'")
    expected = (people["aic_bias_noise"] - people["aic_ideal"]).groupby(people["domain"]).sum()
    assert table.set_index("domain")["difference"].to_dict() == pytest.approx(expected.to_dict())


def test_only_statements_about_models_are_judged_on_simulated_people(people, surface):
    statuses = judge(people, surface, simulated=True).groupby("about")["status"].agg(set)
    assert statuses.to_dict() == {"models": {"matches"}, "people": {"simulated"}}


def test_claims_follow_the_evidence(people, surface):
    ids = ["underconfident_in_perception", "not_underconfident_in_knowledge", "bias_differs_within"]
    assert set(judge(people, surface, simulated=False).loc[ids, "status"]) == {"matches"}
    swapped = people.replace({"domain": {"perception": "knowledge", "knowledge": "perception"}})
    opposite = judge(swapped, surface.assign(best_bias=1 / surface["best_bias"]), simulated=False)
    assert set(opposite.loc[[*ids, "underconfidence_offsets_noise"], "status"]) == {"differs"}
    for few in (people.head(1), people.head(2).assign(bias=[0.9, 3])):
        assert set(judge(few, surface, simulated=False).loc[ids, "status"]) == {"unverifiable"}


def test_recovery_agrees_with_a_separate_simulation_and_shows_that_noise_needs_many_trials():
    design = SETTINGS["recovery_by_trials"] | {"trials": [150, 900], "replicates": 60}
    found = recovery_by_trials(design, False, 0).set_index(["generating_model", "trials"])
    expected = reference("dual_identifiability.tsv").query("m != 0.6").set_index(["truth", "N"])
    for (model, trials), row in found.iterrows():
        share = expected.at[(model, trials), f"AIC_{model}"]
        assert row[f"chosen_{model}"] == pytest.approx(
            share, abs=3.5 * np.sqrt(share * (1 - share) / 50)
        )
    detected = found.loc["noise", "noise_detected"]
    assert detected[150] < 0.5 < detected[900]


@pytest.mark.parametrize(
    "experiment, message",
    [
        ({"domain": "perception", "files": "a.csv"}, "'columns' is a dependency"),
        (
            {"domain": "perception", "files": "a.csv", "columns": {"respone": "r"}},
            "mean 'response'",
        ),
        ({"domain": "perception"}, "'simulate' is a required"),
    ],
)
def test_faulty_settings_are_refused(experiment, message):
    with pytest.raises(InputError, match=message):
        load_settings({"studies": {"dual_decision": {"experiments": {"mine": experiment}}}})


def test_the_pilot_sessions_give_real_results_that_match_a_separate_fit(mirror, tmp_path):
    files = str(mirror / "dual_decision_pilot" / "*.tsv")
    experiments = {"pilot": {"domain": "perception", "files": files, "columns": PILOT_COLUMNS}}
    experiments |= {name: {"simulate": {"participants": 1}} for name in SETTINGS["experiments"]}
    study = {
        "experiments": experiments,
        # The separate fit had no lapse.
        "fits": {"joint": {"experiments": ["pilot", "study2_dots"], "options": {"lapse": False}}},
    }
    work = Workdir(tmp_path)
    work.config["studies"] = {"dual_decision": study}
    people = work.table("dual_decision/participants").set_index("participant")
    assert people["simulated"].to_dict() == {"ML01": False, "ML02": False}
    assert list(people["right_observed"]) == pytest.approx([0.753, 0.830], abs=1e-3)
    assert list(people["right_optimal"]) == pytest.approx([0.847, 0.880], abs=1e-3)
    for fit in reference("dual_pilot_fits.tsv").itertuples():
        person = people.loc[fit.id]
        assert person[f"aic_{fit.model}"] == pytest.approx(fit.AIC, abs=0.01)
        if fit.model == "bias":
            assert person["bias"] == pytest.approx(fit.m, rel=0.01)
            assert 0 < np.log(fit.m_lo / person["bias_low"]) < 0.05
    assert people.at["ML01", "joint_noise_at_bound"]
    assert work.table("dual_decision/fits").query("experiment != 'pilot'")["simulated"].all()
