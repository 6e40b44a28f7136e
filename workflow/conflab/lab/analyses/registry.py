"""The analyses that labs are offered, in the order in which the report shows them.

Modules are named, not imported, so that a job depends on its own analysis's code and on no other's.
An analysis can read the tables of those above it.
"""

from importlib import import_module

from conflab.lab.analysis import Analysis

ANALYSES = (
    "descriptives",
    "credit",
    "anova",
    "simple_effects",
    "contrasts",
    "mixed_model",
    "regression",
    "scale_use",
    "metacognition",
    "calibration",
    "meta_d",
    "metacognition_anova",
    "group_m_ratio",
    "measures",
    "correlations",
    "difficulty_slopes",
    "two_choice",
    "estimates",
    "dynamic",
    "dominance",
    "context",
    "patterns",
    "group_parameters",
    "models",
)


def registered_analyses() -> dict[str, Analysis]:
    return {name: import_module(f"conflab.lab.analyses.{name}").ANALYSIS for name in ANALYSES}
