"""The hierarchical M-ratio, with targets in loops."""

from collections.abc import Iterator
from functools import partial

from numpy.random import Generator

from calibration.checks.group_m_ratio import Sample
from table import Baseline, Row
from timing import LIBRARY, cost_of, loop

# HMeta-d under JAGS took 154 s for 30 people with 120 trials, where a loop took 4.4 s.
PEERS_LOOPS = 35
TARGET_LOOPS = {"d′ known": 0.035, "default": 0.1}


def group(rng: Generator) -> Iterator[Row]:
    """The hierarchical M-ratio, from trials to the group's terms and each person's estimate."""
    sample = Sample((30,), 120)
    trials = sample.draw(rng)[0]
    for method, target in TARGET_LOOPS.items():
        cost = cost_of(partial(sample.fit, trials, hmeta_d=method != "default"))
        yield Row(
            f"Group M-ratio, {method}",
            LIBRARY,
            "30 people × 120",
            [cost],
            baseline=Baseline(f"HMeta-d, {PEERS_LOOPS} loops", [PEERS_LOOPS * loop()]),
            loops=[target],
        )
    samples = [Sample((people,), 120) for people in (1000, 10_000)]
    costs = [cost_of(partial(own.fit, own.draw(rng)[0]), warm=True) for own in samples]
    yield Row("Group M-ratio, default", LIBRARY, "1,000 / 10,000 people × 120", costs)
