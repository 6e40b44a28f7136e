"""A regression's outcome and predictors as numbers, or the reason why it cannot be fitted."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.errors import InputError
from conflab.lab.levels import level_code, level_texts, ordered
from conflab.stats.regression import ROUNDING, Design
from conflab.trials.exclusions import RESPONSE_TIMES

# The cost of a fit grows with the square of the columns, and faster with the random ones.
MOST_COLUMNS, MOST_RANDOM, MOST_OUTCOMES = 40, 15, 21
FEWEST_PEOPLE = 3
# Functions of a single value, and functions that need the analysed trials and their participants.
OF_VALUES = {"log": np.log, "sqrt": np.sqrt, "square": np.square, "abs": np.abs}
OF_SAMPLE: dict[str, Callable[[pd.Series, np.ndarray], pd.Series]] = {
    "center": lambda x, person: x - _each_once(x, person).mean(),
    "scale": lambda x, person: (x - (own := _each_once(x, person)).mean()) / own.std(),
    "within": lambda x, person: x - x.groupby(person).transform("mean"),
    "between": lambda x, person: x.groupby(person).transform("mean"),
}
Term = Sequence[str]


def values_of(trials: pd.DataFrame, regression: Settings) -> tuple[pd.DataFrame, np.ndarray]:
    """Each variable on the trials that have them all, and those trials' participants from 0.

    A factor's column is categorical. Its first level is the one with which others are compared.
    """
    variables = regression["variables"]
    raw = pd.DataFrame({label: _raw(trials, own) for label, own in variables.items()}).dropna()
    person, people = pd.factorize(trials.loc[raw.index, "participant"])
    if len(people) < FEWEST_PEOPLE:
        raise InputError(
            f"{len(people)} participants have a trial with all of its values, and it takes "
            f"{FEWEST_PEOPLE}. Remove a column that is mostly empty, or check 'keep' and 'drop'."
        )
    raw, person = raw.iloc[np.argsort(person, kind="stable")], np.sort(person)
    values = {label: _transformed(raw[label], own, person) for label, own in variables.items()}
    return pd.DataFrame(values), person


def design_of(values: pd.DataFrame, person: np.ndarray, regression: Settings) -> Design:
    """Each term has a random slope for its part that varies within participants."""
    outcome, terms = values[regression["outcome"]], regression["terms"]
    within = {label for label in values if _varies_within(values[label], person)}
    if len(person) == person[-1] + 1:
        raise InputError(
            "each participant has only one trial with all of its values. If a column is written "
            "once for each person, list it under 'covariates' or 'between'."
        )
    if regression["outcome"] not in within:
        raise InputError(
            f"'{regression['outcome']}' has one value for each participant, and a regression is "
            "of single trials. List it under 'covariates' to correlate it with their measures."
        )
    parts = ([label for label in term if label in within] for term in terms)
    slopes = list({frozenset(part): part for part in parts if part}.values())
    fixed = _columns(values, terms, MOST_COLUMNS, "coefficients")
    _check_rank(fixed)
    family = _family(outcome, regression)
    y, outcomes = (outcome.to_numpy(float), ()) if family == "linear" else _places(outcome)
    random = _columns(values, slopes, MOST_RANDOM, "random slopes")
    groups = _groups(values.drop(columns=list(within)), person)
    return Design(family, y, fixed, random, person, groups, outcomes)


def columns_of(values: pd.DataFrame, terms: Sequence[Term]) -> dict[str, dict[str, str | None]]:
    """Each coefficient's name, with its variables and the level of each that is a factor.

    As in R, a factor's first level has a column only if the term without the factor is absent.
    """
    present, found = {frozenset(), *map(frozenset, terms)}, {}
    for term in terms:
        choices = [
            values[label].cat.categories[int(frozenset(term) - {label} in present) :]
            if is_factor(values[label])
            else [None]
            for label in term
        ]
        for levels in product(*choices):
            parts = dict(zip(term, levels, strict=True))
            names = (name if at is None else f"{name}[{at}]" for name, at in parts.items())
            found[":".join(names)] = parts
            if len(found) > MOST_COLUMNS:
                return found
    return found


def is_factor(values: pd.Series) -> bool:
    return isinstance(values.dtype, pd.CategoricalDtype)


def baseline(values: pd.Series) -> str:
    """In words, the value at which a predictor's partners in an interaction have their effect."""
    if is_factor(values):
        return values.cat.categories[0]
    return "0" if values.min() <= 0 <= values.max() else "0, which is outside the data"


def usual_step(values: pd.Series, person: np.ndarray) -> float:
    """A change that compares with other predictors': between two values, or else one SD."""
    if is_factor(values):
        return 1.0
    return np.ptp(values) if values.nunique() == 2 else _each_once(values, person).std()


def _raw(trials: pd.DataFrame, variable: Settings) -> pd.Series:
    if (source := variable["source"]) not in trials:
        raise InputError(f"the trials have no '{source}'. Name its column under 'columns'.")
    values = trials[variable["column"]]
    if pd.api.types.infer_dtype(values) == "boolean":
        return values.astype(float)
    # A time of zero is a fault of the clock, and has no logarithm.
    timed = source in RESPONSE_TIMES and "log" in variable["functions"]
    return values.where(values > 0) if timed else values


