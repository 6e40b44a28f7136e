"""Values from which to search: a decision from the moments of the data, and thresholds to match."""

from collections.abc import Mapping

import numpy as np
from scipy.special import ndtri

from conflab.models.base import Trials
from conflab.models.dynamic.catalogue import DIFFUSION, RACE
from conflab.models.dynamic.layout import Layout
from conflab.models.dynamic.process import ENDLESS

# The thresholds at which the predicted share of higher confidence is looked up.
LADDER = np.append(-ENDLESS, 0.5 * np.sinh(np.linspace(-4.5, 4.5, 61)))
NARROWEST = 0.01
_SIDES = ("", "_minus", "_plus")


def starts(layout: Layout, trials: Trials) -> list[np.ndarray]:
    return [start(layout, trials, guess) for guess in _guesses(layout, trials)]


def start(layout: Layout, trials: Trials, guess: Mapping[str, float]) -> np.ndarray:
    """`guess` is by a parameter's name, or by its stem. Thresholds give the ratings' shares."""
    pairs = zip(layout.parameters, layout.stems, strict=True)
    values = np.array([guess.get(p.name, guess.get(stem, 0.0)) for p, stem in pairs], float)
    values = np.clip(values, *np.transpose([p.bounds for p in layout.parameters]))
    design, quantities = layout.design, layout.quantities(values)
    kind = design.kind(trials, design.response(trials))
    shortest = 0.2 * np.std(np.clip(rt := trials["decision_rt"], *np.quantile(rt, [0, 0.95])))
    decided = rt - quantities[kind, layout.delay] - quantities[kind, layout.width] / 2
    times = np.maximum(np.quantile(decided, [0.17, 0.5, 0.83]), shortest + 1e-3)
    if layout.timed:
        quantities[:, layout.definition.process.stage] = np.median(design.stage(trials))
    ladder = np.tile(LADDER, (len(quantities), 1))
    tails = layout.definition.process.tails(quantities[:, : layout.own], ladder, times[None], 1)
    above = np.mean(tails[:, 1:, :, -1] / np.maximum(tails[:, :1, :, -1], 1e-300), axis=2)
    names = [p.name for p in layout.parameters]
    for side, of_side in layout.threshold_sides().items():
        for end, of_cell in layout.cells("thresholds").items():
            if not (here := (of_side & of_cell)[kind]).any():
                continue
            used = np.bincount(trials["confidence"][here].astype(int) - 1, None, design.ratings)
            below = np.cumsum(used + 0.5)[:-1] / np.sum(used + 0.5)
            if layout.definition.by_time:
                # Every trial stays possible only if all thresholds are below the fastest decision.
                fastest = max(np.quantile(rt, _strays(layout)) - guess["delay"], 0.01)
                cuts = 0.9 * fastest * (1 - below[::-1]) / (1 - below[0])
            else:
                predicted = 1 - np.bincount(kind[here], None, len(above)) @ above / here.sum()
                cuts = np.interp(below, np.maximum.accumulate(predicted), LADDER[1:])
            first = names.index(f"threshold{side}_1{end}")
            values[first] = max(cuts[0], layout.parameters[first].bounds[0] + NARROWEST)
            for k, width in enumerate(np.diff(cuts), 2):
                values[names.index(f"width{side}_{k}{end}")] = max(width, NARROWEST)
    return values


def _strays(layout: Layout) -> float:
    """The share of the fastest trials, and of the slowest, that a start may leave to lapses."""
    return 0.01 if layout.design.lapse else 0.0


def _guesses(layout: Layout, trials: Trials) -> list[dict[str, float]]:
    """One for each basin that the model is known to have.

    Basins differ in how they share out the fastest times between the delay's range and the start's,
    and in how many trials they leave to lapses.
    """
    design, definition, rt = layout.design, layout.definition, trials["decision_rt"]
    strays = _strays(layout)
    fastest, fast, early, slowest = np.quantile(rt, [strays, 4 * strays, 0.1, 1 - strays])
    spread = np.std(np.clip(rt, fastest, slowest)) + 0.01
    delay, width = max(fastest - 0.25 * spread, fastest / 2), early - fastest + 0.3 * spread
    mean = max(np.mean(np.clip(rt, fastest, slowest)) - delay - width / 2, 0.5 * spread)
    level = design.stratum(trials) % design.level_count
    right, shown = (np.bincount(level, x, design.level_count) for x in (trials["correct"], None))
    accuracy = np.clip((right + 1) / (shown + 2), 0.52, 0.99)
    odds = np.log(accuracy / (1 - accuracy))
    # A diffusion without variability has these log odds and this mean time.
    bound = np.sqrt(2 * mean / np.average((2 * accuracy - 1) / odds, weights=shown))
    guess = {"delay": delay, "delay_range": width, "lapse": 0.02}
    abrupt = {"delay": max(fast - 0.1 * spread, fast / 2), "delay_range": width / 3}
    if definition.process is DIFFUSION:
        drifts = 1.1 * odds / bound
        guess |= {"bound": bound, "start_bias": 0.5, "start_range": 0.2, "v_ratio": 1}
        guess |= {"drift_variance": 0.7 / bound**2, "evidence_weight": 0.4, "time_exponent": 0.5}
        guess |= {"visibility_noise": 0.2, "visibility_variance": 0.8 / bound**2}
        abrupt |= {"start_range": 0.5, "evidence_weight": 0.8, "visibility_variance": 8 / bound**2}
        if definition.by_time:
            ends = np.unique(np.quantile(rt, 1 - strays * np.array([1, 4, 12, 30])))
            first = delay if strays else delay / 2
            basins = [{"delay": first, "delay_range": end - first} for end in ends]
        elif design.one_response:  # The second stage takes a share of the delay.
            shares = (0.9, guess), (0.15, guess), (0.6, abrupt)
            basins = [
                own | {"second_stage": share * own["delay"], "delay": (1 - share) * own["delay"]}
                for share, own in shares
            ]
        else:
            basins = [{"second_stage": mean}, abrupt | {"second_stage": 4 * mean}]
    elif definition.process is RACE:
        drifts = odds / bound
        guess |= {f"bound{side}": 0.5 * bound for side in _SIDES}
        guess |= {"time_weight": 0.05, "interaction_share": 0.8}
        wide = {"delay_range": 3.5 * width} | {f"bound{side}": 0.4 * bound for side in _SIDES}
        basins = [{}, wide, abrupt | {"time_weight": 0.4} if strays else {"delay_range": width / 7}]
    else:
        drifts = 0.7 * ndtri(accuracy)
        guess |= {f"log_distance{side}": np.log(mean) + np.mean(drifts) for side in _SIDES}
        guess |= {f"log_time_sd{side}": 0.7 for side in _SIDES}
        basins = [{"correlation": 0.5}, abrupt | {"correlation": 0.0}]
    guess |= {"drift": drifts[0]} | {f"drift_{k}": v for k, v in enumerate(drifts, 1)}
    return [guess | basin for basin in basins]
