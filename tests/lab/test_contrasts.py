"""Contrasts, t tests and Tukey's pairs as a lab asks for them, and their sentences."""

import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from conflab import api
from conflab.lab.examples import two_choices
from conflab.review import statements
from conflab.review.report.findings import findings
from conflab.stats.contrasts import contrast_test

DOSES = [1, 2, 4]


def ratings(people=16, seed=0):
    """One trial in each cell, so that the trials are the cell means."""
    cells = pd.MultiIndex.from_product([range(people), DOSES, ["low", "high"]])
    table = cells.to_frame(index=False, name=["id", "dose", "load"])
    rng = np.random.default_rng(seed)
    rating = 50 + table["dose"] + 3 * (table["load"] == "low") + rng.normal(0, 4, len(table))
    return table.assign(conf=rating, group=np.where(table["id"] % 2, "young", "old"))


def contrasts(table, asked=None, **more):
    design = {"within": ["dose", "load"], "between": ["group"], "contrasts": asked} | more
    columns = {"participant": "id", "confidence": "conf"}
    study = api.Study.from_frame(table, columns=columns, confidence_scale=[0, 100], **design)
    return study.table("contrasts").set_index("contrast")


def wide(table, factor):
    return table.pivot_table("conf", "id", factor)


def as_text(table):
    return table.astype(object).where(table.notna(), "").astype(str).to_dict("records")


def sentences(name, table):
    return list(map(statements.plain, statements.tests_of(name, as_text(table)).sentences))


def test_each_factor_with_two_levels_gets_pingouins_t_test():
    table = ratings()
    ours, loads = contrasts(table), wide(table, "load")
    young, old = (wide(table, "group")[group].dropna() for group in ("young", "old"))
    assert list(ours.index) == ["group", "load"] and not ours["planned"].any()
    for name, theirs in {
        "load": pingouin.ttest(loads["low"], loads["high"], paired=True).iloc[0],
        "group": pingouin.ttest(young, old, correction=True).iloc[0],
    }.items():
        row = ours.loc[name]
        assert row[["t", "df", "p"]].tolist() == pytest.approx(
            theirs[["T", "dof", "p_val"]].tolist()
        )
        assert row[["ci_low", "ci_high"]].tolist() == pytest.approx(theirs["CI95"], abs=0.005)
        assert row["bf10"] == pytest.approx(float(theirs["BF10"]), rel=0.005)
    assert ours.loc["group", "d"] == pytest.approx(pingouin.compute_effsize(young, old))
    assert ours.loc["load", "d_z"] == pytest.approx(ours.loc["load", "t"] / 4)


def test_linear_is_the_mean_slope_over_values_or_over_listed_levels():
    table, asked = ratings(), {"trend": {"compare": {"dose": "linear"}}}
    for places, levels in ((DOSES, None), ([2, 1, 0], {"dose": [4, 2, 1]})):
        slopes = np.polyfit(places, wide(table, "dose").T, 1)[0]
        row = contrasts(table, asked, levels=levels).loc["trend"]
        expected = [slopes.mean(), stats.ttest_1samp(slopes, 0).pvalue]
        assert row[["estimate", "p"]].tolist() == pytest.approx(expected)


def test_a_contrast_keeps_everyone_who_has_its_cells():
    table = ratings().query("not (id < 5 and dose == 2)")
    asked = {
        "ends": {"compare": {"dose": [4, 1]}, "at": {"load": "HIGH"}},
        "all": {"compare": {"dose": {1: "-1/2", 2: -0.5, 4: 1}}, "at": {"group": "old"}},
    }
    ours, high = contrasts(table, asked), wide(table.query("load == 'high'"), "dose")
    assert ours.loc["ends", "t"] == pytest.approx(stats.ttest_rel(high[4], high[1]).statistic)
    assert ours.loc[["ends", "all"], "n"].tolist() == [16, 5]
    assert ours.loc["all", "dropped"] == "0;2;4"


def test_an_interaction_compares_the_groups_differences_and_holm_covers_the_planned():
    table = ratings()
    asked = {
        "both": {"compare": {"load": ["low", "high"], "group": ["young", "old"]}},
        "cost": {"compare": {"load": ["low", "high"]}},
    }
    ours, gains = contrasts(table, asked), wide(table, "load").eval("low - high")
    theirs = stats.ttest_ind(gains[1::2], gains[::2], equal_var=False)
    assert ours.loc["both", ["t", "p"]].tolist() == pytest.approx(list(theirs))
    assert ours["family"].to_dict() == {"both": 2, "cost": 2, "group": 1}
    holm = pingouin.multicomp(ours["p"][:2], method="holm")[1]
    assert ours["p_holm"].tolist() == pytest.approx([*holm, ours.loc["group", "p"]])
    _, cost, group = sentences("contrasts", ours.reset_index())
    assert cost.startswith("The planned contrast “cost” in confidence (load: low minus high) was")
    assert cost.endswith("N = 16 (Holm correction over 2 planned contrasts).")
    assert "Welch's t(" in group and "Holm" not in group
    assert findings({"contrasts": as_text(ours.reset_index())})[2].text == cost


