"""What a lab's factors and measures are called in the results."""

from collections.abc import Mapping
from typing import Any

EXPERIMENT = "1"
MAIN_ANALYSIS = "all_trials"
MEASURES = {
    "confidence": "confidence",
    "accuracy": "correct",
    "decision_rt": "decision_rt",
    "confidence_rt": "confidence_rt",
}
# Columns of the trial table and the results. A factor or measure with such a heading is renamed.
TAKEN = {
    *("experiment", "participant", "simulated", "stimulus", "response", "correct", *MEASURES),
    *("strength_1", "strength_2", "correct_1", "correct_2", "right_2", "analysis", "measure"),
    *("scope", "trials", "n", "mean", "sd", "sem", "ci_low", "ci_high", "p", "flag", "d_prime"),
    *("criterion", "meta_d", "m_ratio", "auroc2", "overconfidence", "brier", "calibration"),
    *("resolution", "interval", "rule", "rows", "rows_read", "analysed", "keep", "drop", "missing"),
    *("no_response", "participants", "strata", "hit_rate", "false_alarm_rate", "zroc_slope"),
    "m_ratio_repadded",
}


def factor_names(study: Mapping[str, Any]) -> dict[str, str]:
    """Each factor's heading, with its name: the heading itself wherever that is free."""
    names = {}
    for heading in [*study["between"], *study["within"], *study.get("subset_columns", [])]:
        own = heading in ("stimulus", "correct") and study["columns"].get(heading) == heading
        name = heading.replace(":", "∶")  # A colon joins factors in the name of an interaction.
        names[heading] = f"{name} (factor)" if name in TAKEN and not own else name
    return names


def measure_names(study: Mapping[str, Any]) -> dict[str, str]:
    """Each heading under `measures`, with its name in the results."""
    names = {heading: heading.replace(":", "∶") for heading in study.get("measures", [])}
    return {h: f"{name} (measure)" if name in TAKEN else name for h, name in names.items()}


def covariate_columns(study: Mapping[str, Any]) -> dict[str, str]:
    """Each heading under `covariates`, with its column in the trial table."""
    return {heading: f"covariate:{heading}" for heading in study.get("covariates", [])}
