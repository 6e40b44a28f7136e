import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError

SCORES = {"001": 12.0, "002": 30.5, "003": 7.0, "004": np.nan}


def scores_of(prepared):
    return list(prepared.all_trials.groupby("participant")["covariate:anxiety"].unique().explode())


def test_a_score_written_once_holds_for_all_of_a_persons_trials(study, trials):
    once = trials["subject"].map(SCORES).where(~trials["subject"].duplicated())
    found = scores_of(study(trials.assign(anxiety=once), covariates=["anxiety"]))
    assert found == pytest.approx(list(SCORES.values()), nan_ok=True)


def test_scores_come_from_the_table_of_participants(study, trials):
    people = pd.DataFrame({"subject": list(SCORES), "anxiety": SCORES.values()})
    people.fillna(-99).to_csv("people.csv", index=False)
    found = scores_of(study(trials, covariates="anxiety", participants="people.csv"))
    assert found == pytest.approx(list(SCORES.values()), nan_ok=True)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (range(192), "row 3.*differs from 0 in an earlier row of participant 001"),
        ("high", "row 2.*is not a number.*'between'"),
        (5, "must differ between participants"),
    ],
)
def test_what_is_not_a_covariate_is_refused(study, trials, values, message):
    with pytest.raises(InputError, match=message):
        study(trials.assign(anxiety=values), covariates=["anxiety"])


def test_a_factor_is_not_also_a_covariate(study, trials):
    with pytest.raises(InputError, match="'group' is listed as a covariate and as a factor"):
        study(trials, covariates=["group"])
