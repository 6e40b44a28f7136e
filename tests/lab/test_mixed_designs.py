"""The between factor, against R's afex and emmeans."""

import numpy as np
import pandas as pd
import pytest

from conflab.stats.analyses import analyse
from conflab.stats.cells import cell_means
from conflab.stats.intervals import within_means
from conflab.stats.simple_effects import holm, simple_effects
from harness import reference

WITHIN = ["a", "b"]


def scores():
    """Three groups of unequal size, without sphericity. No random numbers, so R saw these."""
    index = pd.MultiIndex.from_product([range(21), [1, 2, 3], [1, 2]], names=["person", *WITHIN])
    table = index.to_frame(index=False)
    person, a, b = (table[column] for column in table)
    group = np.digitize(person, [5, 12])
    noise = np.sin(np.arange(len(table)) ** 2.0) * a + np.cos(3.0 * person)
    return table.assign(
        participant=person.astype(str),
        group=np.array(["x", "y", "z"])[group],
        hand=np.where(person % 2, "left", "right"),
        confidence=noise + 0.3 * a * group + 0.2 * a * b,
    )


def analysed(trials, within=WITHIN, between=("group",), **more):
    settings = {"measures": ["confidence"], "factors": within, "between": list(between), **more}
    return analyse(trials, {"main": settings})


def expected(kind):
    return reference("lab_afex.tsv").query("kind == @kind").set_index("label")


@pytest.mark.parametrize(
    ("kind", "within", "between"),
    [("one", WITHIN, ["group"]), ("two", ["a"], ["group", "hand"]), ("none", [], ["group"])],
)
def test_anova_agrees_with_afex(kind, within, between):
    theirs = expected(kind)
    ours = analysed(scores(), within, between).anova.set_index("effect")
    assert sorted(ours.index) == sorted(theirs.index)
    for column in ("df1", "df2", "F", "p_gg", "eta_p2"):
        assert ours.loc[theirs.index, column].tolist() == pytest.approx(theirs[column].tolist())


def test_the_pooled_tukey_test_agrees_with_emmeans():
    ours = analysed(scores(), tukey=["a"], tukey_error="pooled").tukey
    ours.index = ours["effect"] + " " + ours["level_a"] + " " + ours["level_b"]
    theirs = expected("pooled").loc[ours.index]
    assert (ours["q"] ** 2 / 2).tolist() == pytest.approx(theirs["F"].tolist())
    assert ours["df"].tolist() == theirs["df2"].tolist()
    assert ours["p"].tolist() == pytest.approx(theirs["p_gg"].tolist(), abs=1e-6)


def test_simple_effects_agree_with_afex_on_each_level():
    cells = cell_means(scores(), "confidence", ["group", *WITHIN])
    ours = simple_effects(cells, WITHIN, ["group"])
    theirs = expected("simple")
    ours = ours.set_index(ours["effect"] + " at " + ours["at"]).loc[theirs.index]
    for column in ("df1", "df2", "F", "p_gg"):
        assert ours[column].tolist() == pytest.approx(theirs[column].tolist())


def test_a_participant_with_an_empty_cell_is_named_and_costs_degrees_of_freedom():
    anova = analysed(scores().iloc[1:]).anova.set_index("effect")
    assert anova.loc["group", ["n", "df2", "dropped"]].tolist() == [20, 17, "0"]
    no_group = scores().query("group != 'x' or a > 1")
    assert analysed(no_group).anova["note"].str.contains("a group has too few").all()


def test_two_within_intervals_are_the_paired_interval_over_root_two():
    cells = cell_means(scores(), "confidence", ["b"])
    gains = cells.pivot(index="participant", columns="b", values="mean").diff(axis=1)[2]
    assert within_means(cells, ["b"])["sem"].tolist() == pytest.approx([gains.sem() / 2**0.5] * 2)
    assert within_means(cells, [])["sem"][0] == pytest.approx(
        cells.groupby("participant")["mean"].mean().sem()
    )


def test_holm_counts_only_the_tests_that_have_a_p():
    adjusted = holm(np.array([0.04, np.nan, 0.01, 0.03]))
    assert adjusted == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)
    assert np.isnan(holm(np.array([np.nan]))).all()
