"""The regressions that a study file asks for, and the trial columns that their variables need."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from conflab.engine.settings import Settings
from conflab.errors import InputError
from conflab.lab.names import MEASURES, covariate_columns, factor_names, measure_names
from conflab.lab.regression.formula import parsed
from conflab.trials.delimited import folded

# Starts the name of a trial column that only a formula uses.
OWN = "regression:"


@contextmanager
def about(name: str) -> Iterator[None]:
    """Say which regression an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"'regressions.{name}': {error}") from None


def regressions_of(study: Mapping[str, Any]) -> list[Settings]:
    """Each as `formula.parsed` gives it, with its `name`, `formula` and any `family`.

    A variable's `source` is a column of the trials. Its `column` has those values `lag` trials ago.
    """
    found = []
    for name, asked in study.get("regressions", {}).items():
        own: Settings = {"name": name} | ({"formula": asked} if isinstance(asked, str) else asked)
        with about(name):
            own |= parsed(own["formula"])
            for variable in own["variables"].values():
                source, lag = (
                    _source(variable["name"], study),
                    variable["functions"].count("previous"),
                )
                column = f"{lag} before:{source}" if lag else source
                variable |= {"source": source, "lag": lag, "column": column}
        found.append(own)
    return found


def reading_for(study: Mapping[str, Any]) -> Settings:
    """What the reader must add to the trials: `predictors` by heading, and `earlier` values."""
    variables = [v for own in regressions_of(study) for v in own["variables"].values()]
    needed = {
        "predictors": {v["name"]: v["source"] for v in variables if v["source"].startswith(OWN)},
        "earlier": {v["column"]: [v["source"], v["lag"]] for v in variables if v["lag"]},
    }
    return {key: own for key, own in needed.items() if own}


def _source(name: str, study: Mapping[str, Any]) -> str:
    """A role comes first. A heading that the study uses elsewhere has the values it has there."""
    roles = study["columns"]
    known = covariate_columns(study) | factor_names(study) | measure_names(study)
    known |= {heading: role for role, heading in roles.items() if isinstance(heading, str)}
    by_heading = {folded(heading): column for heading, column in known.items()}
    is_role = name in (*MEASURES.values(), *roles, "participant")
    source = name if is_role else by_heading.get(folded(name), OWN + name)
    if source == "participant":
        raise InputError(f"participants already have their own effects. Remove '{name}'.")
    return source
