"""The study file's `contrasts`, checked against the trials and turned into weights of levels."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.errors import InputError, suggestion
from conflab.lab.design import measures_of
from conflab.lab.levels import level_code, level_texts, ordered
from conflab.lab.names import factor_names, measure_names
from conflab.trials.delimited import folded, to_number

FORMS = "Give two levels, as in [a, b]; weights, as in {a: -1, b: -1, c: 2}; or linear."


def contrast_settings(trials: pd.DataFrame, study: Settings) -> list[Settings]:
    """The planned contrasts, then a t test for each factor with two levels that they leave out.

    `weights` has every factor, with a weight for the code of each level that counts. `compared`
    names the factors whose weights sum to zero; the others are averaged over.
    """
    design = _Design(trials, study)
    planned: list[Settings] = []
    for name, asked in study.get("contrasts", {}).items():
        try:
            planned.append(design.contrast(name, asked) | {"planned": True})
        except InputError as error:
            raise InputError(f"'contrasts.{name}': {error}") from None
    unplanned = []
    for heading, levels in design.levels.items():
        if len(levels) == 2:
            test = design.contrast(design.names[heading], {"compare": {heading: [*levels][::-1]}})
            same = [own for own in planned if own["compared"] == test["compared"] and not own["at"]]
            covered = {measure for own in same for measure in own["measures"]}
            measures = [measure for measure in test["measures"] if measure not in covered]
            unplanned += [test | {"planned": False, "measures": measures}] * bool(measures)
    return planned + unplanned


def has_contrasts(trials: pd.DataFrame, study: Mapping[str, Any]) -> bool:
    names, headings = factor_names(study), [*study["between"], *study["within"]]
    return bool(study.get("contrasts")) or any(trials[names[h]].nunique() == 2 for h in headings)


class _Design:
    def __init__(self, trials: pd.DataFrame, study: Settings) -> None:
        self.names, self.orders = factor_names(study), study.get("levels", {})
        renamed = {name: heading for heading, name in measure_names(study).items()}
        self.measures = {renamed.get(name, name): name for name in measures_of(trials, study)}
        # Each factor's heading, with the code and the text of each level, in order.
        self.levels: dict[str, dict[str, str]] = {}
        for heading in [*study["between"], *study["within"]]:
            order = [level_code(level) for level in self.orders.get(heading, [])]
            levels = ordered(trials[self.names[heading]], order)
            codes = map(level_code, levels)
            self.levels[heading] = dict(zip(codes, level_texts(levels), strict=True))

    def contrast(self, name: str, asked: Settings) -> Settings:
        weights = {h: dict.fromkeys(own, 1 / len(own)) for h, own in self.levels.items()}
        compared, places = {}, {}
        for text, form in asked["compare"].items():
            heading = _one_of(text, list(self.levels), "factor")
            weights[heading], compared[heading] = self._weights(heading, form)
        for text, levels in asked.get("at", {}).items():
            heading = _one_of(text, list(self.levels), "factor")
            if heading in compared:
                raise InputError(f"'{text}' is under both 'compare' and 'at'. Keep one.")
            codes = self._codes(heading, levels)
            weights[heading] = dict.fromkeys(codes, 1 / len(codes))
            places[heading] = " and ".join(self.levels[heading][code] for code in codes)
        known = list(self.measures)
        measures = [_one_of(text, known, "measure") for text in asked.get("measures", known)]
        return {
            "name": name,
            "comparison": ", by ".join(compared.values()),
            "at": ", ".join(f"{self.names[h]} = {levels}" for h, levels in places.items()),
            "compared": [self.names[heading] for heading in compared],
            "weights": {self.names[heading]: own for heading, own in weights.items()},
            "measures": [self.measures[measure] for measure in dict.fromkeys(measures)],
        }

    def _weights(self, heading: str, form: Any) -> tuple[dict[str, float], str]:
        """The weights of a compared factor's levels, and the same in words."""
        name, texts = self.names[heading], self.levels[heading]
        if isinstance(form, str) and folded(form) == "linear":
            return self._linear(heading)
        if isinstance(form, list) and len(form) == 2:
            first, second = self._codes(heading, form)
            return {first: 1.0, second: -1.0}, f"{name}: {texts[first]} minus {texts[second]}"
        if not isinstance(form, Mapping):
            raise InputError(f"'{heading}' cannot be compared as {form!r}. {FORMS}")
        codes, weights = self._codes(heading, list(form)), list(map(_weight, form.values()))
        if not any(weights):
            raise InputError(f"'{heading}' has no weight other than 0. {FORMS}")
        if abs(sum(weights)) > 1e-9 * max(map(abs, weights)):
            raise InputError(
                f"the weights of '{heading}' sum to {sum(weights):.3g}. Make them sum to 0; "
                "fractions such as 1/3 are allowed."
            )
        pairs = zip(codes, form.values(), strict=True)
        words = ", ".join(f"{text.replace('-', '−')} for {texts[code]}" for code, text in pairs)
        return dict(zip(codes, weights, strict=True)), f"{name}: weights {words}"

    def _linear(self, heading: str) -> tuple[dict[str, float], str]:
        """The weights that give the least-squares slope."""
        texts = self.levels[heading]
        listed = {level_code(level) for level in self.orders.get(heading, [])}
        places, unit = np.array([to_number(code) for code in texts]), "unit"
        if listed >= set(texts):
            places, unit = np.arange(len(texts)), "level"
        elif not np.isfinite(places).all():
            raise InputError(
                f"linear needs the order of all the levels of '{heading}'. List them under "
                f"'levels', as in levels: {{{heading}: [{', '.join(texts.values())}]}}."
            )
        centred = places - places.mean()
        # The middle level's weight must be exactly 0, or people who lack it would be left out.
        centred[np.abs(centred) < 1e-9 * np.ptp(places)] = 0
        weights = dict(zip(texts, (centred / np.sum(centred**2)).tolist(), strict=True))
        return weights, f"{self.names[heading]}: slope per {unit}"

    def _codes(self, heading: str, levels: Sequence[Any]) -> list[str]:
        known, codes = self.levels[heading], [level_code(str(level)) for level in levels]
        for level, code in zip(levels, codes, strict=True):
            if code not in known:
                hint = suggestion(str(level), list(known.values())[:30])
                raise InputError(f"no analysed trial has '{level}' in column '{heading}'. {hint}")
            if codes.count(code) > 1:
                raise InputError(f"the level '{level}' of '{heading}' is named twice. Keep one.")
        return codes


def _one_of(text: str, known: Sequence[str], kind: str) -> str:
    """As with headings, letter case does not matter."""
    for name in known:
        if folded(name) == folded(text):
            return name
    hint = suggestion(text, known) if known else "List it under 'within' or 'between'."
    raise InputError(f"'{text}' is not a {kind}. {hint}")


def _weight(text: Any) -> float:
    try:
        return float(Fraction(text))
    except (TypeError, ValueError, ArithmeticError):
        raise InputError(f"the weight {text!r} is not a number. Write 2, -0.5 or 1/3.") from None
