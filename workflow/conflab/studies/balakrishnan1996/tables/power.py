"""How likely each of the paper's experiments was to show a crossover."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from conflab.seeds import stable_rng
from conflab.stats.context import crossover, crossover_p
from conflab.stats.ratings import cumulative_gap, standardised
from conflab.studies.balakrishnan1996.design import RULES, comparisons
from conflab.studies.balakrishnan1996.tables.observers import Design, designs
from conflab.tables import groups


def crossover_power(
    rates: pd.DataFrame, simulation: dict[str, Any], power: dict[str, Any], alpha: float, seed: int
) -> pd.DataFrame:
    """For the curves averaged over participants, as the paper drew them.

    `significant` is the chance of the verdict `crossing`, and `visible` the chance that the
    sample's curves lie `visible_gap` apart on both sides of a crossover. `reversal` is the true
    gap on the narrower side. The row for stimulus `any` asks for one or more of the comparisons.
    """
    rows = []
    spans = sorted({*power["criteria_spans"], simulation["criteria_span"]})
    for labels, own in groups(rates, ["experiment", "task"]):
        by_source = {
            source: list(designs(own, simulation | {"sensitivities": source}))
            for source in ("pure", "mixed")
        }
        for source, rule, span in product(by_source, RULES, spans):
            rng = stable_rng(seed, *labels.values(), source, rule, float(span))
            varied = {"sensitivities": source, "criteria_span": span}
            settings, people = simulation | varied, by_source[source]
            samples = [_samples(d, rule, settings, power["replicates"], rng) for d in people]
            known = labels | {"observer": rule} | varied | {"as_simulated": settings == simulation}
            found = _chances(samples, comparisons(own["block"]), alpha, power["visible_gap"])
            rows += [known | row for row in found]
    return pd.DataFrame(rows)


def _samples(
    design: Design, rule: str, simulation: dict[str, Any], replicates: int, rng: np.random.Generator
) -> dict[tuple[str, str], np.ndarray]:
    """Counts by block and stimulus: first the expected ones, then random samples.

    Participants who share a design are identical, so their trials can be drawn as one's.
    """
    samples = {}
    for block, observer in design.observers(rule, simulation).items():
        counts = design.trial_counts(block) * len(design.participants)
        for name, n, chances in zip(design.stimuli, counts, observer.probabilities(), strict=True):
            if n:
                drawn = rng.multinomial(n, chances, replicates)
                samples[block, name] = np.vstack([n * chances, drawn])
    return samples


def _chances(
    samples: list[dict[tuple[str, str], np.ndarray]],
    chosen: list[tuple[str, str, str]],
    alpha: float,
    visible_gap: float,
) -> Iterator[dict[str, Any]]:
    significant, visible = [], []
    for stimulus, weaker, stronger in chosen:
        each = [cumulative_gap(own[weaker, stimulus], own[stronger, stimulus]) for own in samples]
        gap, variance = np.sum(each, axis=0)
        reversal = crossover(gap / len(samples))
        significant.append(crossover_p(standardised(gap[1:], variance[1:])) <= alpha)
        visible.append(reversal[1:] >= visible_gap)
        yield {
            "stimulus": stimulus,
            "weaker": weaker,
            "stronger": stronger,
            "reversal": max(reversal[0], 0),
            "significant": significant[-1].mean(),
            "visible": visible[-1].mean(),
        }
    either = {"significant": np.any(significant, axis=0), "visible": np.any(visible, axis=0)}
    yield {"stimulus": "any"} | {name: seen.mean() for name, seen in either.items()}
