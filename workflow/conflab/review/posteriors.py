"""A hierarchical model's terms in words. They have credible intervals, and no p."""

from collections.abc import Collection

from conflab.review.numbers import alike, bounded, is_number
from conflab.review.subjects import words
from conflab.spreadsheet import Row

COLUMNS = {"term", "estimate", "sd", "ci_low", "ci_high"}
QUANTITIES = {"group_m_ratio": "log M-ratio", "group_m_ratio_linear": "M-ratio"}
SCALES = {"log": "log ", "root": "root "}
SUBJECTS = {
    "mean": "the group's mean {quantity}",
    "sd": "the SD of {quantity} between people",
    "level": "the mean {quantity} ({term})",
    "difference": "the difference in {quantity} ({term})",
    "interaction": "the interaction in {quantity}, {term},",
    "covariate": "the slope of {quantity} per SD of {term}",
    "correlation": "the correlation of people's {quantity} ({term})",
}


def is_posterior(header: Collection[str]) -> bool:
    return "p" not in header and set(header) >= COLUMNS


def subject(table: str, row: Row) -> str:
    """`the difference in log M-ratio (group: b − a)`."""
    quantity = words(row.get("parameter", "")) or QUANTITIES.get(table, words(table))
    quantity = SCALES.get(row.get("scale", ""), "") + quantity
    pattern = SUBJECTS.get(row.get("kind", row["term"]), "the term “{term}” of {quantity}")
    term = row["term"]
    if row.get("kind") == "correlation":
        term = term.replace(": correlation of ", ": ", 1)
    text = pattern.format(quantity=quantity, term=term)
    return text + f" under the model {words(row['model'])}" if row.get("model") else text


def numbers(row: Row) -> tuple[str, str, str]:
    """The estimate, its posterior SD and its interval. All are empty if there is no estimate."""
    cells = [row[column] for column in ("estimate", "sd", "ci_low", "ci_high")]
    if not all(map(is_number, cells)):
        return "", "", ""
    is_correlation = row.get("kind") == "correlation"
    estimate, sd, low, high = map(bounded, cells) if is_correlation else alike(*cells)
    return estimate, sd, f"[{low}, {high}]"
