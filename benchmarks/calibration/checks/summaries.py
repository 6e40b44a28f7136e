"""A lab's means, metacognition and slopes against difficulty."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, check, misses, rejects
from calibration.nulls import GROUPS, MEASURES, WITHIN, Scenario
from calibration.rating_observers import SCALE, Observers
from conflab.lab.analyses import difficulty_slopes as difficulty
from conflab.lab.analyses import metacognition, metacognition_anova
from conflab.lab.analyses.descriptives import descriptives

# Data sets that are analysed in one call, as if they were groups.
SETS = 50
MEANS = (
    Scenario("decision_rt", (8,), (3,), empty=0.2),
    *WITHIN,
    *GROUPS,
    *(Scenario(measure, (8,), ()) for measure in ("decision_rt", "accuracy")),
    *(Scenario(measure, (8, 24), (), spreads=(2, 1)) for measure in MEASURES),
    Scenario("accuracy", (40,), (4,), empty=0.3),
)


@check(MEANS, covers=["lab/descriptives"], data_sets=2000, quick=200, batch=SETS)
def cell_means(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    cells = pd.concat(scenario.draw(rng).cells().assign(set=number) for number in range(SETS))
    each = cells.assign(measure=scenario.measure)
    table = descriptives(each, scenario.within, ["set", *scenario.between])
    yield from _mean_intervals(
        table, "Cell means", scenario.within, scenario.between, scenario.truth
    )


def _mean_intervals(
    table: pd.DataFrame, name: str, within: list[str], between: list[str], truth: float
) -> Iterator[Outcome]:
    """A within interval is for the distance from the mean of the J cells, times √(J / (J − 1))."""
    table = table.query("n > 1")
    means = table.groupby(["set", *between])["mean"]
    count, repeated = means.transform("size"), table["interval"] == "within"
    distance = (table["mean"] - means.transform("mean")) * np.sqrt(count / (count - 1))
    table = table.assign(
        truth=(table["mean"] - distance).where(repeated, truth),
        method=np.where(repeated, f"{name}, within participants", f"{name}, ordinary"),
    )
    for (method, *cell), own in table.groupby(["method", *between, *within]):
        part = ", ".join(map(str, cell))
        yield misses(method, own["ci_low"], own["ci_high"], own["truth"], part)


OBSERVERS = (
    Observers(0, (40,), (0.7, 2.8), (60, 120), ease=1),
    Observers(0.5, (40,), (0.7, 2.8), (30, 60), ease=1),
    Observers(1, (40,), (0.7, 1.3, 2), (40, 120)),
    Observers(0.5, (8,), (0.1, 1, 3.5), (30, 90)),
    Observers(1, (8, 24), (0.7, 2), (20, 60)),
)
SETTINGS = {"probabilities": None, "conditions": ["level"]}


@check(
    OBSERVERS,
    covers=["lab/metacognition_summary", "lab/metacognition_anova"],
    quick=SETS,
    batch=SETS,
)
def metacognitive_efficiency(observers: Observers, rng: Generator) -> Iterator[Outcome]:
    designs, between = [["level"]], ["group"] * (len(observers.people) > 1)
    trials = observers.draw(rng, SETS)
    each = metacognition.by_participant(trials, designs, ["set", *between], SCALE, SETTINGS)
    needed = ["set", "participant", "scope", "level", *between, "m_ratio", "m_ratio_repadded"]
    whole = metacognition.summary(each, [], ["set"]).set_index("measure")
    truths = [("m_ratio", "Mean M-ratio", observers.m_ratio), ("zroc_slope", "Mean zROC slope", 1)]
    truths += [("auroc2", "Mean type-2 ROC area", 0.5)] * (observers.m_ratio == 0)
    for measure, name, truth in truths:
        yield misses(name, whole.loc[measure, "ci_low"], whole.loc[measure, "ci_high"], truth)
    cells = metacognition.summary(each[needed], designs, ["set", *between])
    yield from _mean_intervals(
        cells.query("scope == 'cell'"), "M-ratios of cells", ["level"], between, observers.m_ratio
    )
    for _, own in each[needed].groupby("set"):
        for test in metacognition_anova.anova(own, designs, between).itertuples():
            yield rejects("ANOVA of the M-ratio", test.p_corrected, test.effect)


SLOPES = (
    Scenario("confidence", (8,), (3,), trials=(5, 30), empty=0.1),
    Scenario("confidence", (40,), (5,), trials=(5, 30)),
)


@check(SLOPES, covers=["lab/difficulty_slopes"], quick=40)
def difficulty_slopes(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    """People differ in slope. Errors are rare at easy levels, and rated lower at all of them."""
    trials, steps = scenario.draw(rng).trials(), [str(n) for n in range(scenario.levels[0])]
    trials["correct"] = 1 * (rng.random(len(trials)) < 0.97 - 0.4 * trials["a"] / len(steps))
    trials["confidence"] += trials["correct"]
    each = difficulty.by_participant(trials, {"column": "a", "codes": steps, "texts": steps})
    for row in difficulty.slopes(each).itertuples():
        yield misses("Slope of confidence on difficulty", row.ci_low, row.ci_high, 0, row.outcome)
