"""The field's further measures of metacognition, and the reliability of each in these trials."""

from collections.abc import Iterator

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.conditions import DIFFICULTY
from conflab.lab.scopes import Designs, scopes
from conflab.review.numbers import bounded
from conflab.review.wording import joined
from conflab.stats.metacognition import BINS
from conflab.tables import leading, stack

# The measures with which the report leads: each one's name, and when to prefer it.
LEADING = {
    "m_ratio": (
        "M-ratio",
        "By default: it is widely reported, and depends little on accuracy. It is unsteady at low "
        "d′, and rests on the model ITGcm.",
    ),
    "auroc2": (
        "type-2 ROC area",
        "If you want no model, and accuracy is matched. It rises with accuracy.",
    ),
    "phi_ratio": (
        "phi ratio",
        "If you want no fit, and accuracy differs. It is the correlation of rating with accuracy, "
        "over its value under SDT.",
    ),
    "meta_noise": (
        "meta-noise",
        "If the model logN fits. Larger is worse, and it stays at its floor if ratings beat SDT's.",
    ),
    "meta_i2r_corrected": (
        "relative meta-I",
        "If you want no assumption about the evidence. It is the share of the doubt about being "
        "right that ratings remove, and grows with their number.",
    ),
}
# Below this, a measure is commonly held too noisy for differences between people.
RELIABLE = 0.7


def _settings(lab: Lab) -> Settings:
    asked = lab.study.get("metacognition", {})
    cutting = {
        "scale": lab.scale,
        "bins": asked.get("bins", BINS),
        "difficulty": DIFFICULTY if "difficulty" in lab.study else None,
        "conditions": lab.varying,
    }
    return {"cutting": cutting, "padding": asked.get("padding")}


ANALYSIS = Analysis(
    "further measures of metacognition, with their reliability",
    needs=needs.two_stimuli,
    settings=_settings,
    methods="We also computed the 17 measures of metacognition that were assessed together "
    "(Rahnev, 2025), meta-d′ with the choice's own criterion (Fleming, 2017), and meta-I (Dayan, "
    "2023), from which its bootstrap estimate of bias was subtracted. Reliability was the rank "
    "correlation across participants between alternate trials, stepped up by the Spearman-Brown "
    "formula.",
    references={
        "Rahnev, 2025": "Rahnev, D. (2025). A comprehensive assessment of current methods for "
        "measuring metacognition. Nature Communications, 16, 701.",
        "Fleming, 2017": "Fleming, S. M. (2017). HMeta-d: Hierarchical Bayesian estimation of "
        "metacognitive efficiency from confidence ratings. Neuroscience of Consciousness, 2017(1), "
        "nix007.",
        "Dayan, 2023": "Dayan, P. (2023). Metacognitive information theory. Open Mind, 7, 392–411.",
    },
)


@ANALYSIS.table(
    "all_measures",
    lambda lab: (
        "Every measure of metacognition for each participant, over all trials and in each "
        f"condition. {lab.strata} A flag says why values are empty."
    ),
)
def all_measures(
    trials: pd.DataFrame,
    designs: Designs,
    between: list[str],
    cutting: Settings,
    padding: float | None,
) -> pd.DataFrame:
    from conflab.lab.two_choice import measure_tables

    parts, factors = [], []
    for scope, by in scopes(designs):
        parts.append(measure_tables.measures(trials, by, cutting, padding).assign(scope=scope))
        factors += list(parts[-1].columns[1 : 1 + len(by)])
    table = leading(stack(parts), "participant", "scope", *factors)
    groups = trials.groupby("participant")[between].first()
    return table.join(measure_tables.beside(groups, table), on="participant") if between else table


@ANALYSIS.table(
    "reliability",
    "Each measure's split-half reliability across participants, from alternate trials. The 95% "
    "interval is for the reliability of ranks, which one wild ratio cannot sway. It says nothing "
    "of stability from day to day.",
)
def reliability(trials: pd.DataFrame, cutting: Settings, padding: float | None) -> pd.DataFrame:
    from conflab.lab.two_choice import measure_tables

    return measure_tables.reliability(trials, cutting, padding)


@ANALYSIS.table(
    "leading_measures",
    "Five measures of metacognition: the median over participants, the split-half reliability of "
    "their ranks with its 95% interval, and when to prefer each.",
    show=True,
)
def leading_measures(all_measures: pd.DataFrame, reliability: pd.DataFrame) -> pd.DataFrame:
    whole = all_measures.loc[all_measures["scope"] == "all", list(LEADING)].astype(float)
    guide = pd.DataFrame(LEADING.values(), list(LEADING), ["label", "prefer"])
    ranks = reliability.set_index("measure")[["rank_reliability", "ci_low", "ci_high"]]
    table = guide[["label"]].assign(n=whole.count(), median=whole.median()).join(ranks)
    return table.join(guide["prefer"]).reset_index(names="measure")


@ANALYSIS.finding(reads={"table": "leading_measures"}, rank=Rank.SECONDARY)
def reliable(table: pd.DataFrame) -> Iterator[str]:
    known = table.dropna(subset="rank_reliability")
    values = [
        "{} {} [{}, {}]".format(label, *(bounded(str(x)) for x in numbers))
        for label, *numbers in known[["label", "rank_reliability", "ci_low", "ci_high"]].to_numpy()
    ]
    if values:
        text = f"Split-half reliability, with 95% intervals: {'; '.join(values)}."
        if weak := joined(known.loc[known["rank_reliability"] < RELIABLE, "label"]):
            text += (
                f" Below {bounded(str(RELIABLE))}, as for {weak}, much of what differs between "
                "people is noise, which weakens any correlation with a trait."
            )
        yield text
