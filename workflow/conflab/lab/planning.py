"""From a study file and its data to the settings of one more study, before any job starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from conflab.errors import InputError
from conflab.lab.analysis_settings import anovas, arguments, outputs
from conflab.lab.design import check_design
from conflab.lab.fits import fit_settings
from conflab.lab.names import EXPERIMENT
from conflab.lab.needs import unmet_needs
from conflab.lab.reader import READ_KEYS, read_trials
from conflab.planning.settings import Settings
from conflab.review.records import checksum
from conflab.trials.exclusions import Cleaned, clean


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
        raise InputError(f"{place}: {error}") from None
    trials = cleaned.trials
    if len(trials) < len(all_trials):
        check_design(trials, study, f"{place}, after the rules under 'exclude'")
    needs = unmet_needs(trials, study)
    settings = {
        "name": study.get("name", "study"),
        "files": files,
        "simulated": study.get("simulated", False),
        "experiments": {EXPERIMENT: reading | {"exclude": exclude}},
        "analyses": {} if needs["anova"] else anovas(trials, study),
        "fits": fit_settings(trials, study),
        "largest_sample": int(all_trials["participant"].nunique()),
    }
    settings["arguments"] = arguments(trials, study) | {"needs": needs}
    settings["outputs"] = outputs(needs, settings)
    return Prepared(settings, all_trials, cleaned, needs)


def _refuse_copies(files: list[str]) -> None:
    seen: dict[str, str] = {}
    for file in files if len(files) > 1 else []:
        if (first := seen.setdefault(checksum(Path(file)), file)) != file:
            raise InputError(f"{first} and {file} have the same content. Keep one out of 'data'.")
