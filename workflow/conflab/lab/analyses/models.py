"""The fits of model families.

`lab.fits` plans them, and gives each family its own row in the table `analyses`. Their tables and
figures are those of every study, in engine/fit_outputs.yaml.
"""

from collections.abc import Iterator

import pandas as pd

from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.review.sentences import counted
from conflab.review.wording import joined
from conflab.trials.options import MOST_CONDITIONS

KEYS = {
    "names": {"type": "array", "minItems": 1, "uniqueItems": True, "items": {"type": "string"}},
    "group": {
        "type": "object",
        "additionalProperties": {
            "type": "array",
            "minItems": 1,
            "maxItems": 2,
            "uniqueItems": True,
            "items": {"type": "string"},
        },
    },
    "recovery": {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "participants": {"type": "integer", "minimum": 1},
            "replicates": {"type": "integer", "minimum": 0, "maximum": 1000},
        },
    },
}


def _methods(lab: Lab) -> Iterator[str]:
    titles = [row["analysis"] for row in lab.families if row["status"] == "run"]
    for title, fit in zip(titles, lab.fits.values(), strict=True):
        names = ", ".join(name.replace("_", " ") for name in fit["models"])
        yield f"We fitted {title} ({names}) to each participant's trials by maximum likelihood."
        if len(fit["models"]) > 1:
            yield "They were compared by AIC (Akaike, 1974) and BIC, summed over participants."
        if replicates := fit["recovery"].get("replicates"):
            most = fit["recovery"].get("participants")
            people = f"up to {counted(most, 'participant')}" if most else "every participant"
            yield (
                f"To check recovery, each model simulated {counted(replicates, 'data set')} from "
                f"the estimates and trials of {people}, and these were fitted in the same way."
            )


ANALYSIS = Analysis(
    "the models",
    # A family may add keys, so `lab.fits` is what refuses unknown ones.
    keys={"models": {"type": "object", "properties": KEYS}},
    methods=_methods,
    references={
        "Akaike, 1974": "Akaike, H. (1974). A new look at the statistical model identification. "
        "IEEE Transactions on Automatic Control, 19(6), 716–723."
    },
    listed=False,
)


@ANALYSIS.finding(rank=Rank.OPENING)
def merged_displays(trials: pd.DataFrame) -> Iterator[str]:
    if (moved := trials.get("options:moved")) is not None and moved.max() > 0:
        yield (
            f"For the models, similar displays were merged into at most {MOST_CONDITIONS} "
            f"conditions. That moved an option by {moved.mean():.2g} units on average."
        )


@ANALYSIS.finding(rank=Rank.ADVICE)
def on_offer(families: list[dict[str, str]]) -> Iterator[str]:
    if offered := [own["analysis"] for own in families if own["status"] == "on offer"]:
        yield f"These trials also allow {joined(offered)}, under 'models.names'."
