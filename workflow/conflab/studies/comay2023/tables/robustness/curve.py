"""The dud effect under every combination of stricter exclusion limits."""

from dataclasses import replace
from typing import Any

import pandas as pd

from conflab.stats.anova import effect_test
from conflab.stats.evidence import Difference
from conflab.stats.sensitivity import Limits, specifications, stricter_limits
from conflab.studies.comay2023.tables.robustness import design

TESTED = ("measure", "effect", "n", "df1", "df2", "F", "p", "epsilon", "p_gg")
WORDING = {
    "min_rt": "times from {:g} s",
    "max_rt": "times to {:g} s",
    "min_accuracy": "accuracy from {:g}",
    "max_ceiling_share": "ceiling share to {:g}",
}


def specification_curve(
    trials: pd.DataFrame, experiments: dict[str, Any], grid: dict[str, list[float]]
) -> pd.DataFrame:
    """A row for each experiment and set of limits. `baseline` marks the experiment's own set."""
    rows = []
    for experiment, own, simulated in design.by_experiment(trials):
        settings = experiments[experiment]
        limits = stricter_limits(settings.get("exclude", {}), grid)
        baseline = {rule: values[0] for rule, values in limits.items()}
        for timely, samples in specifications(own, limits, settings.get("confidence_scale")):
            tests = _tests(timely, [kept for _, kept in samples])
            for (rules, _), test in zip(samples, tests, strict=True):
                labels = {"experiment": experiment, "specification": _in_words(rules), **rules}
                rows.append(
                    labels | {"baseline": rules == baseline, **test, "simulated": simulated}
                )
    first = ["experiment", "specification", *WORDING, "baseline", *TESTED, "interaction_p_gg"]
    table = pd.DataFrame(rows).reindex(columns=[*first, "gain", "ci_low", "ci_high", "simulated"])
    return table.astype(dict.fromkeys(("n", "df1", "df2"), "Int64"))


def _tests(trials: pd.DataFrame, samples: list[set[str]]) -> list[dict[str, Any]]:
    if trials.empty:
        return [{"n": 0}] * len(samples)
    grid, participants = design.confidence_grid(trials)
    with_dud = trials["alternatives"] > 2
    means = [
        trials[rows].groupby("participant")["confidence"].mean() for rows in (with_dud, ~with_dud)
    ]
    gains = means[0] - means[1]
    tests = []
    for kept in samples:
        sample = replace(grid, means=grid.means[participants.isin(kept)])
        gain = Difference.from_zero(gains[gains.index.isin(kept)])
        low, high = gain.interval()
        interaction = effect_test(sample, design.INTERACTION).get("p_gg")
        test = effect_test(sample, design.DUD_EFFECT)
        test |= {"measure": "confidence", "interaction_p_gg": interaction, "gain": gain.estimate}
        tests.append(test | {"ci_low": low, "ci_high": high})
    return tests


def _in_words(rules: Limits) -> str:
    parts = [WORDING[rule].format(limit) for rule, limit in rules.items() if limit is not None]
    return ", ".join(parts) or "no exclusions"
