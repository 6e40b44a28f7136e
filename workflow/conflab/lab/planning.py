"""From a study file and its data to the settings of one more study, before any job starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab.design import check_design, factors_of, measures_of, unmet_needs
from conflab.lab.fits import fit_settings
from conflab.lab.names import EXPERIMENT, MAIN_ANALYSIS, factor_names
from conflab.lab.reader import READ_KEYS, read_trials
from conflab.planning.settings import Settings, read_yaml
from conflab.review.records import checksum
from conflab.stats.cells import select
from conflab.trials.exclusions import Cleaned, clean
from conflab.trials.rows import code

OUTPUTS = Path(__file__).with_name("outputs.yaml")
# Tukey's test is run on a factor with up to this many levels, unless the study file lists effects.
MOST_MEANS, MOST_MEANS_ASKED = 12, 100
# Scales whose values are taken as probabilities or percentages.
PROBABILITY_SCALES = ([0, 1], [0.5, 1], [0, 100], [50, 100])


@dataclass(frozen=True)
class Prepared:
    # As `planning.lab.LabStudy` takes them.
    settings: Settings
    all_trials: pd.DataFrame
    cleaned: Cleaned
    # Each analysis with what it lacks.
    needs: dict[str, str]


def prepare(study: Settings, data: Sequence[Path] | pd.DataFrame) -> Prepared:
    """Read and check everything, so that bad input gets its one message at once."""
    files = [] if isinstance(data, pd.DataFrame) else list(map(str, data))
    place = files[0] if len(files) == 1 else ", ".join(study.get("data", ["The trials"]))
    exclude = study.get("exclude", {})
    subsets = {heading for where in study.get("subsets", {}).values() for heading in where}
    study = study | {"subset_columns": sorted(subsets), "negative_rt": "min_rt" in exclude}
    reading = {key: study[key] for key in READ_KEYS if key in study}
    all_trials = read_trials(data, reading)
    _refuse_copies(files)
    check_design(all_trials, study, place)
    try:
        cleaned = clean(all_trials, exclude, study.get("confidence_scale"))
    except InputError as error:
        raise InputError(f"{place}: {error} Times under 'exclude' are in seconds.") from None
    trials = cleaned.trials
    if len(trials) < len(all_trials):
        check_design(trials, study, f"{place}, after the rules under 'exclude'")
    needs = unmet_needs(trials, study)
    settings = {
        "name": study.get("name", "study"),
        "files": files,
        "simulated": study.get("simulated", False),
        "experiments": {EXPERIMENT: reading | {"exclude": exclude}},
        "analyses": {} if needs["anova"] else _analyses(trials, study),
        "fits": fit_settings(trials, study),
        "largest_sample": int(all_trials["participant"].nunique()),
    }
    settings["arguments"] = _arguments(trials, study) | {"needs": needs}
    settings["outputs"] = _outputs(needs, settings)
    return Prepared(settings, all_trials, cleaned, needs)


def _refuse_copies(files: list[str]) -> None:
    seen: dict[str, str] = {}
    for file in files if len(files) > 1 else []:
        if (first := seen.setdefault(checksum(Path(file)), file)) != file:
            raise InputError(f"{first} and {file} have the same content. Keep one out of 'data'.")


def _analyses(trials: pd.DataFrame, study: Settings) -> Settings:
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
            "measures": measures_of(trials),
            "factors": within,
            "between": between,
            "where": chosen,
            "tukey": effects,
            "tukey_error": study.get("tukey_error", "separate"),
        }
    return analyses


def _levels(column: pd.Series, heading: str, wanted: Sequence[str]) -> list[Any]:
    """The column's own values that the study file's texts stand for."""
    known = {code(level): level for level in column.dropna().unique().tolist()}
    for value in wanted:
        if code(value) not in known:
            hint = suggestion(value, list(known.values())[:30])
            raise InputError(f"No analysed trial has '{value}' in column '{heading}'. {hint}")
    return [known[code(value)] for value in wanted]


def _arguments(trials: pd.DataFrame, study: Settings) -> Settings:
    """What the entries of outputs.yaml take, under `arguments`."""
    (within, between), names = factors_of(study), factor_names(study)
    scale, metacognition = study.get("confidence_scale", []), study.get("metacognition", {})
    choices = trials["stimulus"].nunique() if "stimulus" in trials else 2
    guessing = 1 / choices if 2 <= choices <= 10 else 0.5
    graded = scale in PROBABILITY_SCALES and trials["confidence"].nunique() > 2
    ends = [end / scale[1] for end in scale] if graded else [guessing, 1]
    reference = study.get("context", {}).get("reference")
    if reference and "stimulus" in trials:
        (reference,) = _levels(trials["stimulus"], "stimulus", [reference])
    orders = {
        names[heading]: [code(level) for level in order]
        for heading, order in study.get("levels", {}).items()
        if heading in names
    }
    return {
        "within": within,
        "between": between,
        "orders": orders,
        "scale": scale,
        "metacognition": {"probabilities": ends, **metacognition},
        "reference": reference,
    }


def _outputs(needs: dict[str, str], settings: Settings) -> Settings:
    """The entries of outputs.yaml whose `analysis` can be run."""
    possible = {name for name, lacking in needs.items() if not lacking}
    for fit in settings["fits"].values():
        possible |= {"fits", *(["recovery"] if fit["recovery"]["replicates"] else [])}
    low, high = settings["arguments"]["metacognition"]["probabilities"]
    outputs: Settings = {"title": settings["name"]}
    for kind, entries in read_yaml(OUTPUTS).items():
        outputs[kind] = {
            name: entry | {"caption": entry["caption"].format(low=low, high=high)}
            for name, entry in entries.items()
            if entry["analysis"] in possible
        }
    findings = outputs["tables"]["findings"]
    made = {"trials", *outputs["tables"], *({"anova"} & possible)}
    findings["from"] = {name: table for name, table in findings["from"].items() if name in made}
    return outputs
