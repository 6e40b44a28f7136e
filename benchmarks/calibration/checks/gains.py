"""The tests of a gain in confidence that Comay et al.'s robustness checks make."""

from collections.abc import Iterator

from numpy.random import Generator

from calibration.harness import Outcome, check, misses, rejects
from calibration.nulls import Scenario
from conflab.stats.evidence import Difference
from conflab.stats.null_results import equivalence_test

# The equivalence test's null hypothesis is that the true gain is this far from zero.
BOUND = 0.5


@check(
    [
        Scenario(people=(8, 24), levels=(2,), spreads=(2, 1)),
        Scenario(people=(18, 40), levels=(2,), empty=0.1),
    ],
    covers=["comay2023/gain_tests", "comay2023/specification_curve"],
    data_sets=2000,
    quick=300,
)
def gains(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    sample = scenario.draw(rng)
    each = sample.means() @ [-1, 1]
    first, second = each[sample.group == 0], each[sample.group == 1]
    found = {"one group": Difference.from_zero(first), "two": Difference.between(first, second)}
    for part, gain in found.items():
        yield rejects("t test of a gain in confidence", gain.t_test()["p"], part)
        yield misses("Interval of a gain in confidence", *gain.interval(), 0, part)
    at_bound = equivalence_test(first + BOUND, BOUND)
    yield rejects("Equivalence test, with the truth on its bound", at_bound["p"])
