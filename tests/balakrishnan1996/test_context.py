import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError
from conflab.models.rating.observers import ideal_observer
from conflab.stats.context import context_tests, crossover_p, spreading
from conflab.stats.ratings import cumulative_gap, standardised
from conflab.strengths import Strengths
from harness import reference

PURE = {"weak": np.array([0.5, 0.5, 0]), "strong": np.array([0.5, 0, 0.5])}


def observers(rule, span=2.2, sensitivities=(1, 2), blocks=PURE):
    strengths, criteria = Strengths.standard(sensitivities), np.linspace(-span, span, 9)
    return {name: ideal_observer(rule, strengths, p, criteria) for name, p in blocks.items()}


def simulate(rule, trials_of_a, people=1, blocks=PURE, **design):
    rng, parts = np.random.default_rng(1), []
    for block, observer in observers(rule, blocks=blocks, **design).items():
        each = np.repeat([0, 1, 2], (2 * trials_of_a * blocks[block]).astype(int))
        stimulus = np.tile(each, people)
        columns = {
            "participant": np.repeat(np.arange(people), len(each)),
            "block": block,
            "stimulus": np.array(["A", "B1", "B2"])[stimulus],
            "rating": observer.rate(observer.strengths.sample(stimulus, rng), rng),
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts[::-1], ignore_index=True)


def test_detection_rates_match_the_reference():
    rng = np.random.default_rng(2)
    expected = reference("dominance_crossing_power.tsv").query("observer != 'no context effect'")
    for _, row in expected.iterrows():
        optimal = row["observer"].startswith("optimal")
        rule = "likelihood_ratio" if optimal else "distance"
        span = float(row["observer"].rpartition("-")[2]) if optimal else 2.2
        both = observers(rule, span, (row["d1"], row["d2"])).values()
        for n in (200, 500, 2000):
            counts = [rng.multinomial(n, observer.probabilities()[0], 4000) for observer in both]
            rate = np.mean(crossover_p(standardised(*cumulative_gap(*counts))) <= 0.05)
            assert rate == pytest.approx(row[f"n={n}"], abs=0.03)


@pytest.mark.parametrize(
    ("rule", "trials_of_a", "span", "verdict"),
    [
        ("likelihood_ratio", 4000, 2.2, "crossing"),
        ("distance", 4000, 2.2, "ordered"),
        ("distance", 100, 2.2, "inconclusive"),
        # The crossover lies beyond the last criterion, so more trials do not help.
        ("likelihood_ratio", 4000, 0.8, "inconclusive"),
    ],
)
def test_verdicts(rule, trials_of_a, span, verdict):
    found = context_tests(simulate(rule, trials_of_a, span=span))
    assert list(found["verdict"]) == [verdict] * 2
    assert list(found.loc[0, ["stimulus", "weaker", "stronger"]]) == ["A", "weak", "strong"]


def test_estimated_power_is_the_true_one_and_the_optimal_observer_is_rarely_ordered():
    found = context_tests(simulate("likelihood_ratio", 500, people=100), replicates=300)
    each, group = found[:-1], found.iloc[-1]
    truth = reference("dominance_crossing_power.tsv").loc[0, "n=500"]
    assert each["power"].mean() == pytest.approx(truth, abs=0.06)
    assert (each["verdict"] == "ordered").mean() <= 0.05
    assert (group["level"], group["n"], group["verdict"]) == ("group", 100, "crossing")


def test_mixed_blocks_give_the_comparisons_of_each_stimulus():
    blocks = PURE | {"mixed": np.array([0.5, 0.25, 0.25])}
    found = context_tests(simulate("likelihood_ratio", 20_000, blocks=blocks), replicates=100)
    crossed = found.query("level == 'group' and verdict == 'crossing'")
    assert set(crossed[["stimulus", "weaker", "stronger"]].itertuples(index=False, name=None)) == {
        ("A", "weak", "mixed"),
        ("A", "weak", "strong"),
        ("A", "mixed", "strong"),
        ("B1", "weak", "mixed"),
        ("B2", "mixed", "strong"),
    }


def test_a_participant_who_gives_one_rating_is_inconclusive():
    trials = simulate("distance", 50, people=2)
    trials.loc[trials["participant"] == 0, "rating"] = 10
    first = context_tests(trials).iloc[0]
    assert (first["verdict"], first["p"]) == ("inconclusive", 1)


def test_one_block_is_refused():
    with pytest.raises(InputError, match="two blocks"):
        context_tests(simulate("distance", 50).query("block == 'weak'"))


def test_people_who_shift_in_opposite_directions_do_not_make_the_group_cross():
    rng, criteria, parts = np.random.default_rng(3), np.linspace(-1.5, 2.5, 7), []
    for person, shift in enumerate([-0.6, 0.6] * 5):
        for block, moved, d_prime in (("weak", 0, 1), ("strong", shift, 2)):
            for stimulus, mean in (("A", 0), (block, d_prime)):
                rating = 1 + np.searchsorted(criteria + moved, rng.normal(mean, 1, 1000))
                labels = {"participant": person, "block": block, "stimulus": stimulus}
                parts.append(pd.DataFrame(labels | {"rating": rating}))
    group = context_tests(pd.concat(parts), replicates=20).iloc[-1]
    assert group["statistic"] > 4  # The mean curves do cross.
    assert group["p"] > 0.5


def test_the_variance_of_spreading_is_that_of_simulation():
    rng = np.random.default_rng(4)
    chances = ([0.1, 0.3, 0.3, 0.2, 0.1], [0.3, 0.3, 0.2, 0.1, 0.1])
    score, variance = spreading(*(rng.multinomial(400, own, 4000) for own in chances))
    assert variance.mean() == pytest.approx(score.var(), rel=0.1)
