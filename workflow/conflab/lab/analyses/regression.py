"""The regressions of single trials that the study file gives as formulas."""

from collections.abc import Iterator
from math import prod
from typing import TYPE_CHECKING

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.references import SATTERTHWAITE
from conflab.lab.regression.asked import about, regressions_of
from conflab.lab.regression.formula import EXAMPLE
from conflab.review.wording import joined
from conflab.tables import stack

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

MODELS = {
    "linear": "a linear mixed model, fitted by restricted maximum likelihood",
    "logistic": "a logistic mixed model, fitted by Laplace's approximation",
    "ordinal": "a cumulative-logit mixed model, fitted by Laplace's approximation",
}
FORM = f"each regression a name and a formula, as in {{speed: {EXAMPLE}}}"
KEY = {
    "type": "object",
    "description": FORM,
    "maxProperties": 24,
    "additionalProperties": {
        "type": ["string", "object"],
        "description": FORM,
        "additionalProperties": False,
        "required": ["formula"],
        "properties": {"formula": {"type": "string"}, "family": {"enum": list(MODELS)}},
    },
}


def _planned(lab: Lab) -> list[Settings]:
    """Each design is built once here, so that one that cannot be fitted is refused at once."""
    from conflab.lab.regression import design  # It loads scipy.optimize.

    regressions = regressions_of(lab.study)
    for own in regressions:
        for variable in own["variables"].values():
            variable["order"] = design.order_of(lab.trials, variable, lab.study.get("levels", {}))
        with about(own["name"]):
            values, person = design.values_of(lab.trials, own)
            built = design.design_of(values, person, own)
        own["family"], own["slopes"] = built.family, list(built.random)
        own["outcomes"] = list(built.outcomes)
        named = design.columns_of(values, own["terms"])
        own["coefficients"] = {name: list(labels) for name, labels in named.items()}
        own["baselines"] = {label: design.baseline(values[label]) for label in values}
    return regressions


def _methods(lab: Lab) -> Iterator[str]:
    from conflab.lab.regression.wording import codings

    regressions = _planned(lab)
    for own in regressions:
        slopes = joined([name.replace(":", " × ") for name in own["slopes"]])
        random = f"correlated random effects for the intercept and for {slopes}"
        yield (
            f"The regression “{own['name']}” ({own['formula']}) was {MODELS[own['family']]}. "
            f"Participants had {random if slopes else 'a random intercept'}."
        )
    yield from codings(regressions)
    yield (
        "Trials that lacked a value were left out. Each coefficient had a two-sided t test, whose "
        "error came from leaving out one participant at a time (the jackknife), with approximate "
        "degrees of freedom (after Satterthwaite, 1946). No correction was made for their number."
    )


ANALYSIS = Analysis(
    "regressions of single trials",
    needs=lambda lab: {"the key 'regressions'": bool(lab.study.get("regressions"))},
    keys={"regressions": KEY},
    settings=lambda lab: {"regressions": _planned(lab)},
    methods=_methods,
    references=SATTERTHWAITE,
)


@ANALYSIS.table(
    "regression",
    "The coefficients of each regression, in the outcome's units if it is linear and otherwise in "
    "log odds. A term that is also in an interaction is its effect where the other predictors in "
    "that interaction are 0, or at their first level.",
    title="Regressions",
    columns={
        "regression": "The regression's name in the study file",
        "term": "The predictor. A colon joins an interaction, and a factor's level is in brackets",
        "estimate": "The change in the outcome, or in its log odds, for each unit of the term",
        "se": "The standard error, from leaving out one participant at a time",
        "sd_between_people": "The SD of participants' own coefficients. It may be about 0, and is "
        "empty where the term has no random slope of its own",
        "step": "A usual change in the term, by which the figure multiplies it: the product of "
        "each predictor's SD, or of the distance between its values if it has only two",
        "outcome": "What is predicted",
        "model": "Linear, logistic, or ordinal (cumulative logit)",
        "trials": "The trials that have every value in the formula",
    },
    show=True,
)
def regression(trials: pd.DataFrame, regressions: list[Settings]) -> pd.DataFrame:
    from conflab.lab.regression import design
    from conflab.stats.regression import regress

    parts = []
    for own in regressions:
        values, person = design.values_of(trials, own)
        table = regress(design.design_of(values, person, own))
        steps = {
            name: prod(design.usual_step(values[label], person) for label in labels)
            for name, labels in own["coefficients"].items()
        }
        table.insert(0, "regression", own["name"])
        facts = {"step": table["term"].map(steps), "outcome": own["outcome"]}
        facts |= {"model": own["family"], "n": person[-1] + 1, "trials": len(person)}
        parts.append(table.assign(**facts, note=table.pop("note")))
    return stack(parts)


@ANALYSIS.figure(
    "regression",
    "Each regression's coefficients, with 95% intervals. So that they can be compared, each is "
    "drawn for one SD of a predictor, or from one value to the other if it has two. The pale band "
    "spans 95% of participants' own effects, as the model estimates them. On the right is the "
    "coefficient b for one unit of the predictor. A term that is also in an interaction is its "
    "effect where the other predictors in that interaction are 0, or at their first level.",
    title="Regressions of single trials",
    reads={"table": "regression"},
)
def coefficients(table: pd.DataFrame, regressions: list[Settings]) -> "Sheet":
    from conflab.lab.drawing.forest import Forest, draw_forests
    from conflab.lab.regression.wording import held_at, own_rows, unit_of
    from conflab.review.numbers import alike

    forests = []
    for own, rows in own_rows(table, regressions):
        scaled = rows[["estimate", "ci_low", "ci_high"]].mul(rows["step"], axis="index")
        spread = 1.96 * rows["sd_between_people"] * rows["step"]
        texts = [
            "per unit: {} [{}, {}]".format(*alike(*map(str, row)))
            if pd.notna(row).all()
            else "not tested"
            for row in rows[["estimate", "ci_low", "ci_high"]].to_numpy()
        ]
        names = [term.replace(":", " × ") + held_at(term, own) for term in rows["term"]]
        points = scaled.assign(name=names, text=texts, spread=spread)
        size = f"{rows['n'].iloc[0]:,} participants, {rows['trials'].iloc[0]:,} trials"
        axis = f"Change in {unit_of(own)}, for one SD or step of the predictor"
        forests.append(Forest(f"{own['name']} ({own['family']}; {size})", axis, points))
    return draw_forests(forests)


@ANALYSIS.finding(reads={"table": "regression"})
def effects(table: pd.DataFrame, regressions: list[Settings]) -> Iterator[str]:
    from conflab.lab.regression.wording import finding, own_rows

    for own, rows in own_rows(table, regressions):
        yield finding(own, rows)
