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
ANALYSES = {
    "descriptives": "exclusions and descriptives",
    "anova": "ANOVA with Tukey's tests",
    "simple_effects": "simple effects",
    "mixed_model": "the mixed model",
    "calibration": "type-2 ROC area and calibration",
    "meta_d": "d′, criterion, meta-d′ and M-ratio",
    "metacognition_anova": "ANOVA of metacognition",
    "dominance": "the dominance tests",
    "context": "the context test",
    "patterns": "the 13 patterns",
    "options": "the multi-alternative rules",
    "dual_decision": "the dual-decision observers",
}
# The columns that stand beside factors in the trial table and the results.
TAKEN = {
    *("experiment", "participant", "simulated", "stimulus", "response", "correct", *MEASURES),
    *("strength_1", "strength_2", "correct_1", "correct_2", "right_2", "analysis", "measure"),
    *("scope", "trials", "n", "mean", "sd", "sem", "ci_low", "ci_high", "p", "flag", "d_prime"),
    *("criterion", "meta_d", "m_ratio", "auroc2", "overconfidence", "brier", "calibration"),
    *("resolution", "interval"),
}


def factor_names(study: Mapping[str, Any]) -> dict[str, str]:
    """Each factor's heading, with its name: the heading itself wherever that is free."""
    names = {}
    for heading in [*study["between"], *study["within"], *study.get("subset_columns", [])]:
        own = heading in ("stimulus", "correct") and study["columns"].get(heading) == heading
        name = heading.replace(":", "∶")  # A colon joins factors in the name of an interaction.
        names[heading] = f"{name} (factor)" if name in TAKEN and not own else name
    return names
