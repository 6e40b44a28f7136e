"""Each printed number beside its recomputed value, with the status that follows."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.family import plain_label
from conflab.review.claims import (
    NO_RESULT,
    Verdict,
    agrees_with_print,
    by_digits,
    claims_table,
    on_simulated,
)
from conflab.review.numbers import MINUS, fixed
from conflab.review.sentences import p_is
from conflab.review.wording import joined
from conflab.stats.evidence import ALPHA
from conflab.stats.tukey import studentized_range_tail
from conflab.studies.comay2023.tables.claim_words import OTHER_RECOVERY, OTHER_SCORING, in_words
from conflab.tables import matching

# The printed Tukey p-values come out only with infinite df once the error df exceeds this.
LARGEST_FINITE_DF = 120
# The paper's fits and recovery are single runs of a random search, so digits cannot be expected.
LOG_LIKELIHOOD_TOLERANCE = 0.01
CORRELATION_TOLERANCE = 0.1


def claims(
    printed: pd.DataFrame,
    anovas: pd.DataFrame,
    tukeys: pd.DataFrame,
    samples: pd.DataFrame,
    dud_effect: pd.DataFrame,
    fits: pd.DataFrame,
    recoveries: pd.DataFrame,
) -> pd.DataFrame:
    judges = {
        "anova": partial(_anova, anovas),
        "tukey": partial(_tukey, tukeys),
        "sample": partial(_sample, samples),
        "recruited": partial(_recruited, samples),
        "increasing": partial(_increasing, dud_effect),
        "log_likelihood": partial(_log_likelihood, fits),
        "ranking": partial(_ranking, fits),
        "recovery": partial(_recovery, recoveries),
    }
    words = pd.DataFrame(map(in_words, printed.itertuples()), index=printed.index)
    printed = printed.assign(printed=list(map(_as_printed, printed.itertuples())), **words)
    return claims_table(printed, judges, on_simulated(printed, samples))


def _as_printed(row: Any) -> str:
    p = f"p {row.p[0]} {row.p[1:]}" if row.p.startswith(("<", ">")) else f"p = {row.p}"
    anova = f"F({row.df1}, {row.df2}) = {row.value}, {p}, η²p = {row.eta_p2}"
    if row.kind == "ranking":
        return ", ".join(map(plain_label, row.value.split(", ")))
    return {"anova": anova, "tukey": p}.get(row.kind, row.value.replace("-", MINUS))


def _anova(anovas: pd.DataFrame, row: Any) -> Verdict:
    found = _of_effect(anovas, row).dropna(subset="F")
    if found.empty:
        return NO_RESULT
    test = found.iloc[0]
    agreement = {
        "df": (int(row.df1), int(row.df2)) == (test["df1"], test["df2"]),
        "F": agrees_with_print(row.value, test["F"]),
        "p": agrees_with_print(row.p, test["p"]),
        "η²p": agrees_with_print(row.eta_p2, test["eta_p2"]),
    }
    differing = [name for name, agrees in agreement.items() if not agrees]
    result = f"Differs in {joined(differing)}" if differing else "F, df, p and η²p all agree"
    notes = [f"{result}, judged to the printed digits."]
    if isinstance(test["dropped"], str):
        notes.append(f"{test['n']} participants have every cell.")
    if test["p"] < ALPHA <= test["p_gg"]:
        notes.append(f"With the Greenhouse-Geisser correction, p = {test['p_gg']:.3f}.")
    f, eta = fixed(str(test["F"]), 3), _plain(test["eta_p2"])
    p = "p < 0.000001" if test["p"] < 1e-6 else f"p = {_plain(test['p'])}"
    text = f"F({test['df1']:g}, {test['df2']:g}) = {f}, {p}, η²p = {eta}"
    details = test[["df1", "df2", "p", "eta_p2"]]
    return Verdict(not differing, test["F"], " ".join(notes), details, text)


def _plain(value: float) -> str:
    """Three significant digits with no exponent, as the paper prints small numbers."""
    return np.format_float_positional(value, 3, fractional=False, trim="-")


def _tukey(tukeys: pd.DataFrame, row: Any) -> Verdict:
    """Judged by the paper's pooled test. The note says where our own test disagrees with it.

    With several pairs the claim is that none differs, so the smallest p is judged.
    """
    found, pairs = _of_effect(tukeys, row), row.pairs.split()
    found = found[(found["level_a"] + "~" + found["level_b"]).isin(pairs)]
    if len(found) < len(pairs):
        return NO_RESULT
    test = found.loc[found["q"].idxmax()]
    judged, notes = test["p_pooled"], ["Tukey's test uses the pooled error term, as in the paper."]
    notes += [f"The smallest p of {len(pairs)} pairs."] * (len(pairs) > 1)
    if test["df"] > LARGEST_FINITE_DF:
        (judged,) = studentized_range_tail(np.array([test["q"]]), test["means"], np.inf)
        notes.append(
            f"The paper's p has infinite df; with exact df, p = {_plain(test['p_pooled'])}."
        )
    for pair in found[found["verdict_changes"]].itertuples():
        which = f"{pair.level_a} against {pair.level_b}" if len(pairs) > 1 else "this"
        verdict = "significant" if pair.p_own < ALPHA else "not significant"
        notes.append(
            f"With the pair's own error term, {which} is {verdict}: "
            f"{p_is(pair.p_own)}, against the pooled {p_is(pair.p_pooled)}."
        )
    details = {"df1": test["means"], "df2": test["df"], "p": test["p_pooled"]}
    agrees = agrees_with_print(row.p, judged)
    result = f"Our p {'agrees' if agrees else 'differs'}, judged to the printed digits."
    return Verdict(agrees, test["q"], " ".join([result, *notes]), details, f"p = {_plain(judged)}")


def _sample(samples: pd.DataFrame, row: Any) -> Verdict:
    values = matching(samples, experiment=row.experiment, quantity=row.measure)["value"]
    return NO_RESULT if values.empty else by_digits(row.value, values.iloc[0])


def _recruited(samples: pd.DataFrame, row: Any) -> Verdict:
    """About people who are not in the public files. Those who are give the value shown."""
    value = _sample(samples, row).value
    note = "Needs people who are not in the public file."
    note += " The value is for those who are." if np.isfinite(value) else ""
    return Verdict(None, value, note)


def _increasing(dud_effect: pd.DataFrame, row: Any) -> Verdict:
    gains = matching(dud_effect, experiment=row.experiment, trials=row.analysis)
    return by_digits(row.value, (gains.groupby("participant")["gain"].mean() > 0).sum())


def _log_likelihood(fits: pd.DataFrame, row: Any) -> Verdict:
    value = _summed(fits, row).get(row.measure)
    if value is None:
        return NO_RESULT
    distance = abs(value / float(row.value) - 1)
    agrees = distance <= LOG_LIKELIHOOD_TOLERANCE
    note = (
        f"Our sum is {distance:.1%} from the printed one, {_side(agrees)} the tolerance of "
        f"{LOG_LIKELIHOOD_TOLERANCE:.0%} that allows for the paper's random search."
    )
    return Verdict(agrees, value, note + _cause(agrees, row), text=fixed(str(value), 1))


def _side(agrees: bool) -> str:
    return "within" if agrees else "beyond"


def _cause(agrees: bool, row: Any) -> str:
    return "" if agrees or row.analysis != "as_described" else f" {OTHER_SCORING}"


def _ranking(fits: pd.DataFrame, row: Any) -> Verdict:
    """Max and Difference are nearly one model here, so only the two ends are judged."""
    sums = _summed(fits, row).sort_values(ascending=False, kind="stable")
    if len(sums) < 2:
        return NO_RESULT
    agrees = row.value == f"{sums.index[0]} first, {sums.index[-1]} last"
    order = ", ".join(f"{plain_label(str(m))} ({fixed(str(x), 1)})" for m, x in sums.items())
    result = "Both are as printed" if agrees else "They are not both as printed"
    note = f"Best to worst: {order}. Only the first and last are judged. {result}."
    text = f"{plain_label(sums.index[0])} first, {plain_label(sums.index[-1])} last"
    return Verdict(agrees, sums.iloc[0] - sums.iloc[1], note + _cause(agrees, row), text=text)


def _recovery(recoveries: pd.DataFrame, row: Any) -> Verdict:
    found = matching(
        recoveries, experiment=row.experiment, variant=row.analysis, parameter=row.measure
    )
    if found["r_linear"].isna().all():
        return NO_RESULT
    r = found["r_linear"].iloc[0]
    gap = abs(r - float(row.value))
    agrees = gap <= CORRELATION_TOLERANCE
    note = (
        f"Pearson's r over {found['n'].iloc[0]} simulated data sets is {gap:.2f} from the printed "
        f"one, {_side(agrees)} the tolerance of {CORRELATION_TOLERANCE}."
    )
    cause = "" if agrees or row.simulated else OTHER_RECOVERY.get(row.measure, "")
    return Verdict(agrees, r, f"{note} {cause}", text=fixed(str(r)))


def _of_effect(tests: pd.DataFrame, row: Any) -> pd.DataFrame:
    keys = ("experiment", "analysis", "measure", "effect")
    return matching(tests, **{key: getattr(row, key) for key in keys})


def _summed(fits: pd.DataFrame, row: Any) -> pd.Series:
    found = matching(fits, experiment=row.experiment, variant=row.analysis)
    return found.groupby("model")["log_likelihood"].sum()
