"""The paper's participants as observers, derived from the rates in its Tables 2 and 3."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from conflab.models.rating.observers import DistanceObserver, LikelihoodRatioObserver, Observer
from conflab.stats.ratings import A
from conflab.strengths import LogLikelihoodRatio, Strengths
from conflab.tables import groups


@dataclass(frozen=True)
class Design:
    """One printed set of rates, and the participants to whom it applies."""

    labels: dict[str, str]  # experiment and task
    participants: list[str]
    stimuli: list[str]
    strengths: Strengths
    priors: dict[str, np.ndarray]  # by block
    cutoffs: dict[str, float]  # by block
    trials_per_block: int

    def observers(self, rule: str, simulation: dict[str, Any]) -> dict[str, Observer]:
        """The observer in each block, with equally spaced criteria.

        The optimal one has a single bias on ln L: its mean at the blocks' cutoffs. The other's
        criteria lie as far apart as the optimal one's would at the mean sensitivity.
        """
        criteria = np.linspace(-1, 1, simulation["ratings"] - 1) * simulation["criteria_span"]
        shared = {"strengths": self.strengths, "criterion_noise": simulation["criterion_noise"]}
        if rule == "distance":
            criteria /= self.strengths.means[1:].mean()
            return {
                block: DistanceObserver(criteria=criteria, cutoff=cutoff, **shared)
                for block, cutoff in self.cutoffs.items()
            }
        criteria += np.mean(
            [
                LogLikelihoodRatio(self.strengths, self.priors[block])(np.array(cutoff))
                for block, cutoff in self.cutoffs.items()
            ]
        )
        return {
            block: LikelihoodRatioObserver(criteria=criteria, priors=priors, **shared)
            for block, priors in self.priors.items()
        }

    def trial_counts(self, block: str) -> np.ndarray:
        """How often one participant sees each stimulus."""
        return np.round(self.priors[block] * self.trials_per_block).astype(int)


def designs(rates: pd.DataFrame, simulation: dict[str, Any]) -> Iterator[Design]:
    """A block's cutoff is −z(false alarm), and a B's sensitivity is z(hit) − z(false alarm).

    The setting `sensitivities` says whether that is taken from `pure` or from `mixed` blocks.
    """
    for labels, rows in groups(rates, ["experiment", "task", "participant"]):
        z = ndtri(rows.set_index(["block", "stimulus"])["printed"].astype(float)).to_dict()
        signals = [name for name in rows["stimulus"].unique() if name != A]
        used = [cell for cell in z if cell[0].startswith(simulation["sensitivities"])]
        sensitivities = [
            np.mean([z[block, s] - z[block, A] for block, s in used if s == name])
            for name in signals
        ]
        shown = {block: np.array([(block, name) in z for name in signals]) for block, _ in z}
        person = labels.pop("participant")
        people = range(1, simulation["group_size"] + 1) if person == "all" else [person]
        yield Design(
            labels=labels,
            participants=list(map(str, people)),
            stimuli=[A, *signals],
            strengths=Strengths.standard(sensitivities),
            priors={
                block: np.array([1, *kinds / kinds.sum()]) / 2 for block, kinds in shown.items()
            },
            cutoffs={block: -z[block, A] for block in shown},
            trials_per_block=simulation["trials_per_block"][labels["experiment"]],
        )
