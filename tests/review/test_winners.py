"""A winner is named with its ties, its intervals, its people and the quality of its fit."""

import numpy as np
import pandas as pd
import pytest

from conflab.fitting.comparison import compare_models
from conflab.review.winners import UNCHECKED, ranking, winner_in_words

SPREAD = np.resize([-6.0, 6.0], 20)


def fits_with(**aics):
    fits = pd.DataFrame(aics).rename_axis("participant").reset_index()
    fits = fits.melt("participant", var_name="model", value_name="aic")
    return fits.assign(bic=fits["aic"], log_likelihood=2 - fits["aic"] / 2)


FITS = fits_with(a=np.full(20, 100.0), b=101 + SPREAD, c=130 + SPREAD, d=150 - SPREAD)


@pytest.mark.parametrize("reference", [None, "a", "b", "d"])
def test_the_sentence_does_not_depend_on_the_reference(reference):
    text = winner_in_words(compare_models(FITS, reference), str.upper)
    assert text == winner_in_words(compare_models(FITS), str.upper)
    assert "that of A, tied with B (higher by 20, 95% CI −" in text
    assert "clearly ahead of C (higher by 600, 95% CI " in text
    assert text.endswith(f"Of 20 people, the best model is A for 10 and B for 10. {UNCHECKED}")


@pytest.mark.parametrize("seed", range(5))
def test_one_comparison_has_one_interval(seed):
    """Whichever other models are fitted, and whichever of the two is the reference."""
    rng = np.random.default_rng(seed)
    fits = fits_with(**{m: rng.gamma(2, 9, 15) + 40 * i for i, m in enumerate("abc")})
    limits = ["ci_low", "ci_high"]

    def row(table, model):
        return table.query("criterion == 'aic'").set_index("model").loc[model]

    expected = list(row(compare_models(fits, "a"), "b")[limits])
    pair = compare_models(fits[fits["model"] != "c"], "b")
    assert list(-row(pair, "a")[limits[::-1]]) == pytest.approx(expected)
    against_best = row(compare_models(fits, "c"), "b")[["above_best_low", "above_best_high"]]
    assert list(against_best) == pytest.approx(expected)


def test_rows_of_text_and_old_tables_read_alike():
    table = compare_models(FITS.query("model < 'c'"), "b")
    old = table.loc[:, ~table.columns.str.startswith("above_best")]
    rows = [{key: str(value) for key, value in row.items()} for row in old.to_dict("records")]
    assert winner_in_words(rows) == winner_in_words(table)


def test_models_that_the_design_makes_alike_tie():
    found = ranking(compare_models(FITS), alike=[("d", "a")])
    assert [place.model for place in found.leaders] == ["a", "b", "d"]


def test_poor_fits_are_counted_by_person():
    quality = pd.DataFrame({"participant": [1, 1, 2], "model": "a", "fit": ["poor", "poor", "ok"]})
    text = winner_in_words(compare_models(FITS), quality=quality)
    assert text.endswith("The fit is poor for 1 of 2 people under a.")


def test_no_winner_without_a_rival_or_people():
    assert winner_in_words(compare_models(FITS.query("model == 'a'"))).startswith("Only a was")
    assert winner_in_words([]).startswith("Nobody")


def test_for_one_person_only_a_small_gap_is_a_tie():
    text = winner_in_words(compare_models(fits_with(a=[100.0], b=[104.0], c=[160.0])), str.upper)
    assert "tied with B (higher by 4). It is clearly ahead of C (higher by 60)." in text
