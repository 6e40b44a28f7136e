"""A lab's two stimuli and ratings, as the rating observers take them. Stimulus 0 is A."""

from collections.abc import Sequence

import numpy as np

from conflab.models.base import Trials
from conflab.models.offer import Defaults, Design, Offer, Settings

# Each block and each kind of B adds parameters, and a panel of the figure.
MOST_KINDS = 4
SIGNALS, BLOCKS = (
    np.array([f"{kind}{n + 1}" for n in range(MOST_KINDS)]) for kind in ("B", "block")
)


def offer(noisy: Sequence[str]) -> Offer:
    """`noisy` names the models with a free criterion noise, which one block cannot show."""

    def defaults(design: Design) -> Defaults:
        blocks = _priors(design.trials)
        return Defaults(
            options={"ratings": 2 * design.counts["rating"], "blocks": blocks},
            unsuited=dict.fromkeys(noisy if len(blocks) == 1 else [], "the key 'context'"),
            search={"random_starts": 0, "borrowed_starts": 1},
            seconds_per_participant=1,
        )

    needs, uses = ("stimulus", "response", "rating"), ("block", "signal")
    return Offer(needs=needs, uses=uses, lacks=_lacks, defaults=defaults, adapt=_adapt)


def _lacks(design: Design) -> str:
    if max(design.counts.get(column, 1) for column in ("block", "signal")) > MOST_KINDS:
        return f"at most {MOST_KINDS} blocks and strengths under 'context'"
    both = all("A" in priors and len(priors) > 1 for priors in _priors(design.trials).values())
    return "" if both else "both stimuli in every block"


def _adapt(trials: Trials, options: Settings) -> Trials:
    steps, rating = options["ratings"] // 2, trials["rating"]
    bipolar = np.where(trials["response"], steps + rating, steps + 1 - rating)
    return _named(trials) | {"rating": bipolar}


def _named(trials: Trials) -> dict[str, np.ndarray]:
    """Without a column of strengths, each block is taken to have a B of its own."""
    block = trials.get("block", np.zeros_like(trials["stimulus"]))
    signals = SIGNALS[trials.get("signal", block)]
    stimulus = np.where(trials["stimulus"], signals if "block" in trials else "B", "A")
    return {"stimulus": stimulus, "block": BLOCKS[block]}


def _priors(trials: Trials) -> dict[str, dict[str, float]]:
    """How often each block showed each stimulus, over all participants."""
    named, priors = _named(trials), {}
    for block in np.unique(named["block"]).tolist():
        stimuli, counts = np.unique(named["stimulus"][named["block"] == block], return_counts=True)
        priors[block] = dict(zip(stimuli.tolist(), (counts / counts.sum()).tolist(), strict=True))
    return priors
