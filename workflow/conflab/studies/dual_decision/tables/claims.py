"""The poster's statements, judged. It prints no numbers, so each is a direction or an ordering."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.dual_decision.observers import outcome_probabilities
from conflab.models.dual_decision.probabilities import SCORE_WEIGHTS, SCORES
from conflab.models.dual_decision.responses import Traits
from conflab.review.claims import NO_RESULT, Judge, Verdict, claims_table
from conflab.review.sentences import p_is, with_limits
from conflab.stats.evidence import ALPHA
from conflab.studies.dual_decision.design import CONTRASTED, OBSERVERS
from conflab.tables import matching

DESIGNS = {"between": "Separate groups are compared.", "within": "The same people are compared."}
REMARKS = {"noise": "Underconfidence drives this estimate of noise to zero."}
TABLES = {
    **dict.fromkeys(("right_falls", "best_bias_rises"), "accuracy_surface"),
    **dict.fromkeys(("gain_everywhere", "effect", "no_effect", "intermediate"), "domain_tests"),
    **dict.fromkeys(("bias_best", "noise_beats_ideal"), "domain_comparison"),
}
MOMENT_TOLERANCE = 1e-4
OUTCOMES: dict[Any, str] = {True: "It holds", False: "It does not hold", None: "It is not settled"}
WEAK_TEST = "Only a significant effect against the statement counts as a difference."
TESTED = f"Judged by its direction, at p < {ALPHA}."
UNSETTLED = "The effect is not significant in either direction."


def claims(
    printed: pd.DataFrame, surface: pd.DataFrame, tests: pd.DataFrame, comparison: pd.DataFrame
) -> pd.DataFrame:
    about_models: dict[str, Judge] = {
        "lognormal": _lognormal,
        "second_accuracy": _second_accuracy,
        "right_falls": partial(_right_falls, surface),
        "best_bias_rises": partial(_best_bias_rises, surface),
    }
    about_people = {
        "gain_everywhere": partial(_gain_everywhere, tests),
        "effect": partial(_effect, tests),
        "no_effect": partial(_effect, tests),
        "intermediate": partial(_intermediate, tests),
        "bias_best": partial(_bias_best, comparison),
        "noise_beats_ideal": partial(_noise_beats_ideal, comparison),
    }
    judges = {kind: partial(_with_source, j) for kind, j in (about_models | about_people).items()}
    printed = printed.assign(
        basis=printed["about"].map({"models": "theory", "people": "other data"}),
        printed_label="The poster's statement, paraphrased",
        tables=printed["kind"].map(TABLES).fillna(""),
    )
    simulated = (printed["about"] == "people") & tests["simulated"].any()
    return claims_table(printed, judges, simulated, carried=["about"])


def _with_source(judge: Judge, row: Any) -> Verdict:
    verdict = judge(row)
    if row.about == "models":
        source = "by computation"
    elif row.simulated:
        source = "in participants simulated under our assumptions, who are no evidence about people"
    else:
        source = "in the files analysed, which are not the poster's data"
    return replace(verdict, note=f"{OUTCOMES[verdict.agrees]} {source}. {verdict.note}")


def _lognormal(row: Any, sigma: float = 1, sigma_m: float = 0.5) -> Verdict:
    """A moment of the distribution as the poster writes it."""
    first = np.log(sigma**2 / np.sqrt(sigma_m**2 + sigma**2))
    second = np.log(sigma_m**2 / sigma**2 + 1)

    def moment(spread: float) -> float:
        believed = np.exp(first + spread * SCORES)
        mean = SCORE_WEIGHTS @ believed
        return mean if row.measure == "mean" else np.sqrt(SCORE_WEIGHTS @ (believed - mean) ** 2)

    value, target = moment(np.sqrt(second)), sigma if row.measure == "mean" else sigma_m
    note = (
        f"For σ = {sigma} and σ_m = {sigma_m}, with the second argument read as a variance, and a "
        f"tolerance of {MOMENT_TOLERANCE:g}. "
        f"Read as an SD, as NumPy and R take it, it gives {moment(second):.3f}."
    )
    return Verdict(abs(value - target) < MOMENT_TOLERANCE, value, note)


def _second_accuracy(row: Any) -> Verdict:
    chances = outcome_probabilities(Traits(1), 1, 1)
    gain = chances[:, 1].sum() - chances[1].sum()
    note = "The ideal observer's gain in accuracy, with both stimuli at one sensory SD."
    return Verdict(gain > 0, gain, note)


def _right_falls(surface: pd.DataFrame, row: Any) -> Verdict:
    steady, noisy = (matching(surface, noise=cv).set_index("bias")["right"] for cv in (0, 1))
    note = (
        "The share of “right” answers must fall wherever the bias rises. "
        f"A confidence noise of 1 also changes it, by {noisy[1] - steady[1]:+.3f}."
    )
    return Verdict((np.diff(steady) < 0).all(), steady[2] - steady[1], note)


def _best_bias_rises(surface: pd.DataFrame, row: Any) -> Verdict:
    best = surface.groupby("noise")["best_bias"].first()
    unbiased = matching(surface, noise=1, bias=1).iloc[0]
    note = (
        "The best bias must rise with noise. At a noise of 1 it gains "
        f"{unbiased['best_accuracy_2'] - unbiased['accuracy_2']:.4f} in accuracy over no bias."
    )
    return Verdict((np.diff(best) > 0).all() and best[1.0] > 1, best[1.0], note)


def _effect(tests: pd.DataFrame, row: Any) -> Verdict:
    """A significant effect with the row's sign or, for `no_effect`, the lack of one."""
    own = matching(tests, measure=row.measure).dropna(subset="p")
    own, where = own[own["contrast"] != "experiment"], row.where
    if where == "difference":  # Within participants only where there are no separate groups.
        where = "between" if "between" in set(own["contrast"]) else "within"
    own = own[(own["contrast"] == where) | (own["group"] == where)]
    if own.empty:
        return NO_RESULT
    test, absent = own.iloc[0], row.kind == "no_effect"
    found = int(row.sign) * test["t"] > 0 if test["p"] < ALPHA else None
    remark = WEAK_TEST if absent else UNSETTLED if found is None else TESTED
    note = " ".join(filter(None, [remark, DESIGNS.get(where), REMARKS.get(row.measure)]))
    details = test[["p", "t", "df", "ci_low", "ci_high"]]
    text = f"{with_limits(*test[['estimate', 'ci_low', 'ci_high']])}, {p_is(test['p'])}"
    return Verdict(not found if absent else found, test["estimate"], note, details, text)


