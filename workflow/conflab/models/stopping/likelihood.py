"""Each trial's density under a stopping observer, with lapses, and its slopes by the parameters."""

from typing import TYPE_CHECKING

import numpy as np

from conflab.models.base import Trials, trial_count
from conflab.models.lapses import Lapses
from conflab.models.stopping import densities
from conflab.models.stopping.densities import Setup, Slopes
from conflab.models.stopping.layout import BY_INSTRUCTION, TrialLayout
from conflab.models.stopping.rating_scale import FAR

if TYPE_CHECKING:
    from conflab.models.stopping.observer import Observer

# A time recorded as zero is taken as this many seconds.
SHORTEST = 1e-3


class Likelihood:
    """Some of one person's trials under one observer."""

    def __init__(self, observer: "Observer", trials: Trials) -> None:
        self.observer, self.layout = observer, TrialLayout(observer.layout, trials)
        self.toward_choice = (2 * trials["correct"] - 1) * observer.coherence(trials) / np.sqrt(2)
        self.edge_weights, self.edge_offsets = observer.scale.edges(
            trials["confidence"].astype(int)
        )
        self.decision_rt = trials["decision_rt"]
        times = [self.decision_rt, *([trials["confidence_rt"]] if observer.cells.timed else [])]
        self.lapse = observer.lapse_rate * Lapses(observer.scale.ratings).density(*times)
        self.ones = ones = np.ones(trial_count(trials))
        longest = trials["confidence_rt"] if observer.cells.timed else densities.UNTIMED_SECONDS
        # What no parameter changes, and stand-ins for the parameters that an observer may lack.
        self.given = {
            "longest": np.maximum(longest, SHORTEST) * ones,
            "instruction": observer.layout.cells(trials, BY_INSTRUCTION).argmax(axis=0),
            **{"drift_variance": 0 * ones, "rating_delay": ones, "rating_delay_spread": ones},
        }

    def of_trials(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's density, and the slopes of its logarithm: (values, trials)."""
        observer, (own, scale) = self.observer, np.split(values, [self.observer.rating_part.start])
        setup = self.given | self.layout.quantities(own)
        prior_time, cost = 1 / setup["prior_scale"] ** 2, setup["decision_cost"]
        time = np.maximum(self.decision_rt - setup["decision_delay"], 0)
        first = densities.first_stage(observer.lookups, prior_time, time, cost)
        setup["low"], setup["high"] = scale[1:] @ self.edge_weights + self.edge_offsets
        setup |= {
            "log_weight": first.log_weight + np.log1p(-observer.lapse_rate),
            "y": first.y,
            "time": time,
            "age": prior_time + time,
            "drift": setup["sensitivity"] * self.toward_choice,
            "rating_noise": scale[0] * self.ones,
            "lateness": np.log(setup["longest"] / setup["rating_delay"]),
        }
        by = observer.slopes(setup)
        if observer.uses_cells and not observer.cells.timed:
            by = self._rescaled(by, setup)
        density = by["log_weight"] + self.lapse
        by_decision = by["log_weight"] * first.log_weight_slopes + by["y"] * first.y_slopes
        by["prior_scale"] = -2 * (by_decision[0] + by["age"]) * prior_time / setup["prior_scale"]
        by["decision_delay"] = -(by_decision[1] + by["age"] + by["time"])
        by["decision_cost"] = by_decision[2] / cost
        by["sensitivity"] = by["drift"] * self.toward_choice
        if observer.cells.timed:
            by["rating_delay"] = -by["lateness"] / setup["rating_delay"]
        by_criteria = self.edge_weights[0] * by["low"] + self.edge_weights[1] * by["high"]
        scores = np.vstack([self.layout.scores(own, by, setup), by["rating_noise"], by_criteria])
        scores *= 1 / density
        if observer.is_fine and observer.cells.timed:
            density /= self._overstatement(by["stopped"], setup)
        return density, scores

    def _overstatement(self, stopped: np.ndarray, setup: Setup) -> float:
        """The mean factor by which the chance to have stopped exceeds 1, if by more than 2%.

        A strong drift between wide boundaries magnifies the far tails of the tables, which are too
        heavy. That makes false peaks, far from anybody's estimates, and this takes them away.
        """
        chance = stopped / (densities.with_drift(setup)[0] + 1e-12)
        return max(float(np.maximum(chance, 1).mean()) - 0.02, 1)

    def _rescaled(self, by: Slopes, setup: Setup) -> Slopes:
        """Make the ratings' densities add up to the decision's, which is known exactly.

        With no confidence time to hold it, a second stage can grow long, and the cells' error with
        it. A search would feed on that error if it could raise the total.
        """
        any_rating = self.observer.slopes(
            {**setup, "low": -FAR * self.ones, "high": FAR * self.ones}
        )
        decided, by_log = densities.with_drift(setup)
        total = any_rating["log_weight"] + 1e-300
        share, factor = by["log_weight"] / total, decided / total
        found = {name: (by[name] - share * any_rating[name]) * factor for name in by}
        return found | {name: found[name] + decided * share * by_log[name] for name in by_log}
