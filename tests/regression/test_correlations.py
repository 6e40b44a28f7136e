"""Correlations with covariates, against scipy and the formulas."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

import inputs
from conflab import api
from conflab.errors import InputError
from conflab.seeds import stable_rng
from conflab.stats.correlations import correlations, within_groups

TRIALS, KEYS = inputs.two_choices(12, 120, stable_rng("correlations"))
MEANS = TRIALS.groupby("subject")["confidence"].mean()
WORRY = (stable_rng("worry").normal(-MEANS, 0.03) + 0 * MEANS).mask(MEANS.index == 3)
TRIALS = TRIALS.assign(worry=TRIALS["subject"].map(WORRY))
KEYS = KEYS | {"exclude": {}, "covariates": ["worry"], "models": {"names": ["sdt"]}}


def test_a_labs_correlations_are_scipys_with_holms_correction_and_an_interval_for_ranks():
    study = api.Study.from_frame(TRIALS, **KEYS)
    table = study.table("correlations").set_index("measure")
    assert set(table["family"]) == {len(table)} == {7}
    row, (r, p) = table.loc["confidence"], spearmanr(WORRY, MEANS, nan_policy="omit")
    ends = np.tanh(np.arctanh(r) + 1.959964 * np.sqrt((1 + r**2 / 2) / 8) * np.array([-1, 1]))
    found = row[["n", "r_s", "p", "p_holm", "ci_low", "ci_high"]]
    assert list(found) == pytest.approx([11, r, p, 7 * p, *ends])
    each = study.table("metacognition").query("scope == 'all'")
    r, _ = spearmanr(each["participant"].astype(int).map(WORRY), each["m_ratio"], nan_policy="omit")
    assert table.loc["m_ratio", "r_s"] == pytest.approx(r)


def test_a_lab_may_name_the_measures():
    study = api.Study.from_frame(TRIALS, **KEYS, correlations={"measures": ["criterion"]})
    assert list(study.table("correlations")["measure"]) == ["criterion"]
    with pytest.raises(InputError, match="Did you mean 'm_ratio'"):
        api.Study.from_frame(TRIALS, **KEYS, correlations={"measures": ["mratio"]})


def test_what_cannot_be_tested_has_a_note_and_is_not_in_the_family():
    x = pd.DataFrame({"x": np.arange(10.0)})
    table = correlations(x, x.assign(flat=1.0, few=x["x"].where(x["x"] < 5)))
    assert list(table["note"] == "") == [True, False, False] and set(table["family"]) == {1}
    assert table["ci_low"].isna().all()


def test_a_correlation_that_only_the_groups_make_is_gone_within_them():
    group, rng = pd.Series(np.arange(400) % 2), stable_rng("groups")
    x, y = (3 * group + rng.normal(size=400) for _ in range(2))
    assert spearmanr(x, y)[0] > 0.6 and abs(within_groups(x, y, group)) < 0.15
