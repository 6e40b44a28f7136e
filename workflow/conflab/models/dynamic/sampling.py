"""Simulated responses, drawn from a process's own densities.

The choice and its time come from a fine table, and the rating from the tails at that very time.
"""

import numpy as np

from conflab.models.base import Trials
from conflab.models.dynamic.grid import FINENESS, time_grid
from conflab.models.dynamic.layout import Layout
from conflab.models.dynamic.process import ENDLESS
from conflab.models.lapses import Lapses

# In seconds. Only a race without drift has more than a trace of its decisions beyond the longest.
KNEE, LONGEST = 0.5, 300
STARTS = FINENESS[1].starts


def respond(layout: Layout, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
    design, quantities = layout.design, layout.quantities(values)
    response, time = _decide(layout, quantities, design.kind(trials, 0), rng)
    each = quantities[design.kind(trials, response)]
    if layout.timed:
        each[:, layout.definition.process.stage] = design.stage(trials)
    thresholds = each[:, layout.edges : -1]
    if layout.definition.by_time:
        rating = 1 + np.sum(time[:, None] < thresholds, axis=1)
    else:
        own = each[:, : layout.own]
        tails = layout.definition.process.tails(own, thresholds, time[:, None], STARTS)[:, :, 0, -1]
        rating = 1 + np.sum(tails[:, 1:] > rng.random((len(time), 1)) * tails[:, :1], axis=1)
    attentive = {
        "correct": 1 * (response == design.stimulus(trials)),
        "confidence": rating,
        "decision_rt": time + each[:, layout.delay] + each[:, layout.width] * rng.random(len(time)),
    }
    return Lapses(design.ratings, design.long_lapses).mixed(each[:, layout.lapse], attentive, rng)


def _decide(
    layout: Layout, quantities: np.ndarray, shown: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's response and decision time. `shown` is its kind if the response were 0."""
    times, stretch = time_grid(KNEE, LONGEST, FINENESS[-1])
    own, unbounded = quantities[:, : layout.own].copy(), np.full((len(quantities), 1), -ENDLESS)
    if layout.timed:  # Any length will do, since the decision comes first.
        own[:, layout.definition.process.stage] = 1
    density = layout.definition.process.tails(own, unbounded, times[None], STARTS)[:, 0, :, -1]
    # The first response's steps of time are followed by the second's.
    masses = np.hstack(np.split(np.maximum(density, 0) * stretch, 2))
    step = np.zeros(len(shown), int)
    for kind in np.unique(shown):
        here = shown == kind
        step[here] = rng.choice(masses.shape[1], here.sum(), p=masses[kind] / masses[kind].sum())
    response, step = np.divmod(step, len(times))
    return response, np.interp(step + rng.uniform(-0.5, 0.5, len(step)), range(len(times)), times)