def _gain_everywhere(tests: pd.DataFrame, row: Any) -> Verdict:
    gains = matching(tests, measure="accuracy_gain", contrast="experiment").dropna(subset="p")
    if gains.empty:
        return NO_RESULT
    signs = set(np.sign(gains["estimate"]) * (gains["p"] < ALPHA))
    note = (
        f"The smallest mean gain and the largest p among {len(gains)} data sets. "
        "Each gain must be significant."
    )
    agrees = False if -1 in signs else None if 0 in signs else True
    return Verdict(agrees, gains["estimate"].min(), note, {"p": gains["p"].max()})


def _intermediate(tests: pd.DataFrame, row: Any) -> Verdict:
    domains = matching(tests, contrast="domain")
    means = domains.pivot(index="measure", columns="group", values="estimate")
    if len(means.columns) < 3:
        return NO_RESULT
    inside = (means["mixed"] - means["perception"]) * (means["knowledge"] - means["mixed"]) > 0
    count = inside[["log_bias", "joint_noise"]].sum()
    note = "The mixed domain's mean bias and noise must both lie between the other two's."
    return Verdict(count == 2, count, note)


def _bias_best(comparison: pd.DataFrame, row: Any) -> Verdict:
    totals = matching(comparison, criterion="aic").groupby("model")["difference"].sum()
    margin = totals[[name for name in OBSERVERS if name != "bias"]].min() - totals["bias"]
    note = (
        "The gap must be positive; its interval is not judged. With the baselines included, the "
        f"lowest summed AIC is that of the {str(totals.idxmin()).replace('_', ' ')} model."
    )
    return Verdict(margin > 0, margin, note)


def _noise_beats_ideal(comparison: pd.DataFrame, row: Any) -> Verdict:
    excess = matching(comparison, criterion="aic", model="noise").set_index("domain")["difference"]
    if not set(CONTRASTED) <= set(excess.index):
        return NO_RESULT
    note = (
        "The gap must be negative in knowledge alone; its interval is not judged. "
        f"In perception it is {excess['perception']:.1f}."
    )
    return Verdict(excess["knowledge"] < 0 <= excess["perception"], excess["knowledge"], note)
