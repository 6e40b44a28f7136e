"""The ten models: each is a process, with some of its parameters held at fixed values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from conflab.models.dynamic import diffusion, lognormal, race
from conflab.models.dynamic.process import Process

DIFFUSION = Process(diffusion.tails, diffusion.THRESHOLD, diffusion.STAGE)
RACE = Process(race.tails, race.THRESHOLD)
LOGNORMAL = Process(lognormal.tails, lognormal.THRESHOLD)


@dataclass(frozen=True)
class Definition:
    label: str
    assumes: str
    process: Process
    fixed: Mapping[str, float] = field(default_factory=dict)
    # Whether the thresholds cut the decision time itself, with the highest rating first.
    by_time: bool = False

    @property
    def has_stage(self) -> bool:
        return self.process.stage is not None and not self.by_time


_UNSEEN = {"evidence_weight": 1, "visibility_noise": 0, "visibility_variance": 0}
_TIMELESS = {"time_exponent": 0}
_LOSER_ONLY = {"time_weight": 0, "interaction_share": 0}
_INDEPENDENT, _OPPOSED = {"correlation": 0}, {"correlation": -0.5}

MODELS = {
    "2dsd": Definition(
        "2DSD",
        "Evidence accumulates on after the choice, and its total is rated.",
        DIFFUSION,
        _UNSEEN | _TIMELESS,
    ),
    "2dsdt": Definition(
        "2DSDT",
        "As 2DSD, but the evidence counts for less the longer it took.",
        DIFFUSION,
        _UNSEEN,
    ),
    "dynwev": Definition(
        "dynWEV",
        "The evidence is blended with how visible the stimulus seems, which accumulates beside it.",
        DIFFUSION,
        _TIMELESS,
    ),
    "dynavite": Definition(
        "dynaViTE",
        "Evidence and visibility are blended, and count for less the longer they took.",
        DIFFUSION,
    ),
    "ddconf": Definition(
        "DDConf",
        "The faster the decision, the higher the rating.",
        DIFFUSION,
        _UNSEEN | _TIMELESS | {"second_stage": 1},
        by_time=True,
    ),
    "irm": Definition(
        "IRM",
        "Two independent accumulators race, and the loser's distance from its bound is rated.",
        RACE,
        _LOSER_ONLY | _INDEPENDENT,
    ),
    "irmt": Definition(
        "IRMt",
        "Two independent accumulators race, and the loser's distance is rated with the time taken.",
        RACE,
        _INDEPENDENT,
    ),
    "pcrm": Definition(
        "PCRM",
        "Two partly opposed accumulators race, and the loser's distance from its bound is rated.",
        RACE,
        _LOSER_ONLY | _OPPOSED,
    ),
    "pcrmt": Definition(
        "PCRMt",
        "Two partly opposed accumulators race, and the loser's distance is rated with the time.",
        RACE,
        _OPPOSED,
    ),
    "mtlnr": Definition(
        "MTLNR",
        "Two noiseless accumulators race, and the ratio of their finishing times is rated.",
        LOGNORMAL,
    ),
}


def restricts(simpler: str, fuller: str) -> bool:
    """Whether one model is the other with more of its parameters held."""
    first, second = MODELS[simpler], MODELS[fuller]
    alike = first.process is second.process and first.by_time == second.by_time
    return alike and first.fixed.items() > second.fixed.items()