def test_another_unbalanced_factor_does_not_pass_for_the_groups_difference():
    table = ratings(40).assign(
        site=lambda t: np.where((t["id"] % 2 == 1) ^ (t["id"] < 8), "x", "y")
    )
    table["conf"] += 20 * (table["site"] == "x")
    row = contrasts(table, between=["group", "site"]).loc["group"]
    assert row["ci_low"] < 0 < row["ci_high"] < 3


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"compare": {"laod": ["low", "high"]}}, "'laod' is not a factor. Did you mean 'load'"),
        ({"compare": {"load": ["low", "hgih"]}}, "Did you mean 'high'"),
        ({"compare": {"load": ["low", "low"]}}, "named twice"),
        ({"compare": {"dose": [1, 2, 4]}}, "Give two levels"),
        ({"compare": {"dose": "quadratic"}}, "Give two levels"),
        ({"compare": {"dose": {1: 1, 2: 1}}}, "sum to 2"),
        ({"compare": {"dose": {1: 0, 2: 0}}}, "no weight other than 0"),
        ({"compare": {"dose": {1: "1/0", 2: [1]}}}, "not a number"),
        ({"compare": {"load": "linear"}}, "List them under 'levels'"),
        ({"compare": {"dose": "linear"}, "at": {"dose": 1}}, "both 'compare' and 'at'"),
        ({"compare": {"dose": "linear"}, "measures": "accuracy"}, "'accuracy' is not a measure"),
        ({"at": {"dose": 1}}, "a name and 'compare'"),
        ("linear", "a name and 'compare'"),
    ],
)
def test_a_bad_contrast_is_refused_by_name(asked, message):
    with pytest.raises(api.InputError, match=f"'contrasts.mine.*{message}"):
        contrasts(ratings(4), {"mine": asked})


@given(st.integers(0, 99), st.sampled_from([1e-6, -1, 1e6]), st.booleans())
def test_the_size_of_the_weights_changes_only_the_estimate(seed, size, by_group):
    cells = ratings(6, seed).query("load == 'low'").rename(columns={"id": "participant"})
    groups = {"group": {"young": 1, "old": -1}} if by_group else {}
    first, second = (
        contrast_test(cells.assign(mean=cells["conf"]), {"dose": {1: -w, 4: w}}, groups)
        for w in (1, size)
    )
    assert second["estimate"] == pytest.approx(size * first["estimate"])
    assert [second["p"], second["bf10"]] == pytest.approx([first["p"], first["bf10"]])
    assert (first["p"] < 0.05) == (first["ci_low"] * first["ci_high"] > 0)


def test_contrasts_at_the_extremes():
    table = ratings(3000)
    row = contrasts(table).loc["load"]
    assert row["bf10"] == np.inf and row["t"] > 40
    row = contrasts(table.query("id < 100")).loc["load"]
    # The JZS Bayes factor, by the trapezoid rule over the logarithm of the prior's variance.
    g = np.exp(log_g := np.linspace(-8, 40, 481))
    spread, t2 = 1 + 100 * 0.707**2 * g, row["t"] ** 2
    ratio = ((1 + t2 / 99) / (1 + t2 / (99 * spread))) ** 50 / np.sqrt(spread)
    expected = np.trapezoid(ratio * np.exp(-0.5 / g) / np.sqrt(2 * np.pi * g), log_g)
    assert row["bf10"] == pytest.approx(expected, rel=0.001)
    fixed = contrasts(ratings(4).eval("conf = id + 0.1 * (load == 'low')")).loc["load"]
    assert np.isnan(fixed["p"]) and "does not vary" in fixed["note"]


def test_an_interactions_cells_never_get_the_pooled_error(case):
    pairs = case("pooled_tukey_interaction").table("tukey")
    # emmeans gives this with each pair's own error.
    assert pairs["p"].min() == pytest.approx(0.0956, abs=5e-5)
    assert set(pairs["error"]) == {"separate"} and pairs["note"].str.contains("main effects").all()
    assert "the pair's own error term" in sentences("tukey", pairs)[0]
    assert set(case("pooled_tukey_interaction", tukey=["a"]).table("tukey")["error"]) == {"pooled"}


def test_the_tutorials_simple_effects_are_judged_after_holms_correction():
    roles = {"participant": "subject", "confidence": "confidence", "decision_rt": "rt"}
    table = api.Study.from_frame(
        two_choices(),
        columns=roles | {"stimulus": "stimulus", "response": "response"},
        confidence_scale=[1, 4],
        within=["contrast", "instruction"],
        between=["group"],
        **{"rt_unit": "ms", "missing": [-99], "exclude": {"min_rt": 0.2}},
    ).table("simple_effects")
    said = pd.Series(sentences("simple_effects", table))
    assert ((table["p"] < 0.05) & (table["p_holm"] > 0.05)).any()
    assert said.str.contains("was significant").tolist() == (table["p_holm"] < 0.05).tolist()
    assert said.str.contains("Holm").all()
