"""The sentences that open a lab's report. The report adds those on the ANOVA and the models."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from conflab.lab.levels import level_texts
from conflab.lab.needs import ANALYSES
from conflab.lab.tables import confidence_findings as in_words
from conflab.review.sentences import counted
from conflab.stats.evidence import ALPHA
from conflab.trials.options import MOST_CONDITIONS


def findings(
    trials: pd.DataFrame,
    needs: dict[str, str],
    families: list[dict[str, str]],
    strata: str,
    difficulty: dict[str, Any] | None,
    **tables: pd.DataFrame,
) -> pd.DataFrame:
    people = trials["participant"].nunique()
    sentences = [f"{len(trials):,} trials of {counted(people, 'participant')} were analysed."]
    accounting = tables["accounting"]
    if (read := accounting["rows_read"].sum()) > len(trials):
        sentences[0] += (
            f" Of {read:,} rows that were read, {read - len(trials):,} were left out or excluded;"
            " the table Accounting gives the reasons."
        )
    if "correct" in trials:
        accuracy = trials.groupby("participant")["correct"].mean().mean()
        sentences[0] += f" Mean accuracy was {accuracy:.1%}."
    if (moved := trials.get("options:moved")) is not None and moved.max() > 0:
        sentences.append(
            f"For the models, similar displays were merged into at most {MOST_CONDITIONS} "
            f"conditions. That moved an option by {moved.mean():.2g} units on average."
        )
    if (each := tables.get("metacognition")) is not None:
        sentences += in_words.headline(each, strata)
        if "metacognition_anova" in tables:
            sentences += in_words.comparisons(each, tables["metacognition_anova"])
        if "hit_rate" in each:
            sentences += in_words.roc(
                each, level_texts(sorted(trials["stimulus"].dropna().unique()))
            )
    if difficulty and "difficulty_slopes" in tables:
        sentences += in_words.difficulty(tables["difficulty_slopes"], difficulty)
    sentences += in_words.times(tables["descriptives"])
    describers = {"anova": _dropped, "metacognition": _flags, "dominance": _dominance}
    for name, describe in (describers | {"context": _context, "patterns": _patterns}).items():
        sentences += describe(tables[name]) if name in tables else []
    if offered := [own["analysis"] for own in families if own["status"] == "on offer"]:
        sentences.append(f"These trials also allow {' and '.join(offered)}, under 'models.names'.")
    skipped = [ANALYSES[name] for name, need in needs.items() if need]
    if skipped := skipped + [own["analysis"] for own in families if own["status"] == "not run"]:
        sentences.append(f"Not run: {'; '.join(skipped)}. The table Analyses says what each needs.")
    return pd.DataFrame({"finding": sentences})


def _dropped(anova: pd.DataFrame) -> Iterator[str]:
    dropped = anova["dropped"].dropna().astype(str)
    if count := (dropped != "").sum():
        yield (
            f"{count} of {len(anova)} ANOVA effects leave out participants who have an empty cell. "
            "The column 'dropped' of anova.csv names them. Means and figures keep them."
        )


def _flags(table: pd.DataFrame) -> Iterator[str]:
    if flagged := table["flag"].notna().sum():
        commonest = table["flag"].dropna().str.split("; ").explode().mode()[0]
        yield (
            f"{flagged:,} of {len(table):,} rows of metacognition measures are flagged and lack "
            f"some values. The commonest reason: {commonest}."
        )


def _dominance(table: pd.DataFrame) -> Iterator[str]:
    counts = (table["p"] < ALPHA).groupby(table["test"], sort=False).sum()
    tested = table.dropna(subset="p")["participant"].nunique()
    text = ", ".join(f"{test} {count}" for test, count in counts.items())
    yield (
        f"Participants, of {tested}, whose ratings over all conditions break an ordering that "
        "optimality requires, "
        f"at p < {ALPHA} without correction: {text}."
    )


def _context(table: pd.DataFrame) -> Iterator[str]:
    counts = table.loc[table["level"] == "group", "verdict"].value_counts()
    text = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    yield f"The context test's verdicts on the group's comparisons of blocks: {text}."


def _patterns(table: pd.DataFrame) -> Iterator[str]:
    words = {"holds": "Hold", "reversed": "Reversed", "inconclusive": "Inconclusive"}
    parts = [
        f"{words[verdict]}: {', '.join(map(str, rows['pattern']))}."
        for verdict, rows in table.groupby("verdict")
        if verdict in words
    ]
    if parts:
        yield f"The 13 patterns, by their numbers in the figure. {' '.join(parts)}"
