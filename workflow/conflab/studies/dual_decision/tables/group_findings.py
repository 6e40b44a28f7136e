"""What a group tells about bias and noise, in sentences."""

from collections.abc import Iterator
from math import sqrt

import pandas as pd

from conflab.review.sentences import Passage
from conflab.review.wording import joined
from conflab.tables import matching

# A size is enough if groups of each kind are described rightly at least this often.
ENOUGH = 0.8
KINDS = {"bias": "a bias alone", "noise": "noise alone", "bias_noise": "both"}


def in_brief(recovery: pd.DataFrame | None) -> str:
    if recovery is None:
        return ""
    needs = []
    for trials, rows in recovery.groupby("trials"):
        worst = rows.groupby("people")["told_apart"].min()
        # A size counts only if every larger one is enough too, since each share is noisy.
        enough = worst.index[worst[::-1].cummin()[::-1] >= ENOUGH]
        people = f"about {enough[0]}" if len(enough) else f"more than {worst.index[-1]}"
        needs.append(f"{people} people with {trials} trials each")
    aim = f"Telling a group's bias from its noise in {ENOUGH:.0%} of studies"
    return f"{aim} takes {', or '.join(needs)}."


def sizes(recovery: pd.DataFrame | None) -> Iterator[Passage]:
    if recovery is None:
        return
    heading, groups = "How many people a group needs", recovery["groups"].min()
    people = joined(map(str, recovery["people"].unique()))
    bias, noise = (recovery[f"{trait}_true"].max() for trait in ("bias", "noise"))
    text = (
        f"{in_brief(recovery)} That is for a median bias of {bias:g}, a median noise of {noise:g}, "
        f"or both. We drew {groups} groups each of {people} people from one pool of each kind, so "
        f"a share of them has a standard error of up to {50 / sqrt(groups):.0f} percentage points, "
        "beside that of the pool."
    )
    yield Passage(text, True, heading=heading, figure="recovery_by_people")
    for trials, rows in recovery.groupby("trials"):
        shares = "; ".join(
            f"with {KINDS[str(kind)]} in {joined(f'{share:.0%}' for share in own['told_apart'])}"
            for kind, own in rows.groupby("generating_model", sort=False)
        )
        text = (
            f"At {trials} trials, such groups are described rightly: {shares}. The 95% intervals "
            f"include the true bias in {rows['bias_covered'].mean():.0%} of groups, and the true "
            f"noise in {rows['noise_covered'].mean():.0%}."
        )
        yield Passage(text, True, heading=heading)


def estimates(group: pd.DataFrame | None) -> Iterator[Passage]:
    if group is None:
        return
    simulated = bool(group["simulated"].all())  # Real data sets are never counted with others.
    means = matching(group, simulated=simulated, model="bias_noise", kind="mean")
    bias, noise = (matching(means, parameter=f"confidence_{p}") for p in ("bias", "variance"))
    if bias.empty or noise.empty:
        return
    under, over = (bias["in_units_from"] > 1).sum(), (bias["in_units_to"] < 1).sum()
    noisy = (noise["in_units_from"] > 0).sum()
    text = (
        f"Of {len(bias)} data sets, the 95% credible interval shows underconfidence in "
        f"{under}, overconfidence in {over}, and confidence noise in {noisy}. Bias and noise "
        "trade off, so where the data allow no noise at all, the bias's interval also covers "
        "what it would be without any."
    )
    heading = "The group's bias and noise" + ", in simulated participants" * simulated
    yield Passage(text, simulated, heading=heading, figure="group_parameters")
