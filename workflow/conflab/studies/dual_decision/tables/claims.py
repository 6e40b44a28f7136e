"""The poster's statements, judged. It prints no numbers, so each is a direction or an ordering."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.dual_decision.observers import outcome_probabilities
from conflab.models.dual_decision.probabilities import SCORE_WEIGHTS, SCORES
from conflab.models.dual_decision.responses import Traits
from conflab.review.claims import Claim, claims_table
from conflab.studies.dual_decision.tables.measures import OBSERVERS

ALPHA = 0.05
# The fields of a Claim that a judgement fills in.
Verdict = dict[str, Any]
WEAK_TEST = "Only a significant effect against the statement counts as a difference."
UNSETTLED = "The effect is not significant in either direction."
NO_DATA: Verdict = {"agrees": None, "note": "The data lack the groups that this needs."}


def claims(
    printed: pd.DataFrame, surface: pd.DataFrame, tests: pd.DataFrame, comparison: pd.DataFrame
) -> pd.DataFrame:
    simulated = bool(tests["simulated"].any())
    verdicts = _about_models(surface) | _about_behaviour(tests) | _about_fits(comparison)
    judged = []
    for row in printed.itertuples():
        claim = Claim(row.id, row.printed, **verdicts[row.id])
        on_people = row.about == "people"
        note = f"{claim.note} {_source(claim.agrees, simulated)}" if on_people else claim.note
        details = claim.details | {"about": row.about, "simulated": on_people and simulated}
        judged.append(replace(claim, note=note, simulated=on_people and simulated, details=details))
    return claims_table(judged)


def _source(agrees: bool | None, simulated: bool) -> str:
    if not simulated:
        return "Judged on the files in the settings, which are not the poster's data."
    outcome = {True: "It holds", False: "It does not hold", None: "It is not settled"}[agrees]
    return f"{outcome} in participants simulated under our assumptions: no evidence about people."


def _about_models(surface: pd.DataFrame) -> dict[str, Verdict]:
    steady, noisy = (surface[surface["noise"] == cv].set_index("bias") for cv in (0, 1))
    best = surface.groupby("noise")["best_bias"].first()
    regained = noisy.at[1, "best_accuracy_2"] - noisy.at[1, "accuracy_2"]
    by_noise = noisy.at[1, "right"] - steady.at[1, "right"]
    chances = outcome_probabilities(Traits(1), 1, 1)
    gain = chances[:, 1].sum() - chances[1].sum()
    return _about_the_lognormal() | {
        "criterion_follows_confidence": {
            "agrees": bool(gain > 0),
            "value": gain,
            "note": "The ideal observer's gain in accuracy, with both stimuli at one sensory SD.",
        },
        "right_reveals_bias": {
            "agrees": bool((np.diff(steady["right"]) < 0).all()),
            "value": steady.at[2, "right"] - steady.at[1, "right"],
            "note": "P(right) must fall as the bias m rises; the value is its change from m = 1 "
            f"to 2. Noise alone (CV 1) also changes it, by {by_noise:+.3f}.",
        },
        "underconfidence_offsets_noise": {
            "agrees": bool((np.diff(best) > 0).all() and best[1.0] > 1),
            "value": best[1.0],
            "note": "The best bias must rise with noise; the value is the best m at CV 1, where it "
            f"gains {regained:.4f} in accuracy over m = 1.",
        },
    }


def _about_the_lognormal(sigma: float = 1, sigma_m: float = 0.5) -> dict[str, Verdict]:
    """The moments of the distribution as the poster writes it."""
    first = np.log(sigma**2 / np.sqrt(sigma_m**2 + sigma**2))
    second = np.log(sigma_m**2 / sigma**2 + 1)

    def moments(spread: float) -> tuple[float, float]:
        believed = np.exp(first + spread * SCORES)
        mean = SCORE_WEIGHTS @ believed
        return mean, np.sqrt(SCORE_WEIGHTS @ (believed - mean) ** 2)

    return {
        f"lognormal_{name}": {
            "agrees": bool(abs(value - target) < 1e-4),
            "value": value,
            "note": f"For σ = {sigma} and σ_m = {sigma_m}, with the second argument read as a "
            f"variance. Read as an SD, as NumPy and R take it, it gives {other:.3f}.",
        }
        for name, target, value, other in zip(
            ("mean", "sd"), (sigma, sigma_m), moments(np.sqrt(second)), moments(second), strict=True
        )
    }


def _about_behaviour(tests: pd.DataFrame) -> dict[str, Verdict]:
    tested = tests.dropna(subset="p")

    def effect(measure: str, where: str, sign: int, what: str, absent: bool = False) -> Verdict:
        """A significant effect of this sign or, if `absent`, the lack of one."""
        own = tested[(tested["measure"] == measure) & (tested["contrast"] != "experiment")]
        if where == "difference":  # Within participants only where there are no separate groups.
            where = "between" if "between" in set(own["contrast"]) else "within"
            what += f", knowledge less perception, {where} participants"
        own = own[(own["contrast"] == where) | (own["group"] == where)]
        if own.empty:
            return NO_DATA
        test = own.iloc[0]
        found = bool(sign * test["t"] > 0) if test["p"] < ALPHA else None
        remark = WEAK_TEST if absent else UNSETTLED if found is None else ""
        return {
            "agrees": not found if absent else found,
            "value": test["estimate"],
            "p": test["p"],
            "note": f"{what}. {remark}".strip(),
            "details": test[["t", "df", "ci_low", "ci_high"]].to_dict(),
        }

    right, bias = "Observed less optimal frequency", "Mean ln m in the bias model"
    return {
        "second_decision_better": _gain_everywhere(tested),
        "fewer_right_in_perception": effect("right_excess", "perception", -1, right),
        "no_fewer_right_in_knowledge": effect("right_excess", "knowledge", -1, right, absent=True),
        "underconfident_in_perception": effect("log_bias", "perception", 1, bias),
        "not_underconfident_in_knowledge": effect("log_bias", "knowledge", 1, bias, absent=True),
        "bias_differs_within": effect(
            "log_bias", "within", -1, f"{bias}, knowledge less perception"
        ),
        "efficiency_not_lower_in_perception": effect(
            "efficiency", "difference", 1, "Efficiency", absent=True
        ),
        "noise_higher_in_knowledge": effect(
            "joint_noise", "difference", 1, "CV in the bias and noise model"
        ),
        "noise_model_higher_in_knowledge": effect(
            "noise", "difference", 1, "CV in the noise model, which underconfidence drives to zero"
        ),
        "more_noise_errors_in_knowledge": effect(
            "error_share_noise", "difference", 1, "Share of errors due to noise"
        ),
        "food_is_intermediate": _mixed_lies_between(tests),
    }


def _gain_everywhere(tested: pd.DataFrame) -> Verdict:
    gains = tested[(tested["measure"] == "accuracy_gain") & (tested["contrast"] == "experiment")]
    if gains.empty:
        return NO_DATA
    signs = set(np.sign(gains["estimate"]) * (gains["p"] < ALPHA))
    return {
        "agrees": False if -1 in signs else None if 0 in signs else True,
        "value": gains["estimate"].min(),
        "p": gains["p"].max(),
        "note": f"The smallest mean gain and the largest p among {len(gains)} data sets. "
        "Each gain must be significant.",
    }


def _mixed_lies_between(tests: pd.DataFrame) -> Verdict:
    means = tests[tests["contrast"] == "domain"].pivot(
        index="measure", columns="group", values="estimate"
    )
    if len(means.columns) < 3:
        return NO_DATA
    inside = (means["mixed"] - means["perception"]) * (means["knowledge"] - means["mixed"]) > 0
    count = inside[["log_bias", "joint_noise"]].sum()
    note = "Of mean ln m and mean CV in the mixed domain, how many lie between the other two's."
    return {"agrees": bool(count == 2), "value": count, "note": note}


def _about_fits(comparison: pd.DataFrame) -> dict[str, Verdict]:
    aic = comparison[comparison["criterion"] == "aic"]
    excess = aic.pivot(index="model", columns="domain", values="difference")
    totals = excess.sum(axis="columns")
    margin = totals[[name for name in OBSERVERS if name != "bias"]].min() - totals["bias"]
    noise = excess.loc["noise"]
    return {
        "bias_fits_best": {
            "agrees": bool(margin > 0),
            "value": margin,
            "note": "Summed AIC of the best other observer less the bias model's. With the "
            f"baselines included, the lowest is that of {totals.idxmin()}.",
        },
        "noise_beats_ideal_only_in_knowledge": {
            "agrees": bool(noise["knowledge"] < 0 <= noise["perception"]),
            "value": noise["knowledge"],
            "note": "Summed AIC of the noise model less the ideal observer's, in knowledge. "
            f"In perception it is {noise['perception']:.1f}.",
        }
        if {"knowledge", "perception"} <= set(noise.index)
        else NO_DATA,
    }
