"""The AB tests beside a plain permutation loop, and the whole study."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from conflab.models.rating.observers import DistanceObserver
from conflab.models.rating.strengths import Strengths
from conflab.stats.dominance import dominance_tests, statistics
from timing import Row, Workflow, have_public_data, seconds_per_call

PEOPLE, TRIALS, PERMUTATIONS = 97, 480, 2000


def measurements() -> Iterator[Row]:
    for people, target in ((PEOPLE, "5 CPU s"), (10 * PEOPLE, "")):
        trials = _guessers(people)
        seconds = seconds_per_call(lambda t=trials: dominance_tests(t, permutations=PERMUTATIONS))
        what = f"Four AB tests, {PERMUTATIONS:,} permutations, {people} simulated people"
        yield Row(what, f"{seconds:.2f} CPU s", target)
    one = _guessers(1)
    seconds = PEOPLE * seconds_per_call(lambda: _shuffle_one_at_a_time(one))
    yield Row(f"Baseline: one shuffle at a time, one person × {PEOPLE}", f"{seconds:.1f} CPU s")
    yield Row("The study's demo", str(Workflow().run("demo_balakrishnan1996")))
    if have_public_data("pratte2010") and have_public_data("adler2018"):
        yield Row("The whole study", str(Workflow().run("balakrishnan1996")), "45 CPU s")


def _guessers(people: int) -> pd.DataFrame:
    """The slowest case, as only a sample with a violation needs permutations."""
    rng = np.random.default_rng(1)
    observer = DistanceObserver(
        strengths=Strengths.standard(0), cutoff=0, criteria=np.linspace(-1, 1, 5)
    )
    stimulus = np.arange(people * TRIALS) % 2
    columns = {
        "participant": np.repeat(np.arange(people), TRIALS),
        "stimulus": np.array(["A", "B"])[stimulus],
        "rating": observer.rate(observer.strengths.sample(stimulus, rng), rng),
    }
    return pd.DataFrame(columns)


def _shuffle_one_at_a_time(trials: pd.DataFrame) -> None:
    rng, rating = np.random.default_rng(1), trials["rating"].to_numpy() - 1
    for _ in range(PERMUTATIONS):
        halves = rng.permutation(rating).reshape(2, -1)
        statistics(*(np.bincount(half, minlength=6) for half in halves))
