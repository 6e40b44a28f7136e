import pandas as pd
import pytest

from conflab.errors import InputError
from conflab.review.claims import NO_RESULT, by_digits, claims_table

PRINTED = pd.DataFrame(
    {"id": list("abcd"), "kind": ["mean"] * 3 + ["lost"], "printed": ["0.4", "0.5", "0.4", "1"]}
).assign(note="From the text.")
JUDGES = {"mean": lambda row: by_digits(row.printed, 0.42), "lost": lambda row: NO_RESULT}


def test_a_claim_on_simulated_people_never_matches_and_loses_the_remark_on_real_ones():
    table = claims_table(PRINTED, JUDGES, simulated=PRINTED["id"] == "c")
    assert list(table["status"]) == ["matches", "differs", "simulated", "unverifiable"]
    assert list(table["note"].str.endswith("From the text.")) == [True, True, False, True]


def test_a_misspelt_kind_is_refused_by_name():
    with pytest.raises(InputError, match=r"'a' has the kind 'maen'\. Did you mean 'mean'"):
        claims_table(PRINTED.replace("mean", "maen"), JUDGES)
