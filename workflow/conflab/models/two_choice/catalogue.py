"""The fifteen models: each is a formula, and what its own parameters mean in that formula."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from conflab.models.base import Parameter, require_known
from conflab.models.two_choice import formulas as f
from conflab.models.two_choice.design import Design


@dataclass(frozen=True)
class Extra:
    """A parameter beyond those of the choice and the boundaries."""

    parameter: Parameter
    # What one unit of it adds to each of the formula's quantities.
    adds: Mapping[int, float]
    # Its value in each start. A model's extras have equally many.
    starts: Sequence[float]
    per_level: bool = False
    # The value at which the easiest level is held, where the others are relative to it.
    easiest: float | None = None


@dataclass(frozen=True)
class Definition:
    label: str
    assumes: str
    formula: int
    extras: Sequence[Extra] = ()
    constants: Mapping[int, float] = field(default_factory=dict)

    @property
    def can_contradict(self) -> bool:
        """Whether what is rated can lie on the other side of the choice's criterion."""
        return self.formula in (f.SECOND_SAMPLE, f.GAUSSIAN)


# A noise of 0.001 stands for none. Many people's optimum is there, so one start is near it.
_NOISE = Parameter("noise", (0.001, 20), (0.05, 1.5))
_ADDED_NOISE = Extra(_NOISE, {f.NOISE: 1}, (0.7, 0.05))
_EFFICIENCY = Parameter("efficiency", (0, 10), (0.3, 1.8))
_ACCUMULATION = Parameter("accumulation", (1e-6, 50), (0.01, 2))
_VISIBILITY = Parameter("visibility_weight", (0, 1), (0.05, 0.8))
# At a half the model is SDT, whose correlation of 1 the formula only approaches.
_POSITIVE = Parameter("positive_weight", (0.5005, 1), (0.55, 1))
_RETAINED = Parameter("retained", (0, 20), (0.2, 1.5))

_WEV = Definition(
    "WEV",
    "Evidence is blended with how strong the stimulus seems, whichever it was.",
    f.GAUSSIAN,
    [
        Extra(_NOISE, {f.NOISE: 1}, (0.7, 0.1)),
        Extra(_VISIBILITY, {f.EVIDENCE: -1, f.ANCHOR: -1, f.VISIBILITY: 1}, (0.45, 0.1)),
    ],
    {f.EVIDENCE: 1},
)
_LOGN = Definition(
    "logN",
    "The boundaries between ratings vary from trial to trial, the outer ones most.",
    f.LOGNORMAL,
    [Extra(Parameter("noise", (0.001, 3), (0.05, 1.2)), {f.NOISE: 1}, (0.4,))],
)
MODELS = {
    "sdt": Definition("SDT", "The evidence behind the choice is rated as it is.", f.DIRECT),
    "gn": Definition(
        "GN", "A noisy copy of the evidence is rated.", f.GAUSSIAN, [_ADDED_NOISE], {f.EVIDENCE: 1}
    ),
    "pda": Definition(
        "PDA",
        "Sampling goes on after the choice, and all the evidence is rated.",
        f.GAUSSIAN,
        [Extra(_ACCUMULATION, {f.SAMPLE: 1}, (0.7, 0.002))],
        {f.EVIDENCE: 1},
    ),
    "ig": Definition(
        "IG",
        "A second, independent sample is rated.",
        f.SECOND_SAMPLE,
        [Extra(_EFFICIENCY, {f.SAMPLE: 1}, (1,))],
    ),
    "wev": _WEV,
    "logwev": replace(_WEV, label="logWEV"),
    "rce": Definition(
        "RCE",
        "Only the evidence for the chosen stimulus is rated.",
        f.GAUSSIAN,
        constants={f.EVIDENCE: 0.5, f.ANCHOR: 0.5, f.VISIBILITY: 0.25, f.NOISE: 0.5},
    ),
    "itgc": Definition(
        "ITGc",
        "A second sample is rated, which cannot contradict the choice.",
        f.TRUNCATED,
        [Extra(_EFFICIENCY, {f.SAMPLE: 1}, (1,))],
    ),
    "itgcm": Definition(
        "ITGcm",
        "As ITGc, but the criterion scales with the second sample's sensitivity, as in meta-d′.",
        f.TRUNCATED,
        [Extra(_EFFICIENCY, {f.SAMPLE: 1, f.ANCHOR: 1}, (1,))],
        {f.ANCHOR: 0},
    ),
    "logn": _LOGN,
    "cas": replace(
        _LOGN, label="CAS", assumes="The evidence is divided by an uncertain guess at its noise."
    ),
    "pe_flex": Definition(
        "PEflex",
        "Evidence for the chosen stimulus outweighs that against it (a reconstruction).",
        f.GAUSSIAN,
        [Extra(_POSITIVE, {f.VISIBILITY: 0.5, f.NOISE: 1}, (0.9, 0.55), per_level=True)],
        {f.EVIDENCE: 0.5, f.ANCHOR: 0.5, f.VISIBILITY: -0.25, f.NOISE: -0.5},
    ),
    "decay": Definition(
        "Decay",
        "The evidence fades, by a share for each level, and gains noise (a reconstruction).",
        f.GAUSSIAN,
        [_ADDED_NOISE, Extra(_RETAINED, {f.EVIDENCE: 1}, (0.7, 1), per_level=True, easiest=1)],
    ),
    "bch": Definition(
        "BCH",
        "The observer knows the difficulty, and rates the odds of being right (a reconstruction).",
        f.LOG_ODDS,
    ),
    "sdt_unequal": Definition(
        "UVSD",
        "The evidence is rated as it is, but its variance is unequal for the two stimuli.",
        f.DIRECT,
        [Extra(Parameter("sd_ratio", (0.1, 10), (0.6, 1.8)), {f.SPREAD: 1}, (1,))],
        {f.SPREAD: 0},
    ),
}


def simplest_form(name: str, design: Design) -> str:
    """The model that makes the same predictions in this design, with no parameter to spare."""
    require_known("two-choice model", name, MODELS)
    name = {"logwev": "wev", "cas": "logn"}.get(name, name)
    if name == "decay" and design.level_count == 1:
        return "gn"
    if not design.graded:  # The boundaries then absorb whatever depends on d alone.
        return {"wev": "gn", "bch": "sdt"}.get(name, name)
    return name


def distinct(names: Sequence[str], design: Design) -> list[str]:
    """One name for each group of equal models: its simplest form if that was asked for."""
    kept: dict[str, str] = {}
    for name in names:
        form = simplest_form(name, design)
        kept.setdefault(form, form if form in names else name)
    return list(kept.values())
