"""The settings of a lab's tests, tables and figures, from its study file and its trials."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings, read_yaml
from conflab.errors import InputError, suggestion
from conflab.lab import conditions
from conflab.lab.contrasts import contrast_settings
from conflab.lab.design import factors_of, measures_of
from conflab.lab.levels import level_code, ordered, stand_ins
from conflab.lab.names import MAIN_ANALYSIS, factor_names
from conflab.lab.scale_meaning import probabilities
from conflab.stats.cells import select

OUTPUTS = Path(__file__).with_name("outputs.yaml")
# Tukey's test is run on a factor with up to this many levels, unless the study file lists effects.
MOST_MEANS, MOST_MEANS_ASKED = 12, 100
# The ROC has a curve for each level of a factor, up to the number of colours.
MOST_CURVES = 7
POINTS = (
    "Each mean is over everyone who has the cell; where n varies, it is at the foot of the panel "
    "or in the plotted numbers. Dots are participants (60 quantiles of them, if there are more), "
    "and arrowheads lie beyond the axis. Bars are 95% intervals. Those of a within factor are "
    "within participants (Cousineau-Morey), and so do not compare groups."
)


def anovas(trials: pd.DataFrame, study: Settings) -> Settings:
    (within, between), names = factors_of(study), factor_names(study)
    headings = [*study["between"], *study["within"]]
    few = [heading for heading in headings if trials[names[heading]].nunique() <= MOST_MEANS]
    effects = []
    for effect in study.get("tukey", few):
        parts = [effect] if effect in headings else [part.strip() for part in effect.split(":")]
        for part in (part for part in parts if part not in headings):
            raise InputError(f"'tukey' names '{part}', not a factor. {suggestion(part, headings)}")
        if np.prod([trials[names[part]].nunique() for part in parts]) > MOST_MEANS_ASKED:
            raise InputError(f"'tukey': '{effect}' has over {MOST_MEANS_ASKED} means. Remove it.")
        effects.append(":".join(names[part] for part in parts))
    analyses = {}
    for name, where in {MAIN_ANALYSIS: {}, **study.get("subsets", {})}.items():
        chosen = {names[h]: _levels(trials[names[h]], h, values) for h, values in where.items()}
        if select(trials, chosen).empty:
            raise InputError(f"'subsets.{name}' leaves no trials. Loosen it.")
        analyses[name] = {
            "measures": measures_of(trials, study),
            "factors": within,
            "between": between,
            "where": chosen,
            "tukey": effects,
            "tukey_error": study.get("tukey_error", "separate"),
        }
    return analyses


def _levels(column: pd.Series, heading: str, wanted: Sequence[str]) -> list[Any]:
    """The column's own values that the study file's texts stand for."""
    known = {level_code(level): level for level in column.dropna().unique().tolist()}
    for value in wanted:
        if level_code(value) not in known:
            hint = suggestion(value, list(known.values())[:30])
            raise InputError(f"No analysed trial has '{value}' in column '{heading}'. {hint}")
    return [known[level_code(value)] for value in wanted]


def arguments(trials: pd.DataFrame, study: Settings) -> Settings:
    """What the entries of outputs.yaml take, under `arguments`."""
    (within, between), names = factors_of(study), factor_names(study)
    scale, metacognition = study.get("confidence_scale", []), study.get("metacognition", {})
    reference = study.get("context", {}).get("reference")
    if reference and "stimulus" in trials:
        (reference,) = _levels(trials["stimulus"], "stimulus", [reference])
    orders = {
        names[heading]: [level_code(level) for level in order]
        for heading, order in study.get("levels", {}).items()
        if heading in names
    }
    levels = {f: ordered(trials[f], orders.get(f, [])) for f in [*within, *between]}
    designs = conditions.metacognition_designs(trials, study)
    difficulty = conditions.difficulty_steps(trials, study)
    drawn = ({difficulty["name"]: difficulty["texts"]} if difficulty else {}) | levels
    curves = [*(factor for by in designs for factor in by), *between]
    metacognition = {key: value for key, value in metacognition.items() if key != "by"} | {
        "probabilities": probabilities(trials, study),
        "difficulty": conditions.DIFFICULTY if "difficulty" in study else None,
        "conditions": conditions.varying_conditions(trials, study),
    }
    return {
        "within": within,
        "between": between,
        "orders": orders,
        "measures": measures_of(trials, study),
        "stand_ins": stand_ins(drawn, measures_of(trials, study)),
        "scale": scale,
        "metacognition": metacognition,
        "designs": designs,
        "strata": conditions.strata_in_words(trials, study),
        "difficulty": difficulty,
        "roc_factor": next((f for f in curves if len(levels[f]) <= MOST_CURVES), None),
        "reference": reference,
        "contrasts": contrast_settings(trials, study),
    }


def outputs(needs: dict[str, str], settings: Settings) -> Settings:
    """The entries of outputs.yaml whose `analysis` can be run."""
    possible = {name for name, lacking in needs.items() if not lacking}
    phrases = _phrases(settings["arguments"])
    made: Settings = {"title": settings["name"]}
    for kind, entries in read_yaml(OUTPUTS).items():
        made[kind] = {
            name: entry | {"caption": entry["caption"].format(**phrases).strip()}
            for name, entry in entries.items()
            if entry["analysis"] in possible and entry.get("unless") not in possible
        }
    findings = made["tables"]["findings"]
    names = {"trials", *made["tables"], *({"anova"} & possible)}
    findings["from"] = {name: table for name, table in findings["from"].items() if name in names}
    return made


def _phrases(arguments: Settings) -> dict[str, str]:
    """The parts of captions that depend on the study."""
    phrases = dict.fromkeys(("ends", "diagonal", "key"), "")
    phrases |= {"strata": arguments["strata"], "points": POINTS}
    if ends := arguments["metacognition"]["probabilities"]:
        meaning = "the ends of the scale mean probabilities of {:.3g} and {:.3g}".format(*ends)
        phrases["ends"] = (
            f"Overconfidence, the Brier score and calibration assume that {meaning}; "
            "metacognition.probabilities changes that."
        )
        phrases["diagonal"] = f"The grey line is perfect calibration if {meaning}."
    if key := "; ".join(f"{text} is {name}" for name, text in arguments["stand_ins"].items()):
        phrases["key"] = (
            f"A name that is very long, or whose letters no installed font has, is numbered: {key}."
        )
    return phrases
