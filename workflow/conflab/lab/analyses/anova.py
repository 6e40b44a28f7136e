"""The ANOVA and Tukey's tests. Their tables come from the rule `analyse`, as in every study."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.errors import InputError, suggestion
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.levels import MOST_MEANS, levels_named
from conflab.lab.names import MAIN_ANALYSIS, factor_names
from conflab.stats.cells import select

MOST_MEANS_ASKED = 100
TEXTS = {"type": "array", "minItems": 1, "items": {"type": "string"}}


def _anovas(lab: Lab) -> Settings:
    trials, study, names = lab.trials, lab.study, factor_names(lab.study)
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
        chosen = {
            names[h]: levels_named(trials[names[h]], h, values) for h, values in where.items()
        }
        if select(trials, chosen).empty:
            raise InputError(f"'subsets.{name}' leaves no trials. Loosen it.")
        analyses[name] = {
            "measures": lab.measures,
            "factors": lab.within,
            "between": lab.between,
            "where": chosen,
            "tukey": effects,
            "tukey_error": study.get("tukey_error", "separate"),
        }
    return analyses


def _methods(lab: Lab) -> Iterator[str]:
    kinds = {"within": lab.within, "between": lab.between}
    factors = [f"{' and '.join(own)} {kind} participants" for kind, own in kinds.items() if own]
    yield (
        "Participants' cell means entered an ANOVA of each measure with Type III sums of squares, "
        f"with {', and '.join(factors)}."
    )
    if lab.within:
        yield "Participants with an empty cell were left out of it."
    if any(lab.trials[factor].nunique() > 2 for factor in lab.within):
        yield "Degrees of freedom were corrected for non-sphericity (Greenhouse & Geisser, 1959)."
    if lab.between:
        yield "Each group had its own error variance (after Welch, 1951)."
    if (main := _anovas(lab)[MAIN_ANALYSIS])["tukey"]:
        error = "each pair's own error"
        if main["tukey_error"] == "pooled":
            error = f"the ANOVA's error for a main effect, and otherwise {error}"
        yield (
            f"Pairs of means were compared by Tukey's test, with {error}. Among k > 2 means, a "
            "pair whose own error had fewer than 3.5 (k − 1) degrees of freedom got Bonferroni's "
            "correction instead."
        )
    if subsets := lab.study.get("subsets"):
        yield f"This was repeated on subsets of the trials: {', '.join(subsets)}."


ANALYSIS = Analysis(
    "ANOVA with Tukey's tests",
    needs=needs.complete_cells,
    keys={
        "tukey": {"type": "array", "items": {"type": "string"}},
        "tukey_error": {"enum": ["separate", "pooled"]},
        "subsets": {
            "type": "object",
            "propertyNames": {"not": {"const": MAIN_ANALYSIS}},
            "additionalProperties": {"type": "object", "additionalProperties": TEXTS},
        },
    },
    anovas=_anovas,
    methods=_methods,
    references={
        "Greenhouse & Geisser, 1959": "Greenhouse, S. W., & Geisser, S. (1959). On methods in the "
        "analysis of profile data. Psychometrika, 24(2), 95–112.",
        "Welch, 1951": "Welch, B. L. (1951). On the comparison of several mean values: An "
        "alternative approach. Biometrika, 38(3/4), 330–336.",
    },
)


@ANALYSIS.finding(rank=Rank.DETAIL)
def left_out_of_tests(anova: pd.DataFrame) -> Iterator[str]:
    dropped = anova["dropped"].dropna().astype(str)
    if count := (dropped != "").sum():
        yield (
            f"{count} of {len(anova)} ANOVA effects leave out participants who have an empty cell. "
            "Means and figures keep them."
        )
