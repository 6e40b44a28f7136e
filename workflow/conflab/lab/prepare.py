"""From a study file and its data to the settings of one more study, before any job starts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from conflab.engine.settings import Settings
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.lab.analyses.registry import registered_analyses
from conflab.lab.analysis_plan import describe, plan_analysis, study_settings
from conflab.lab.design import check_design
from conflab.lab.names import EXPERIMENT
from conflab.lab.own_code import NoCode
from conflab.lab.reader import READ_KEYS, read
from conflab.lab.reading.derived import bin_labels
from conflab.lab.reading.ratings import scale_of
from conflab.lab.reading.times import check_limits
from conflab.lab.regression.asked import reading_for
from conflab.trials.exclusions import TIME_RULES, Cleaned, clean

MOST_STIMULI = 10


@dataclass(frozen=True)
class Prepared:
    # As `engine.lab_study.LabStudy` takes them.
    settings: Settings
    all_trials: pd.DataFrame
    cleaned: Cleaned
    # Each analysis with what it lacks.
    needs: dict[str, str]
    left_out: pd.DataFrame
    aborted_files: list[str]


def prepare(
    study: Settings,
    data: Sequence[Path] | pd.DataFrame,
    people: pd.DataFrame | None = None,
    code: NoCode | None = None,
) -> Prepared:
    """Read and check everything, so that bad input gets its one message at once.

    `people` is the table of participants, if it is not a file. The file under the study's key
    `code` is never run here: a caller that wants its analyses and models passes them as `code`.
    """
    files = [] if isinstance(data, pd.DataFrame) else list(map(str, data))
    place = files[0] if len(files) == 1 else ", ".join(study.get("data", ["The trials"]))
    study = _completed(study)
    reading = {key: study[key] for key in READ_KEYS if key in study}
    listing = study.get("participants", {}).get("file")
    found = read(data, Path(listing) if listing else people, reading)
    _refuse_equal_files([file for file in files if file not in found.aborted_files])
    check_design(found.trials, study, place)
    if "confidence_scale" in study:
        study["confidence_scale"] = scale_of(study)
    try:
        exclude = _exclusions(found.trials, study)
        cleaned = clean(found.trials, exclude, study.get("confidence_scale"), found.left_out)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    # Planning groups by the same columns again and again, which is much quicker for categories.
    trials = cleaned.trials.astype(dict.fromkeys(cleaned.trials.select_dtypes("str"), "category"))
    if len(trials) < len(found.trials):
        check_design(trials, study, f"{place}, after the rules under 'exclude'")
    code = code or NoCode()
    fits, families = code.fits(trials, study)
    lab = describe(trials, study, exclude=exclude, fits=fits, families=families)
    plans: Settings = {}
    for name, analysis in registered_analyses().items():
        plans[name] = plan_analysis(analysis, lab, plans)
    plans |= code.plans(replace(lab, trials=cleaned.trials), plans)
    experiment = {"reading": reading, "exclude": exclude}
    experiment |= {key: study[key] for key in ["confidence_scale"] if key in study}
    settings = {
        "name": study.get("name", "study"),
        "files": [*files, *filter(None, [listing])],
        "simulated": study.get("simulated", False),
        "experiments": {EXPERIMENT: experiment},
        "largest_sample": int(found.trials["participant"].nunique()),
        **study_settings(lab, plans),
        **code.settings(),
    }
    needs = {name: plan["needs"] for name, plan in plans.items()}
    return Prepared(settings, found.trials, cleaned, needs, found.left_out, found.aborted_files)


def _completed(study: Settings) -> Settings:
    """The study with what the reader needs to know of the keys that it does not read itself."""
    subsets = {heading for where in study.get("subsets", {}).values() for heading in where}
    exclude, derive = study.get("exclude", {}), study.get("derive", {})
    limited = [time for time, (shortest, *_) in TIME_RULES.items() if shortest in exclude]
    binned = {name: bin_labels(own) for name, own in derive.items() if {"bins", "cuts"} & set(own)}
    levels = {"levels": binned | study.get("levels", {})} if binned else {}
    study = study | reading_for(study)
    return study | {"subset_columns": sorted(subsets), "negative_times": limited} | levels


def _exclusions(trials: pd.DataFrame, study: Settings) -> Settings:
    """The rules under `exclude`, with the level of chance if the trials tell it."""
    exclude = study.get("exclude", {})
    check_limits(trials, exclude)
    if "above_chance" not in exclude or "chance" in exclude:
        return exclude
    if "options:alternatives" in trials:
        return exclude | {"chance": float((1 / trials["options:alternatives"]).mean())}
    if "dual_decision" in study:
        return exclude | {"chance": 0.5}
    shown, given = (trials[c].nunique() if c in trials else 0 for c in ("stimulus", "response"))
    # With many stimuli, each trial probably offered only some of them.
    known = 2 <= shown <= MOST_STIMULI and given <= shown
    return exclude | {"chance": 1 / shown} if known else exclude


def _refuse_equal_files(files: list[str]) -> None:
    seen: dict[str, str] = {}
    for file in files if len(files) > 1 else []:
        if (first := seen.setdefault(checksum(Path(file)), file)) != file:
            raise InputError(f"{first} and {file} have the same content. List one in 'skip_files'.")
