import gzip

import numpy as np
import pandas as pd
import pytest

from conflab.engine.settings import load_settings
from conflab.errors import InputError
from conflab.studies.balakrishnan1996.figures.parts import origin
from conflab.studies.balakrishnan1996.reader import read_trials
from conflab.studies.balakrishnan1996.simulate import write_raw_file
from conflab.studies.balakrishnan1996.tables.claims import claims
from conflab.studies.balakrishnan1996.tables.experiments import rate_table, simulated_trials
from conflab.studies.balakrishnan1996.tables.observers import designs
from conflab.studies.balakrishnan1996.tables.power import crossover_power
from conflab.studies.balakrishnan1996.tables.predictions import table01
from harness import PROJECT, reference

SETTINGS = load_settings()["studies"]["balakrishnan1996"]
SIMULATION = SETTINGS["simulation"]


def printed(suffix=""):
    path = PROJECT / "resources" / "printed" / f"balakrishnan1996{suffix}.tsv"
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


@pytest.fixture(scope="module")
def power():
    settings = SETTINGS["power"] | {"criteria_spans": []}
    return crossover_power(printed("_rates"), SIMULATION, settings, 0.05, seed=1)


def test_sensitivities_follow_from_table_2():
    recognition = next(designs(printed("_rates"), SIMULATION))
    np.testing.assert_allclose(recognition.strengths.means, [0, 0.48, 1.37, 1.80], atol=0.005)
    assert recognition.trial_counts("pure weak")[0] * len(recognition.participants) == 1920


def test_distance_observers_give_the_printed_rates_of_pure_blocks():
    rates, settings = printed("_rates"), SIMULATION | {"group_size": 2}
    settings["trials_per_block"] = dict.fromkeys("123", 6000)
    trials = simulated_trials(rates, settings, seed=1)
    for number in "23":
        table = rate_table(rates, trials, settings, number)
        table = table[table["block"].str.startswith("pure") | (table["stimulus"] == "A")]
        found, expected = table["simulated_distance"], table["printed"].astype(float)
        np.testing.assert_allclose(found, expected, atol=0.03)


def test_only_the_optimal_observer_crosses(power):
    by_observer = power[power["stimulus"] != "any"].groupby("observer")
    assert by_observer.get_group("distance")["reversal"].max() == 0
    assert by_observer.get_group("distance")["significant"].max() < 0.05
    main = power.query("as_simulated and task == 'recognition' and observer != 'distance'")
    main = main.query("weaker == 'pure weak' and stronger == 'pure strong'").iloc[0]
    expected = reference("dominance_crossing_power.tsv").iloc[4]
    assert main["reversal"] == pytest.approx(expected["max_gap_above"], abs=0.006)
    assert main["significant"] == pytest.approx(expected["n=2000"], abs=0.01)


def test_claims_judge_table_1_and_the_data(power):
    tests = {"experiment": "pratte2010", "task": "recognition", "simulated": False}
    dominance = pd.DataFrame(
        tests | {"test": ["certainty"] * 20 + ["hazard"] * 20, "p": [0.01] * 5 + [0.5] * 35}
    )
    predictions = table01()
    status = claims(printed(), predictions, dominance, power).set_index("id")["status"]
    assert status.pop("table01_likelihood_ratio_certainty_as_printed") == "differs"
    assert list(status.filter(like="table01")) == ["matches"] * 14
    assert list(status[["recognition_certainty", "recognition_hazard"]]) == ["differs", "matches"]
    assert set(status.filter(like="no_crossover")) == {"simulated"}
    holds = predictions.query("observer == 'distance'").set_index("test")["holds_in"]
    assert holds["certainty"] <= holds[["hazard", "convexity"]].min() <= holds["distribution"]


@pytest.mark.parametrize("experiment", ["pratte2010", "adler2018"])
def test_stand_ins_are_read_like_the_public_files(tmp_path, experiment):
    settings = SETTINGS["experiments"][experiment]
    path = tmp_path / settings["source"].rpartition("/")[2]
    write_raw_file(path, settings, np.random.default_rng(1))
    trials = read_trials([path], settings)
    assert len(trials) == np.prod(list(settings["simulate"].values()))
    assert trials.groupby("confidence")["correct"].mean().is_monotonic_increasing


def test_bad_files_are_refused_with_their_cause(tmp_path):
    path, settings = tmp_path / "ratings.txt.gz", {"layout": "recognition"}
    packed = gzip.compress(b"cond sub resp\n1 0 5\n0 0 6\n")
    path.write_bytes(packed)
    with pytest.raises(InputError, match="column 'resp', row 3"):
        read_trials([path], settings)
    path.write_bytes(packed[:-10])
    with pytest.raises(InputError, match="not a whole gzip file"):
        read_trials([path], settings)


def test_titles_call_only_real_data_real():
    rows = pd.DataFrame({"experiment": ["pratte2010"], "task": "recognition"})
    assert origin(rows.assign(simulated=False)).startswith("Real data: Pratte")
    assert origin(rows.assign(simulated=True)).startswith("Simulation")


def test_public_data(real):
    dominance = real.table("balakrishnan1996/dominance")
    trials = real.table("balakrishnan1996/experiments/pratte2010/trials")
    expected = reference("dominance_pratte_pooled.tsv")[["n_new", "n_old"]]
    np.testing.assert_array_equal(pd.crosstab(trials["rating"], trials["stimulus"]), expected)
    memory = dominance[dominance["experiment"] == "pratte2010"]
    # People with any violation in the sample, counted independently of this package.
    violations = {"certainty": 51, "hazard": 6, "convexity": 15, "distribution": 2}
    assert (memory["statistic"] > 0).groupby(memory["test"]).sum().to_dict() == violations
    assert set(memory.loc[memory["p"] <= 0.05, "test"]) <= {"convexity"}
    people = dominance[~dominance["simulated"]].groupby("task")["participant"].nunique()
    assert people.to_dict() == {"A": 11, "B": 11, "recognition": 97}
