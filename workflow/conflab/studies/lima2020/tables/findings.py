"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.models.alternatives.ordinal import MODELS
from conflab.models.family import plain_label
from conflab.review.claims import differences
from conflab.review.closeness import DESCRIPTIVE, closeness
from conflab.review.numbers import fixed
from conflab.review.sentences import Passage, counted, listed, passages_table, share_with_limits
from conflab.review.winners import UNCHECKED, people, ranking, winner_in_words
from conflab.review.wording import joined
from conflab.studies.lima2020.tables.comparisons import PAPERS
from conflab.tables import matching

# The paper's rule, and the two that it is said to beat.
FAVOURED = "difference"
RIVALS = {"max": "the probability of being correct (Max)", "entropy": "overall certainty (Entropy)"}
TIES = {"ratio": "the ratio of the top two probabilities (Ratio)"}
POSITION = ["configuration", "x", "y"]
BY_POSITION = {"1": "fig03", "2": "fig05", "3": "experiment3"}
# The heading and figures of each fit. `further` stands for those models and the main ones together.
SECTIONS = {
    "joint": ("Which rule fits choice and confidence", "fig04"),
    "confidence_only": ("Which rule fits confidence alone", "other_criteria"),
    "choice_only": ("Which noise the choices need", "choices"),
    "further": ("Simpler observers and heuristics", "further_models"),
}
CAVEAT = (
    "We had slides about the paper but not its text, so we check conclusions, not printed numbers. "
    "The Ratio rule is our own definition, and no rule is tested for absolute fit."
)


def findings(
    winners: pd.DataFrame,
    comparison: pd.DataFrame,
    all_models: pd.DataFrame,
    predictions: pd.DataFrame,
    recovery: pd.DataFrame,
    claims: pd.DataFrame,
) -> pd.DataFrame:
    simulated = bool(comparison["simulated"].any())
    joint = matching(comparison, variant="joint", criterion="aic")
    fits = {variant: matching(comparison, variant=variant) for variant in SECTIONS}
    return passages_table(
        [
            Passage(_answer(joint), simulated, "answer"),
            Passage(CAVEAT, simulated, "caveat"),
            *_sections(fits | {"further": all_models}, predictions),
            *_recovered(recovery),
            *_both_papers(winners),
            *differences(claims, "conclusions reported on the slides"),
        ]
    )


def _answer(joint: pd.DataFrame) -> str:
    rivals = joint[joint["model"].isin(RIVALS) & (joint["reference"] == FAVOURED)]
    if rivals.empty:
        return "Difference was not compared with Max or Entropy, so the question is left open."
    beats = (rivals["ci_low"] > 0).groupby(rivals["experiment"], sort=False).all()
    names = joined(RIVALS[model] for model in rivals["model"].unique())
    won, lost = (listed("experiment", list(beats.index[beats == b])) for b in (True, False))
    result = f"fits confidence clearly better than {names} in {won}"
    if not beats.any():
        result = f"does not fit confidence clearly better than {names} in {lost}"
    elif not beats.all():
        result += f", but not in {lost}"
    closest = rivals.loc[rivals["difference"].idxmin()]
    lead, low, high = (fixed(str(closest[key]), 0) for key in ("difference", "ci_low", "ci_high"))
    return (
        f"The best option's lead over the runner-up (the Difference rule) {result}. Its smallest "
        f"advantage over those in summed AIC is {lead}, 95% CI {low} to {high}. "
        f"{_ties_and_people(joint)}"
    )


def _ties_and_people(joint: pd.DataFrame) -> str:
    tied: dict[str, list[str]] = {}
    beaten = []
    for experiment, rows in joint.groupby("experiment", sort=False):
        found = ranking(rows)
        leaders = [place.model for place in found.leaders] if found else []
        if FAVOURED not in leaders:
            beaten.append(str(experiment))
            continue
        for model in leaders:
            tied.setdefault(model, []).append(str(experiment))
    tied.pop(FAVOURED, None)
    parts = [
        f"ties with {TIES.get(model, plain_label(model))} in {listed('experiment', names)}"
        for model, names in tied.items()
    ]
    if beaten:
        parts.append(f"is clearly beaten in {listed('experiment', beaten)}")
    own = matching(joint, model=FAVOURED)
    best = f"is the best rule for {own['winners'].sum():.0f} of {people(own['n'].sum())}"
    return f"It {', '.join(parts or ['ties with no other rule'])}, and {best}."


def _sections(fits: dict[str, pd.DataFrame], predictions: pd.DataFrame) -> Iterator[Passage]:
    for variant, (heading, figures) in SECTIONS.items():
        own = fits[variant]
        for experiment, rows in own.groupby("experiment", sort=False):
            text = f"Experiment {experiment}. {winner_in_words(rows, _name, unchecked='')}"
            figure = ""
            if variant == "joint" and (found := ranking(rows)):
                means = matching(predictions, experiment=experiment, measure="confidence")
                best, what = found.best.model, "plotted means of confidence"
                text += f" {closeness(means, POSITION, best, _name(best), what)}"
                figure = BY_POSITION.get(str(experiment), "")
            yield Passage(text.strip(), rows["simulated"].any(), "finding", heading, figure)
        if len(own):
            text = DESCRIPTIVE if variant == "joint" else UNCHECKED
            yield Passage(text, own["simulated"].any(), "finding", heading, figures)


def _recovered(recovery: pd.DataFrame) -> Iterator[Passage]:
    """How often the favoured rule wins, on its own simulated data and on each other rule's."""
    if wins := [
        f"{share_with_limits(row['share'], row['ci_low'], row['ci_high'])} of "
        f"{_name(row['generating_model'])}'s {counted(row['n'], 'data set')}"
        for row in matching(recovery, model=FAVOURED).dropna(subset="share").to_dict("records")
    ]:
        text = (
            "We simulated participants from each rule's fits, and pooled the experiments. "
            f"Difference won {joined(wins)}."
        )
        yield Passage(text, True, "finding", "Whether the design tells the rules apart", "recovery")


def _name(model: str) -> str:
    """Labels such as `Max, sensory noise only` need quotes within a list."""
    label = MODELS[model].about.label
    return f"“{label}”" if " " in label else label


def _both_papers(winners: pd.DataFrame) -> Iterator[Passage]:
    own = matching(winners, model=FAVOURED).query("verdict != 'not compared'")
    if own.empty:
        return
    text = (
        "Across this paper and Comay et al. (2023), Difference is the best rule, or tied with it, "
        f"in {(own['verdict'] != 'worse').sum()} of {len(own)} experiments."
    )
    for study, lost in matching(own, verdict="worse").groupby("study"):
        where = listed("experiment", list(lost["experiment"]))
        text += f" It is clearly beaten in {where} of {PAPERS[str(study)].rstrip('.')}."
    text += " The figure shows every tie; its table has the intervals and the counts of people."
    yield Passage(text, own["simulated"].any(), "finding", "Across both papers", "both_papers")