def _transformed(values: pd.Series, variable: Settings, person: np.ndarray) -> pd.Series:
    if not pd.api.types.is_numeric_dtype(values):
        values = _as_factor(values, variable)
    for function in (f for f in variable["functions"] if f != "previous"):
        if values.nunique() < 2:
            break
        if function == "factor":
            values = values if is_factor(values) else _as_factor(values, variable)
        elif is_factor(values):
            raise InputError(
                f"{function}() takes numbers, and '{variable['name']}' has levels such as "
                f"'{values.iloc[0]}'. Remove the function, or 'recode' the levels as numbers."
            )
        elif function in OF_SAMPLE:
            values = OF_SAMPLE[function](values, person)
        else:
            values = _applied(function, values.astype(float))
    if values.nunique() < 2:
        raise InputError(f"'{values.name}' is the same on every analysed trial. Remove it.")
    return values


def _applied(function: str, values: pd.Series) -> pd.Series:
    with np.errstate(all="ignore"):
        result = OF_VALUES[function](values)
    if len(bad := values[~np.isfinite(result)]):
        raise InputError(
            f"'{values.name}' has no value on {len(bad):,} trials, where it takes {function}() of "
            f"a number such as {bad.iloc[0]:g}. Remove the function, or 'drop' those trials."
        )
    return result


def _as_factor(values: pd.Series, variable: Settings) -> pd.Series:
    if values.nunique() > MOST_COLUMNS:
        raise InputError(
            f"'{values.name}' has {values.nunique():,} levels, such as '{values.iloc[0]}', and "
            f"the limit is {MOST_COLUMNS}. Use it as a number, or group its levels with 'recode'."
        )
    levels = ordered(values, variable.get("order", []))
    codes = values.map({level: place for place, level in enumerate(levels)}).to_numpy(int)
    factor = pd.Categorical.from_codes(codes, level_texts(levels))
    return pd.Series(factor, values.index, name=values.name)


def order_of(trials: pd.DataFrame, variable: Settings, orders: Mapping[str, Term]) -> list[str]:
    """The order under the key `levels`, without the levels that no analysed trial has."""
    listed = [level_code(level) for level in orders.get(variable["name"], [])]
    if not listed or variable["column"] not in trials:
        return []
    present = set(map(level_code, trials[variable["column"]].dropna().unique()))
    return [code for code in listed if code in present]


def _varies_within(values: pd.Series, person: np.ndarray) -> bool:
    numbers = (values.cat.codes if is_factor(values) else values).to_numpy()
    return bool(np.any((np.diff(numbers) != 0) & (np.diff(person) == 0)))


def _each_once(values: pd.Series, person: np.ndarray) -> pd.Series:
    """The trials' values, or the participants' if each has only one, as on a questionnaire."""
    return values if _varies_within(values, person) else values.groupby(person).first()


def _columns(values: pd.DataFrame, terms: Sequence[Term], most: int, what: str) -> pd.DataFrame:
    if len(named := columns_of(values, terms)) > most:
        raise InputError(f"it has more than {most} {what}. Remove an interaction or a factor.")
    columns = {
        name: prod(
            (values[label] if level is None else values[label] == level).to_numpy(float)
            for label, level in parts.items()
        )
        for name, parts in named.items()
    }
    return pd.DataFrame(columns, values.index)


def _check_rank(fixed: pd.DataFrame) -> None:
    """Name the first column that those before it already give."""
    centred = (fixed - fixed.mean()).to_numpy()
    left = np.zeros(fixed.shape[1])
    left[: min(fixed.shape)] = np.diagonal(np.linalg.qr(centred, mode="r")) ** 2
    if (repeated := left <= 100 * ROUNDING * np.sum(centred**2, axis=0)).any():
        raise InputError(
            f"'{fixed.columns[repeated.argmax()]}' cannot be told from the terms before it, as "
            "when two columns say the same or a combination of levels has no trials. Remove a "
            "term, or use center() on a large number that is in an interaction."
        )


def _family(outcome: pd.Series, regression: Settings) -> str:
    name, count = outcome.name, outcome.nunique()
    family = regression.get("family", "logistic" if count == 2 else "linear")
    if family == "logistic" and count > 2:
        raise InputError(f"'{name}' has {count:,} values, not two. Make it linear or ordinal.")
    if family == "ordinal" and count > MOST_OUTCOMES:
        raise InputError(
            f"'{name}' has {count:,} values, and an ordinal outcome has at most {MOST_OUTCOMES}. "
            "Make it linear, or cut it into bins under 'derive'."
        )
    in_order = regression["variables"][name].get("order")
    if is_factor(outcome) and (family == "linear" or (count > 2 and not in_order)):
        raise InputError(
            f"'{name}' has levels, such as '{outcome.iloc[0]}'. 'recode' them as numbers, or give "
            "their order under 'levels' and set family: ordinal."
        )
    return family


def _places(outcome: pd.Series) -> tuple[np.ndarray, tuple[str, ...]]:
    places, levels = pd.factorize(outcome, sort=True)
    return places, tuple(level_texts(levels.tolist()))


def _groups(between: pd.DataFrame, person: np.ndarray) -> np.ndarray:
    """Each participant's cell of the factors between people, unless someone would be alone."""
    people = between.groupby(person).first() if between.shape[1] else between
    factors = [name for name, own in people.items() if is_factor(own) or own.nunique() == 2]
    alike = np.zeros(person[-1] + 1, int)
    groups = people.groupby(factors).ngroup().to_numpy() if factors else alike
    return groups if np.bincount(groups).min() > 1 else alike
