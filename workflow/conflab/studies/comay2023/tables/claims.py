"""Each printed number beside its recomputed value, with the status that follows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.review.claims import Claim, agrees_with_print, claims_table
from conflab.stats.tukey import studentized_range_tail

# The printed Tukey p-values come out only with infinite df once the error df exceeds this.
LARGEST_FINITE_DF = 120
# The paper's fits and recovery are single runs of a random search, so digits cannot be expected.
LOG_LIKELIHOOD_TOLERANCE = 0.01
CORRELATION_TOLERANCE = 0.1


@dataclass(frozen=True)
class Recomputed:
    """A method for each `kind` of row in resources/printed/comay2023.tsv."""

    anovas: pd.DataFrame
    tukeys: pd.DataFrame
    samples: pd.DataFrame
    dud_effect: pd.DataFrame
    fits: pd.DataFrame
    recoveries: pd.DataFrame

    def anova(self, row: Any) -> Claim:
        printed = f"F({row.df1}, {row.df2}) = {row.value}, {_p(row.p)}, eta_p2 = {row.eta_p2}"
        found = _matching(self.anovas, row, "analysis", "measure", "effect").dropna(subset="F")
        if found.empty:
            return _missing(row, printed)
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
        if test["p"] < 0.05 <= test["p_gg"]:
            notes.append(f"With the Greenhouse-Geisser correction, p = {test['p_gg']:.3f}.")
        values = test[["df1", "df2", "p", "eta_p2"]].to_dict()
        return Claim(row.id, printed, not differing, test["F"], **values, note=" ".join(notes))

    def tukey(self, row: Any) -> Claim:
        """With several pairs the claim is that none differs, so the smallest p is judged."""
        found = _matching(self.tukeys, row, "analysis", "measure", "effect")
        pairs = row.pairs.split()
        found = found[(found["level_a"] + "~" + found["level_b"]).isin(pairs)]
        if len(found) < len(pairs):
            return _missing(row, _p(row.p))
        test = found.loc[found["q"].idxmax()]
        judged, notes = test["p"], [f"The smallest p of {len(pairs)} pairs."] * (len(pairs) > 1)
        if test["df"] > LARGEST_FINITE_DF:
            (judged,) = studentized_range_tail(np.array([test["q"]]), test["means"], np.inf)
            notes.append(f"p has exact df. Judged with infinite df, as printed: p = {judged:.3g}.")
        values = {"df1": test["means"], "df2": test["df"], "p": test["p"]}
        agrees = agrees_with_print(row.p, judged)
        return Claim(row.id, _p(row.p), agrees, test["q"], **values, note=" ".join(notes))

    def sample(self, row: Any) -> Claim:
        found = _matching(self.samples, row)
        values = found.loc[found["quantity"] == row.measure, "value"]
        return _missing(row, row.value) if values.empty else _by_digits(row, values.iloc[0])

    def recruited(self, row: Any) -> Claim:
        """About people who are not in the public files. Those who are give the value shown."""
        value = self.sample(row).value
        note = "Needs people who are not in the public file."
        note += " The value is for those who are." if np.isfinite(value) else ""
        return Claim(row.id, row.value, None, value, note=note)

    def increasing(self, row: Any) -> Claim:
        found = _matching(self.dud_effect, row)
        gains = found[found["trials"] == row.analysis].groupby("participant")["gain"].mean()
        return _by_digits(row, (gains > 0).sum())

    def log_likelihood(self, row: Any) -> Claim:
        value = self._summed(row).get(row.measure)
        if value is None:
            return _missing(row, row.value)
        distance = abs(value / float(row.value) - 1)
        note = (
            f"Matches within {LOG_LIKELIHOOD_TOLERANCE:.0%} of the printed sum; {distance:.1%} off."
        )
        return Claim(row.id, row.value, distance <= LOG_LIKELIHOOD_TOLERANCE, value, note=note)

    def ranking(self, row: Any) -> Claim:
        """Max and Difference are nearly one model here, so only the two ends are judged."""
        sums = self._summed(row).sort_values(ascending=False, kind="stable")
        if len(sums) < 2:
            return _missing(row, row.value)
        agrees = row.value == f"{sums.index[0]} first, {sums.index[-1]} last"
        order = ", ".join(f"{model} ({value:.1f})" for model, value in sums.items())
        note = f"Best to worst: {order}. The value is the lead of the best."
        return Claim(row.id, row.value, agrees, sums.iloc[0] - sums.iloc[1], note=note)

    def recovery(self, row: Any) -> Claim:
        found = _matching(self.recoveries, row)
        found = found[(found["variant"] == row.analysis) & (found["parameter"] == row.measure)]
        if found["r_linear"].isna().all():
            return _missing(row, row.value)
        r = found["r_linear"].iloc[0]
        note = (
            f"Pearson's r over {found['n'].iloc[0]} simulated data sets; matches within "
            f"{CORRELATION_TOLERANCE}. The paper's search stays near its start, and ours is global."
        )
        return Claim(
            row.id, row.value, abs(r - float(row.value)) <= CORRELATION_TOLERANCE, r, note=note
        )

    def _summed(self, row: Any) -> pd.Series:
        found = _matching(self.fits, row)
        return found[found["variant"] == row.analysis].groupby("model")["log_likelihood"].sum()


def claims(printed: pd.DataFrame, **tables: pd.DataFrame) -> pd.DataFrame:
    recomputed = Recomputed(**tables)
    simulated = set(recomputed.samples.loc[recomputed.samples["simulated"], "experiment"])
    judged = []
    for row in printed.itertuples():
        claim = getattr(recomputed, row.kind)(row)
        # The remarks beside the printed values are about the public data.
        remark = "" if row.experiment in simulated else row.note
        judged.append(
            replace(
                claim,
                note=f"{claim.note} {remark}".strip(),
                simulated=row.experiment in simulated,
                details={"section": row.section},
            )
        )
    return claims_table(judged)


def _matching(table: pd.DataFrame, row: Any, *columns: str) -> pd.DataFrame:
    for column in ("experiment", *columns):
        table = table[table[column] == getattr(row, column)]
    return table


def _by_digits(row: Any, value: float) -> Claim:
    return Claim(row.id, row.value, agrees_with_print(row.value, value), value)


def _missing(row: Any, printed: str) -> Claim:
    return Claim(row.id, printed, None, note="These settings and data do not give this value.")


def _p(printed: str) -> str:
    return f"p {printed[0]} {printed[1:]}" if printed[0] in "<>" else f"p = {printed}"
