"""The study's answer and its findings on behaviour, in sentences computed from its tables."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.review.claims import differences
from conflab.review.sentences import Passage, listed, p_is, passages_table, with_limits
from conflab.review.winners import people
from conflab.review.wording import joined
from conflab.stats.evidence import ALPHA
from conflab.studies.comay2023.tables import model_findings, weight_findings
from conflab.studies.comay2023.tables.robustness.findings import changes_of_verdict
from conflab.tables import matching

STIMULI = {"size": "shapes", "clouds": "clouds of dots"}
FIGURES = {"size": "fig03;fig08", "clouds": "fig11;fig13"}
RAISED, LOWERED, NEITHER = "raised", "lowered", "did not significantly change"
SIMULATED = "Simulated participants are no evidence about people."
KEPT_ONLY = "The public files hold only the trials that the authors kept."


def findings(
    curve: pd.DataFrame,
    headline: pd.DataFrame,
    claims: pd.DataFrame,
    fits: pd.DataFrame,
    comparison: pd.DataFrame,
    predictions: pd.DataFrame,
    experiments: dict[str, Any],
    relations: pd.DataFrame | None = None,
    group: pd.DataFrame | None = None,
    tasks: pd.DataFrame | None = None,
    recovery: pd.DataFrame | None = None,
) -> pd.DataFrame:
    gains = curve[curve["baseline"]].dropna(subset="p")
    gains = gains.assign(
        task=[experiments[name]["design"]["task"] for name in gains["experiment"]],
        result=list(map(_result, gains.itertuples())),
    )
    about_tests = claims[~model_findings.is_about_fits(claims)]
    simulated = bool(curve["simulated"].any())
    answer = [
        _dud_effect(gains),
        model_findings.ranking_in_brief(comparison),
        weight_findings.in_brief(tasks)
        or model_findings.single_trials_in_brief(comparison, relations),
    ]
    caveat = [model_findings.ranking_caveat(comparison), _frail(headline), SIMULATED * simulated]
    return passages_table(
        [
            Passage(" ".join(filter(None, answer)), simulated, "answer"),
            Passage(" ".join(filter(None, caveat)) or KEPT_ONLY, simulated, "caveat"),
            *_by_task(gains),
            *weight_findings.passages(group, tasks, recovery),
            *model_findings.papers_fits(comparison, fits, predictions),
            *model_findings.single_trials(comparison, relations, predictions),
            *differences(
                about_tests, "numbers printed about samples and tests", "Samples and tests"
            ),
            *model_findings.printed_fits(claims),
        ]
    )


def _result(gain: Any) -> str:
    return NEITHER if gain.p >= ALPHA else RAISED if gain.gain > 0 else LOWERED


def _dud_effect(gains: pd.DataFrame) -> str:
    if gains.empty:
        return "The effect of a dud, an obviously wrong option, could not be tested."
    parts: list[str] = []
    for result in (RAISED, LOWERED, NEITHER):
        if (own := matching(gains, result=result)).empty:
            continue
        stimuli = joined(own["task"].map(STIMULI).unique())
        part = f"{result} {'it' if parts else 'confidence'} with {stimuli} ({_experiments(own)}"
        if result != NEITHER:
            largest = own.loc[own["n"].idxmax()]
            which = " in the largest sample," * (len(own) > 1)
            part += f";{which} by {_gain(largest)}, on a scale from 0 to 1"
        parts.append(f"{part})")
    return f"A dud, an obviously wrong extra option, {', but '.join(parts)}."


def _frail(headline: pd.DataFrame) -> str:
    tests = matching(headline, effect="alternatives").dropna(subset="p_anova")
    return " ".join(
        f"The dud effect in experiment {row['experiment']} "
        f"{'loses' if row['p_anova'] < ALPHA else 'gains'} significance {joined(changes)}."
        for row in tests.to_dict("records")
        if (changes := changes_of_verdict(row))
    )


def _by_task(gains: pd.DataFrame) -> Iterator[Passage]:
    for task, own in gains.groupby("task", sort=False):
        text = " ".join(
            f"In experiment {row.experiment} ({people(row.n)}), duds {row.result} confidence: the "
            f"mean change is {_gain(row)}, and the ANOVA gives {p_is(row.p)}."
            for row in own.itertuples()
        )
        heading = f"Duds and confidence with {STIMULI[str(task)]}"
        yield Passage(text, own["simulated"].any(), heading=heading, figure=FIGURES[str(task)])


def _gain(row: Any) -> str:
    return with_limits(row.gain, row.ci_low, row.ci_high)


def _experiments(rows: pd.DataFrame) -> str:
    return listed("experiment", list(rows["experiment"]))
