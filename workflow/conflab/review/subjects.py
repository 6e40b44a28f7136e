"""What a row of a table of tests is about, in words. Users' names stay as they wrote them."""

from collections.abc import Sequence

from conflab.spreadsheet import Row

TIMES = {"decision_rt": "decision time", "confidence_rt": "confidence time"}
# In the table of metacognition only, since a lab's own measure could have such a name.
METACOGNITION = {
    "d_prime": "d′",
    "meta_d": "meta-d′",
    "m_ratio": "M-ratio",
    "auroc2": "type-2 ROC area",
    "brier": "Brier score",
    "zroc_slope": "log zROC slope",
    "hit_rate": "hit rate",
    "false_alarm_rate": "false-alarm rate",
}
OUTCOMES = {
    "correct": " on correct trials",
    "error": " on errors",
    "all": "",
    "correct minus error": ", on correct trials minus that on errors,",
}
PLACES = ("experiment", "variant", "participant", "analysis")
# The columns that best say what was tested, where a table has several.
SUBJECTS = ("test", "check", "description", "effect")


def opening(table: str, row: Row, labels: Sequence[str]) -> str:
    """`In experiment 2, the effect of duds on confidence`. Only `labels` can be places."""
    text = _subject(table, row, [label for label in labels if label not in PLACES])
    return placed(text, row, labels)


def placed(text: str, row: Row, labels: Sequence[str]) -> str:
    places = [_place(label, row[label]) for label in PLACES if label in labels and row[label]]
    places = ["simulated data"] * (row.get("simulated") == "True") + list(filter(None, places))
    return f"In {', '.join(places)}, {text}" if places else text[0].upper() + text[1:]


def label_text(table: str, column: str, cell: str) -> str:
    if column == "measure":
        of_metacognition = table.startswith("metacognition_") or table == "correlations"
        return ((METACOGNITION if of_metacognition else {}) | TIMES).get(cell, cell)
    return cell.replace(":", " × ") if column in ("effect", "term") else cell


def words(name: str) -> str:
    return name.replace("_", " ")


def _place(label: str, name: str) -> str:
    if label == "analysis":
        return "" if name == "all_trials" else f"analysis “{name}”"
    return f"{label} {name}"


def _subject(table: str, row: Row, labels: Sequence[str]) -> str:
    measure = label_text(table, "measure", row.get("measure", ""))
    at = f" at {row['at']}" if row.get("at") else ""
    if table == "tukey":
        first, second = (_cell(row["effect"], row[level]) for level in ("level_b", "level_a"))
        return f"the difference in {measure} between {first} and {second}"
    if table == "contrasts":
        if row["planned"] == "True":
            return (
                f"the planned contrast “{row['contrast']}” in {measure}{at} ({row['comparison']})"
            )
        return f"the difference in {measure} ({row['comparison']})"
    if table == "difficulty_slopes":
        outcome = OUTCOMES.get(row["outcome"], f" ({row['outcome']})")
        return f"the slope of confidence per step of difficulty{outcome}"
    if table == "regression" and {"term", "regression", "outcome"} <= set(row):
        term = label_text(table, "term", row["term"])
        term = term.strip("()").lower() if term.startswith("(") else f"coefficient of {term}"
        kind = f"{row['model']} regression “{row['regression']}” of {row['outcome']}"
        return f"in the {kind}, the {term}"
    if table == "correlations" and "covariate" in row:
        return f"the rank correlation of {measure} with {row['covariate']}"
    if table == "dominance":
        return f"the violation of optimality in the {row['test']} test"
    if "effect" in row and "F" in row:
        model = "mixed model's " * table.startswith("mixed_model")
        if ":" in row["effect"]:
            effect = label_text(table, "effect", row["effect"]) + " interaction"
            effect += f" in {measure}" * bool(measure)
        else:
            effect = f"effect of {row['effect']}" + f" on {measure}" * bool(measure)
        at += f", with {row['specification']}," if "specification" in row else ""
        without = row.get("levels_left_out")
        return f"the {model}{effect}{at}" + f" (without {without})" * bool(without)
    named = {column: words(row[column]) for column in labels if row[column]}
    leading = next((column for column in (*SUBJECTS, *named) if column in named), "")
    tested = f"“{named.pop(leading)}”" if named else words(table)
    details = "; ".join(f"{words(column)}: {value}" for column, value in named.items())
    return f"the {'check' if leading == 'check' else 'test'} of {tested}" + f" ({details})" * bool(
        details
    )


def _cell(effect: str, levels: str) -> str:
    """`a = 1`, or `(a = 1, b = 2)`. Levels with colons of their own cannot be taken apart."""
    factors, parts = effect.split(":"), levels.split(":")
    if len(factors) == 1 or len(parts) != len(factors):
        return f"{effect} = {levels}"
    return f"({', '.join(f'{f} = {level}' for f, level in zip(factors, parts, strict=True))})"
