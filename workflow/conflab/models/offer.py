"""How a family is offered to labs: which trials it needs, and its defaults for them.

A lab's trials reach a family with these columns as whole numbers, whatever the lab's own codes:

    stimulus, response   0 or 1, where there are exactly two answers
    correct              0 or 1
    rating               confidence, from 1; a slider is cut as it is for meta-d′
    level                difficulty, from 0 for the hardest; many values are cut into bins
    time_pressure        0 or 1
    block, signal        the block and the kind of signal under the key `context`, from 0

`level`, `time_pressure` and `block` are there only if they vary within some participant.
Any other column of the trial table, such as `decision_rt`, can be asked for as it is.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from conflab.models.base import Trials

Settings = Mapping[str, Any]
# For each generating model. With so many, a share of 100% is above 83% with 95% confidence.
RECOVERY_DATA_SETS = 20


@dataclass(frozen=True)
class Design:
    """A lab's study, as a family sees it before anything is fitted."""

    # Everyone's trials that have the family's columns, coded as above.
    trials: Trials
    # How many values each coded column can take. One that the lab lacks is absent.
    counts: Mapping[str, int]
    # How many answers a trial can have: 2 unless the trials show more.
    answers: int
    # The trial table as it is saved, and the study file.
    table: Trials
    study: Settings


@dataclass(frozen=True, kw_only=True)
class Defaults:
    """The settings of a fit that a lab does not have to give."""

    # For `build` and `tabulate`. They are saved as JSON.
    options: Settings = field(default_factory=dict)
    # Fitted when the study file names no model. With none, the family is fitted on request only.
    models: Sequence[str] = ()
    # Models that do not suit these trials, each with what it needs.
    unsuited: Mapping[str, str] = field(default_factory=dict)
    # The parameters, or groups of them, that `models.vary` can name for the models to be fitted.
    groups: Sequence[str] = ()
    reference: str | None = None
    search: Settings = field(default_factory=dict)
    # Left empty, it is `enough_recovery` for the lab's participants.
    recovery: Settings = field(default_factory=dict)
    seconds_per_participant: float = 10


def enough_recovery(fitted: int, unfitted: int = 0) -> dict[str, int]:
    """Settings that give enough data sets, even if the sample draws all who cannot be fitted."""
    replicates = ceil(RECOVERY_DATA_SETS / max(fitted, 1))
    people = ceil(RECOVERY_DATA_SETS / replicates) + unfitted
    return {"participants": people, "replicates": replicates}


@dataclass(frozen=True, kw_only=True)
class Offer:
    # The columns that a lab must have, and those that are used if it has them. A trial that lacks
    # a value in one of them is left out of the fits.
    needs: Sequence[str]
    uses: Sequence[str] = ()
    # Anything else that the trials lack, as it reads after "needs", or an empty text.
    lacks: Callable[[Design], str] = lambda design: ""
    defaults: Callable[[Design], Defaults] = lambda design: Defaults()
    # From coded trials and the fit's options to the columns that a built-in study would have.
    adapt: Callable[[Trials, Settings], Trials] = lambda trials, options: trials
    # The family's own keys under `models` in the study file, each with its JSON schema. Those that
    # a lab sets are laid over the options.
    keys: Mapping[str, Settings] = field(default_factory=dict)
