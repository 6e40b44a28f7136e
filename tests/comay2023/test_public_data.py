"""The study on the public data, against the paper, R and a separate implementation."""

import re

import numpy as np
import pandas as pd
import pytest

from conflab.trials.exclusions import clean
from harness import reference

FOUR = ["max", "difference", "contrast", "average_residual"]
AFEX_ANALYSES = {
    "conf": ("all_trials", "confidence"),
    "acc": ("all_trials", "accuracy"),
    "rt": ("all_trials", "decision_rt"),
    "crt": ("all_trials", "confidence_rt"),
    "incorrect": ("incorrect_hard", "confidence"),
    "threeway": ("hard", "confidence"),
    "dud": ("dud_size", "confidence"),
    "square": ("square_dud", "square_choice"),
    "2v4": ("2v4", "confidence"),
}
AFEX_FACTORS = {
    "diff": "difficulty",
    "alt": "alternatives",
    "acc": "correctness",
    "dud": "dud_size",
}
AFEX_COLUMNS = {
    "F": "F",
    "p": "p",
    "eta": "eta_p2",
    "eps": "epsilon",
    "p_gg": "p_gg",
    "W": "mauchly_w",
    "p_mauchly": "p_mauchly",
}


@pytest.fixture(scope="module")
def claims(real):
    return real.table("comay2023/claims").set_index("id")


def test_no_printed_number_changes_its_status(claims):
    expected = reference("comay_statuses.tsv").set_index("id")["status"]
    assert expected.value_counts().to_dict() == {"matches": 114, "unverifiable": 17, "differs": 6}
    assert claims.loc[expected.index, "status"].to_dict() == expected.to_dict()


def test_a_claim_says_when_the_pairs_own_error_changes_its_verdict(real, claims):
    note = claims.at["e1.square_choice.square_dud.tukey.2v3_at_0.95", "note"]
    assert "not significant: p = .073, against the pooled p = .027" in note
    assert claims["note"].str.contains("own error").sum() == 4
    pooled, own = (real.table(f"comay2023/{name}") for name in ("pooled_tukey", "tukey"))
    assert set(own["error"]) == {"separate"} and pooled["verdict_changes"].sum() == 8
    assert ((pooled["p_pooled"] < 0.05) != (own["p_tukey"] < 0.05)).sum() == 9


def test_all_80_f_values_match(claims):
    tests = claims[claims["printed"].str.startswith("F(")]
    printed = tests["printed"].str.extract(r"\) = ([\d.]+),")[0]
    last_digit = 10.0 ** -printed.str.partition(".")[2].str.len()
    assert len(tests) == 80 and ((tests["value"] - printed.astype(float)).abs() < last_digit).all()


def test_the_printed_fits_reproduce_as_run_and_not_as_described(claims):
    statuses = claims.loc[claims.index.str.contains(r"\.fit\.|\.recovery\."), "status"]
    assert len(statuses) == 16 and set(statuses) == {"matches", "differs"}
    assert set(statuses.index[statuses == "matches"]) == {
        *(f"e1.fit.as_run.{name}" for name in (*FOUR, "ranking")),
        "e1.recovery.as_run.intercept",
        "e1.recovery.as_described.intercept",
        "e1.recovery.as_described.sensory_noise",
    }
    assert "Best to worst: Difference" in claims.loc["e1.fit.as_described.ranking", "note"]


def test_every_anova_agrees_with_afex(real, claims):
    ours = real.table("comay2023/anova").set_index(["experiment", "analysis", "measure", "effect"])
    for row in reference("comay_afex_anovas.tsv").to_dict("records"):
        experiment, analysis = row["model"][1:].split(".")
        effect = ":".join(AFEX_FACTORS[name] for name in row["term"].split(":"))
        test = ours.loc[(experiment, *AFEX_ANALYSES[analysis], effect)]
        assert (test["df1"], test["df2"]) == (row["df1"], row["df2"])
        for theirs, column in AFEX_COLUMNS.items():
            if not np.isnan(row[theirs]):
                assert test[column] == pytest.approx(row[theirs], rel=1e-9), (
                    row["model"],
                    effect,
                    column,
                )


def test_the_papers_settings_remove_nothing(real, claims):
    assert real.table("comay2023/exclusions").empty


@pytest.mark.parametrize(
    ("experiment", "limits", "counted", "expected"),
    [
        (3, {"max_rt": 10, "max_confidence_rt": 10}, "trials_removed", 408),
        (4, {"max_rt": 10, "max_confidence_rt": 10}, "trials_removed", 170),
        (3, {"min_accuracy": 0.75}, "participants_left", 38),
        (1, {"max_ceiling_share": 0.5}, "participants_left", 88),
    ],
)
def test_tighter_settings_remove_what_a_separate_count_found(
    real, claims, experiment, limits, counted, expected
):
    trials = real.table(f"comay2023/experiments/{experiment}/trials")
    assert clean(trials, limits, (0, 1)).summary[counted].sum() == expected


def test_a_tighter_lower_limit_removes_the_trials_that_the_raw_file_shows(real, mirror, claims):
    raw = pd.read_csv(mirror / "comay2023" / "data_experiment4.csv")
    cleaned = clean(real.table("comay2023/experiments/4/trials"), {"min_confidence_rt": 0.8})
    assert cleaned.log["trials_removed"].sum() == len(raw.query("RT_Confidence < 800")) > 0


@pytest.mark.parametrize(
    ("variant", "sums"),
    [
        ("trial_level", [-2890.3, -2890.0, -4200.3, -2978.3]),
        ("trial_level_wide", [-2556.6, -2545.5, -3979.8, -2836.7]),
    ],
)
def test_trial_level_fits_reach_those_of_a_separate_implementation(real, variant, sums):
    fits = real.table(f"comay2023/experiments/1/{variant}/fits")
    ours = fits.groupby("model")["log_likelihood"].sum()
    # Ours can be higher, where the other search stayed in a lower basin.
    assert np.all((ours[FOUR] > np.array(sums) - 5) & (ours[FOUR] < np.array(sums) + 30))
    wide = fits.pivot(index="participant", columns="model", values="log_likelihood")
    nested = wide[["max", "average_residual"]].max(axis="columns")
    assert len(wide) == 99 and (wide["weighted_residual"] > nested - 0.05).all()


def test_nothing_that_identifies_or_describes_a_person_reaches_the_results(real, mirror, claims):
    codes = set()
    for number, separator in enumerate(";;;,,", 1):
        codes |= set(
            pd.read_csv(
                mirror / "comay2023" / f"data_experiment{number}.csv",
                sep=separator,
                usecols=["Code"],
            )["Code"]
        )
    files = [
        file for file in (real.path / "results").rglob("*") if file.suffix in (".csv", ".json")
    ]
    assert len(codes) == 233 and len(files) > 40
    for file in files:
        text = file.read_text()
        assert not codes & set(re.findall(r"\b[0-9a-f]{32}\b", text)), file
        assert not {"code", "age", "gender"} & set(text.partition("\n")[0].lower().split(",")), file
