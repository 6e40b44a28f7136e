"""What the two observers predict, computed exactly: Table 1 and the figures' model curves."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from conflab.models.rating.observers import ideal_observer
from conflab.stats.rating_curves import ab_curves
from conflab.stats.ratings import A
from conflab.strengths import LogLikelihoodRatio, Strengths
from conflab.studies.balakrishnan1996.design import RULES

STIMULI = (A, "weak", "strong")
BLOCKS = {
    "pure weak": np.array([0.5, 0.5, 0]),
    "mixed weak+strong": np.array([0.5, 0.25, 0.25]),
    "pure strong": np.array([0.5, 0, 0.5]),
}
EXAMPLES = {"equal": Strengths.standard([1, 2]), "unequal": Strengths.standard([1, 2], [1.25, 1.5])}
# The categories of line length in Experiment 3, in cm.
LINES = Strengths(np.array([6.7, 7.1, 7.6]), np.full(3, 0.7))
# Table 1 is judged on every combination of these.
SENSITIVITIES = ((0.5, 1.8), (0.75, 1.5), (1, 2))
SD_PER_MEAN = (0, 0.1, 0.25)
CRITERION_NOISE = (0, 0.3)
# Smaller differences of probability are numerical error, and ratios of rarer events are unstable.
TOLERANCE, RARE = 1e-7, 1e-6


def model_curves() -> pd.DataFrame:
    """`y` against `x` for each `quantity` of Figures 1 to 4 and 13."""
    return pd.concat(map(pd.DataFrame, [*_example_curves(), *_mean_ratings()]), ignore_index=True)


def table01() -> pd.DataFrame:
    """Whether each property holds in all of the strength models (Yes), some, or none (No)."""
    rows = []
    for rule, means, slope, noise in product(RULES, SENSITIVITIES, SD_PER_MEAN, CRITERION_NOISE):
        strengths = Strengths.standard(means, 1 + slope * np.array(means))
        holds = _properties(rule, strengths, noise)
        rows += [{"observer": rule, "test": test, "holds": held} for test, held in holds.items()]
    tests = pd.DataFrame(rows).groupby(["observer", "test"], sort=False)["holds"]
    table = tests.agg(holds_in="sum", models="size").reset_index()
    always, never = table["holds_in"] == table["models"], table["holds_in"] == 0
    table.insert(2, "prediction", np.select([always, never], ["Yes", "No"], "Yes or no"))
    return table


def _properties(rule: str, strengths: Strengths, noise: float) -> dict[str, bool]:
    criteria = np.linspace(-6, 6, 121)
    observers = [ideal_observer(rule, strengths, p, criteria, noise) for p in BLOCKS.values()]
    blocks = [
        _ab_properties(np.array([chances[0], 2 * priors[1:] @ chances[1:]]))
        for priors, chances in zip(
            BLOCKS.values(), (observer.probabilities() for observer in observers), strict=True
        )
    ]
    weak, mixed, strong = (observer.cumulative() for observer in observers)
    gaps = {
        "order_a": np.array([mixed[0] - weak[0], strong[0] - mixed[0]]),
        "order_b2": strong[2:] - mixed[2:],
        "order_b1": mixed[1:2] - weak[1:2],
    }
    holds = {test: all(block[test] for block in blocks) for test in blocks[0]}
    holds |= {test: bool(gap.min() > -TOLERANCE) for test, gap in gaps.items()}
    # The paper states the single reversal for a monotone likelihood ratio and fixed criteria.
    if not noise and np.ptp(strengths.sds) == 0:
        every = np.vstack(list(gaps.values()))
        higher, lower = (np.flatnonzero((sign * every > TOLERANCE).any(axis=0)) for sign in (1, -1))
        holds["reversal"] = bool(len(higher) and len(lower) and higher.max() < lower.min())
    return holds


def _ab_properties(chances: np.ndarray) -> dict[str, bool]:
    """From the probabilities of the ratings under A and under B, with the rare tails merged."""
    below = chances.cumsum(axis=1)
    common = ((below > RARE) & (below < 1 - RARE)).all(axis=0)
    curves = ab_curves(*np.diff(below[:, common], prepend=0, append=1))

    def rises(curve: np.ndarray) -> bool:
        values = curve[np.isfinite(curve)]
        return bool((np.diff(values) >= -RARE * values[1:]).all())

    return {
        "certainty": rises(curves["certainty"]),
        "certainty_as_printed": rises(1 - curves["certainty"]),
        "distribution": bool((curves["cumulative_a"] >= curves["cumulative_b"] - TOLERANCE).all()),
        "hazard": rises(curves["hazard"]),
        "convexity": rises(curves["convexity"]),
    }


def _example_curves() -> Iterator[dict[str, object]]:
    strength, criteria = np.linspace(-3.5, 5.5, 181), np.linspace(-4, 5, 181)
    for (variances, strengths), (block, priors) in product(EXAMPLES.items(), BLOCKS.items()):
        here: dict[str, object] = {"variances": variances, "block": block}
        ratio = np.exp(LogLikelihoodRatio(strengths, priors)(strength))
        yield here | {"quantity": "likelihood_ratio", "x": strength, "y": ratio}
        for index in np.flatnonzero(priors):
            shown = here | {"stimulus": STIMULI[index]}
            density = priors[index] * strengths.density(strength)[index]
            yield shown | {"quantity": "density", "x": strength, "y": density}
            for rule in RULES:
                below = ideal_observer(rule, strengths, priors, criteria).cumulative()[index]
                curve = {"quantity": "cumulative", "observer": rule, "x": criteria, "y": below}
                yield shown | curve


def _mean_ratings() -> Iterator[dict[str, object]]:
    length = np.linspace(5, 9.2, 85)
    # The same ratings per cm for both rules, at the mean slope of ln L.
    slope = (LINES.means[1:].mean() - LINES.means[0]) / LINES.sds[0] ** 2
    for (rule, unit), (block, priors) in product(
        zip(RULES, (1, 1 / slope), strict=True), BLOCKS.items()
    ):
        observer = ideal_observer(rule, LINES, priors, np.linspace(-2.2, 2.2, 9) * unit, unit / 2)
        labels: dict[str, object] = {"quantity": "mean_rating", "observer": rule, "block": block}
        yield labels | {"x": length, "y": observer.mean_rating(length)}
