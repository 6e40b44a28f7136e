"""Each printed number beside its recomputed value, with the status that follows."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from conflab.review.claims import (
    NO_RESULT,
    Verdict,
    agrees_with_print,
    by_digits,
    claims_table,
    on_simulated,
)
from conflab.review.sentences import p_is
from conflab.stats.evidence import ALPHA
from conflab.stats.tukey import studentized_range_tail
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
    printed = printed.assign(printed=list(map(_as_printed, printed.itertuples())))
    return claims_table(printed, judges, on_simulated(printed, samples), carried=["section"])


def _as_printed(row: Any) -> str:
    p = f"p {row.p[0]} {row.p[1:]}" if row.p.startswith(("<", ">")) else f"p = {row.p}"
    anova = f"F({row.df1}, {row.df2}) = {row.value}, {p}, eta_p2 = {row.eta_p2}"
    return {"anova": anova, "tukey": p}.get(row.kind, row.value)


def _anova(anovas: pd.DataFrame, row: Any) -> Verdict:
    found = _of_effect(anovas, row).dropna(subset="F")
    if found.empty:
        return NO_RESULT
    test = found.iloc[0]
    agreement = {
        "df": (int(row.df1), int(row.df2)) == (test["df1"], test["df2"]),
        "F": agrees_with_print(row.value, test["F"]),
        "p": agrees_with_print(row.p, test["p"]),
        "eta_p2": agrees_with_print(row.eta_p2, test["eta_p2"]),
    }
    differing = [name for name, agrees in agreement.items() if not agrees]
    notes = [f"Differs in {', '.join(differing)}."] if differing else []
    if isinstance(test["dropped"], str):
        notes.append(f"{test['n']} participants have every cell.")
    if test["p"] < ALPHA <= test["p_gg"]:
        notes.append(f"With the Greenhouse-Geisser correction, p = {test['p_gg']:.3f}.")
    return Verdict(not differing, test["F"], " ".join(notes), test[["df1", "df2", "p", "eta_p2"]])


def _tukey(tukeys: pd.DataFrame, row: Any) -> Verdict:
    """Judged by the paper's pooled test. The note says where our own test disagrees with it.

    With several pairs the claim is that none differs, so the smallest p is judged.
    """
    found, pairs = _of_effect(tukeys, row), row.pairs.split()
    found = found[(found["level_a"] + "~" + found["level_b"]).isin(pairs)]
    if len(found) < len(pairs):
        return NO_RESULT
    test = found.loc[found["q"].idxmax()]
    judged, notes = test["p_pooled"], ["By the pooled error term, as in the paper."]
    notes += [f"The smallest p of {len(pairs)} pairs."] * (len(pairs) > 1)
    if test["df"] > LARGEST_FINITE_DF:
        (judged,) = studentized_range_tail(np.array([test["q"]]), test["means"], np.inf)
        notes.append(f"p has exact df. Judged with infinite df, as printed: p = {judged:.3g}.")
    for pair in found[found["verdict_changes"]].itertuples():
        which = f"{pair.level_a} against {pair.level_b}" if len(pairs) > 1 else "this"
        verdict = "significant" if pair.p_own < ALPHA else "not significant"
        notes.append(
            f"With the pair's own error term, as in tukey.csv, {which} is {verdict}: "
            f"{p_is(pair.p_own)}, against the pooled {p_is(pair.p_pooled)}."
        )
    details = {"df1": test["means"], "df2": test["df"], "p": test["p_pooled"]}
    return Verdict(agrees_with_print(row.p, judged), test["q"], " ".join(notes), details)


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
    note = f"Matches within {LOG_LIKELIHOOD_TOLERANCE:.0%} of the printed sum; {distance:.1%} off."
    return Verdict(distance <= LOG_LIKELIHOOD_TOLERANCE, value, note)


def _ranking(fits: pd.DataFrame, row: Any) -> Verdict:
    """Max and Difference are nearly one model here, so only the two ends are judged."""
    sums = _summed(fits, row).sort_values(ascending=False, kind="stable")
    if len(sums) < 2:
        return NO_RESULT
    agrees = row.value == f"{sums.index[0]} first, {sums.index[-1]} last"
    order = ", ".join(f"{model} ({value:.1f})" for model, value in sums.items())
    note = f"Best to worst: {order}. The value is the lead of the best."
    return Verdict(agrees, sums.iloc[0] - sums.iloc[1], note)


def _recovery(recoveries: pd.DataFrame, row: Any) -> Verdict:
    found = matching(
        recoveries, experiment=row.experiment, variant=row.analysis, parameter=row.measure
    )
    if found["r_linear"].isna().all():
        return NO_RESULT
    r = found["r_linear"].iloc[0]
    note = (
        f"Pearson's r over {found['n'].iloc[0]} simulated data sets; matches within "
        f"{CORRELATION_TOLERANCE}. The paper's search stays near its start, and ours is global."
    )
    return Verdict(abs(r - float(row.value)) <= CORRELATION_TOLERANCE, r, note)


def _of_effect(tests: pd.DataFrame, row: Any) -> pd.DataFrame:
    keys = ("experiment", "analysis", "measure", "effect")
    return matching(tests, **{key: getattr(row, key) for key in keys})


def _summed(fits: pd.DataFrame, row: Any) -> pd.Series:
    found = matching(fits, experiment=row.experiment, variant=row.analysis)
    return found.groupby("model")["log_likelihood"].sum()
