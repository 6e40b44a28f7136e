"""The 13 patterns of choice, confidence and their times."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from conflab.lab.analysis import Analysis, Rank
from conflab.lab.names import EXPERIMENT, MEASURES
from conflab.stats.patterns import pattern_table
from conflab.tables import leading

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

KEYS = {"levels of difficulty": "difficulty", "time pressure": "time_pressure"}

ANALYSIS = Analysis(
    "the 13 patterns",
    needs=lambda lab: {"at least 2 participants": lab.trials["participant"].nunique() > 1},
    methods="Of 13 known patterns of choice, confidence and their times (Moran et al., 2015), "
    "those that the design allowed were estimated within each participant, and compared with zero "
    "by t tests across participants, with no correction for their number.",
    references={
        "Moran et al., 2015": "Moran, R., Teodorescu, A. R., & Usher, M. (2015). Post choice "
        "information integration as a causal determinant of confidence: Novel data and a "
        "computational account. Cognitive Psychology, 78, 99–147."
    },
)


@ANALYSIS.table(
    "patterns",
    "The 13 patterns of Moran et al. (2015), each estimated within participants and tested across "
    "them. A positive estimate agrees with the pattern.",
    show=True,
)
def patterns(trials: pd.DataFrame) -> pd.DataFrame:
    """Difficulty and time pressure come only from their keys, which say which way they run."""
    names = {column: column for column in ("participant", *MEASURES.values())}
    names |= {f"patterns:{key}": key for key in KEYS.values()}
    table = pattern_table(trials.filter(names).rename(columns=names))
    for words, key in KEYS.items():
        if f"patterns:{key}" not in trials:
            remedy = rf"\g<0> Set '{key}' in the study file."
            table["note"] = table["note"].replace(f".*{words}.*", remedy, regex=True)
    return leading(table.assign(experiment=EXPERIMENT), "experiment")


@ANALYSIS.figure(
    "patterns",
    "Each pattern's mean across participants and its 95% interval, both divided by the SD across "
    "participants. Positive values agree with the pattern.",
    reads={"table": "patterns"},
)
def patterns_figure(table: pd.DataFrame) -> "Sheet":
    from conflab.plots import style
    from conflab.plots.patterns import VERDICTS, pattern_names
    from conflab.plots.sheet import Sheet

    sheet = Sheet("a", 3.6, 6.2)
    panel, names = sheet["a"], pattern_names(table)
    to_effect = table["d_z"] / table["estimate"]
    low, high = (table[end] * to_effect for end in ("ci_low", "ci_high"))
    colours = [VERDICTS[verdict][0] for verdict in table["verdict"]]
    for colour, label in list(VERDICTS.values())[:-1]:
        panel.swatch(label, colour)
    panel.named_bars("d_z", names, table["d_z"], (low, high), color=colours)
    for row in np.flatnonzero(table["verdict"] == "untestable").tolist():
        panel.axes.text(0, row, " cannot be tested", va="center", color=style.GREY, size=6.5)
    panel.guide(x=0)
    panel.describe("Mean / SD across participants")
    sheet.legend()
    return sheet


@ANALYSIS.finding(reads={"table": "patterns"}, rank=Rank.DETAIL)
def verdicts(table: pd.DataFrame) -> Iterator[str]:
    openings = {
        "holds": "Of the 13 patterns of Moran et al. (2015), these held",
        "reversed": "These patterns were significantly reversed",
        "inconclusive": "The data were inconclusive on these patterns",
    }
    for verdict, opening in openings.items():
        if found := table.loc[table["verdict"] == verdict, "description"].str.lower().tolist():
            yield f"{opening}: {'; '.join(found)}."
