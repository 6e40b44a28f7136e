"""What the report shows of one study."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conflab.engine.closing import count_claims
from conflab.review.numbers import brief, is_number
from conflab.review.report.findings import findings, is_findings
from conflab.review.subjects import words
from conflab.spreadsheet import LABEL_COLUMNS, Row, read_rows

# The common tables that are shown, with their headings and the columns that are left to the file.
COMMON = {
    "exclusion_summary": ("Exclusions", ()),
    "anova": ("Analyses of variance", ("mauchly_w", "p_mauchly", "ms_error", "dropped")),
    "models": ("Models", ("model", "colour", "main_parameters")),
    "comparison": ("Model comparison", ("mean_difference", "sem_difference", "exceedance")),
    "parameter_recovery": ("Parameter recovery", ("r_linear",)),
    "model_recovery": ("Model recovery", ()),
}
HEADINGS = {
    "eta_p2": "ηp²",
    "epsilon": "ε",
    "p_gg": "p (GG)",
    "F_corrected": "F (corrected)",
    "df1_corrected": "df1 (corrected)",
    "df2_corrected": "df2 (corrected)",
    "p_corrected": "p (corrected)",
    "p_holm": "p (Holm)",
    "ci_low": "95% CI from",
    "ci_high": "to",
    "bf10": "BF10",
    "bf01": "BF01",
}
TITLES = {"roc": "ROC", "meta_d": "Meta-d′", "metacognition_anova": "ANOVA of metacognition"}
TEXT_COLUMNS = (*LABEL_COLUMNS, "analysis", "effect", "contrast", "measure", "variant", "note")
MOST_ROWS = 500


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    headings: list[str]
    numeric: list[bool]
    rows: list[tuple[list[str], bool]]  # The cells, and whether the row is simulated.
    total: int


def study_section(root: Path, name: str, contents: dict[str, Any]) -> dict[str, Any]:
    shown = list(dict.fromkeys(n for n in [*COMMON, *contents["shown"]] if n in contents["tables"]))
    needed = [n for n in contents["tables"] if n in (*shown, "claims") or is_findings(n)]
    tables = {table: read_rows(root / name / f"{table}.csv") for table in needed}
    claims = tables.get("claims", [])
    return {
        "name": name,
        "title": contents["title"],
        "claims": [_claim(row) for row in claims],
        "counts": count_claims(claims),
        "findings": findings(tables),
        "figures": [_figure(root, name, *figure) for figure in contents["figures"].items()],
        "tables": [_table(table, tables[table]) for table in shown],
        "captions": contents["tables"],
        "data": {n: kind_of_data(root / name / f"{n}.csv") for n in contents["tables"]},
    }


def _claim(row: Row) -> Row:
    numbers = {key: _cell(row.get(key, ""), 5) for key in ("value", "df1", "df2", "p", "eta_p2")}
    details = [f"df {', '.join(filter(None, (numbers['df1'], numbers['df2'])))}"] * bool(
        numbers["df1"] or numbers["df2"]
    )
    details += [f"{HEADINGS.get(k, k)} = {_cell(row[k], 3)}" for k in ("p", "eta_p2") if numbers[k]]
    return row | {"value": numbers["value"], "details": "; ".join(details)}


def _figure(root: Path, study: str, name: str, caption: str) -> dict[str, Any]:
    stem = f"{study}/figures/{name}"
    with (root / f"{stem}.png").open("rb") as image:
        width, height = struct.unpack(">II", image.read(24)[16:])
    number = name.removeprefix("fig").lstrip("0")
    return {
        "stem": stem,
        "title": f"Figure {number}" if number[:1].isdigit() else _title(name),
        "caption": caption,
        "size": (width, height),
        "simulated": kind_of_data(root / f"{stem}.csv") != "real",
    }


def kind_of_data(path: Path) -> str:
    """`real`, `simulated` or `mixed`, from the last column."""
    text = path.read_bytes() if path.is_file() else b""
    return "real" if b",True\n" not in text else "mixed" if b",False\n" in text else "simulated"


def _table(name: str, rows: list[Row]) -> Table:
    title, hidden = COMMON.get(name, (_title(name), ()))
    columns = [c for c in (rows[0] if rows else ()) if c not in (*hidden, "simulated")]
    columns = [column for column in columns if any(row[column] for row in rows)]
    numeric = [
        column not in TEXT_COLUMNS and all(is_number(row[column] or "0") for row in rows)
        for column in columns
    ]
    body = [
        (
            [
                _cell(row[c], 4) if number else row[c]
                for c, number in zip(columns, numeric, strict=True)
            ],
            row["simulated"] == "True",
        )
        for row in rows[:MOST_ROWS]
    ]
    return Table(
        name, title, [HEADINGS.get(c, words(c)) for c in columns], numeric, body, len(rows)
    )


def _title(name: str) -> str:
    return TITLES.get(name) or words(name).capitalize()


def _cell(text: str, digits: int) -> str:
    return brief(text, digits) if is_number(text) else text
