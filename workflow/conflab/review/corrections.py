"""The one result by which a test is judged, and the names of the corrections behind it."""

import math

from conflab.review.numbers import is_number, to_float
from conflab.spreadsheet import Row

GREENHOUSE_GEISSER = "Greenhouse-Geisser"


def judged(row: Row) -> Row:
    """The row with its corrected statistic, df and `p`, and with `correction` naming them all."""
    names = row.get("correction", "").split(" and ")
    row = (
        {"epsilon": ""} | row | {"p_uncorrected": row["p"] if {"p_gg", "p_holm"} & set(row) else ""}
    )
    if "p_corrected" in row:
        row |= {name: row[f"{name}_corrected"] for name in ("F", "df1", "df2", "p")}
    elif is_number(row.get("p_gg")) and to_float(row.get("df1")) > 1:
        row["p"], names = row["p_gg"], [GREENHOUSE_GEISSER]
        if is_number(row.get("epsilon")):
            row |= {df: str(float(row["epsilon"]) * float(row[df])) for df in ("df1", "df2")}
    if is_number(row.get("p_holm")) and row.get("family") != "1":
        row["p"], names = row["p_holm"], [*names, "Holm"]
    if "q" in row:
        row["t"] = ""
        if "Bonferroni" in names:  # That p does not come from the studentized range.
            t = math.copysign(float(row["q"]), float(row["difference"])) / math.sqrt(2)
            row |= {"t": str(t), "q": "", "means": ""}
    names = list(filter(None, names))
    # With Welch's correction too, the df are no longer a multiple of epsilon.
    if GREENHOUSE_GEISSER not in names or "Welch" in names:
        row["epsilon"] = ""
    if not names:
        row["p_uncorrected"] = ""
    return row | {"correction": ", ".join(names)}
