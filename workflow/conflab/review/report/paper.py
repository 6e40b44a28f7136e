"""A study as a short paper: its findings in sections, with their figures and tables.

The study's page and a lab's Word draft are both set from this.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from PIL import Image

from conflab.engine.settings import Settings
from conflab.errors import InputError
from conflab.provenance.chain import Chain, Link
from conflab.review.report import glossary
from conflab.review.report.findings import SOURCES, Finding, findings, fit_section
from conflab.review.report.tables import is_simulated
from conflab.review.subjects import words
from conflab.review.wording import capitalised
from conflab.spreadsheet import Row, read_rows

OTHER_FINDINGS, OTHER_FIGURES = "Other findings", "Further figures"
# The sections of a lab's report whose first findings stand for it on the index, with any winner.
IN_BRIEF = ("descriptives", "anova", "metacognition")


@dataclass(frozen=True)
class Figure:
    name: str
    # Its files' path within the results, without the extension.
    stem: str
    title: str
    caption: str
    # Its number in the source, if it regenerates one of the source's figures.
    original: str
    size: tuple[int, int]
    simulated: bool


@dataclass
class Section:
    heading: str
    findings: list[Finding] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)


class Paper:
    def __init__(self, chain: Chain, results: list[str], contents: Settings) -> None:
        """Of the `contents`, only what is among the `results` is shown."""
        self.chain, self.results, self.contents = chain, results, contents
        self.name: str = contents["name"]
        self.links = chain.ancestry(*map(self.maker, results))
        self.tables = {
            name: glossary.table_words(name, own)
            for name, own in contents["tables"].items()
            if self.path(name) in results
        }
        figures = (self._figure(name, own) for name, own in contents["figures"].items())
        self.figures = {figure.name: figure for figure in figures if figure}

    @property
    def is_incomplete(self) -> bool:
        planned = len(self.contents["tables"]) + len(self.contents["figures"])
        return len(self.tables) + len(self.figures) < planned

    def path(self, table: str) -> str:
        return f"{self.name}/{table}.csv"

    def rows(self, table: str, most: int | None = None) -> list[Row]:
        return read_rows(self.chain.root / self.path(table), most) if table in self.tables else []

    def maker(self, result: str) -> Link:
        link = self.chain.maker(result)
        if link is None:
            raise InputError(
                f"{self.chain.root / result} has no readable provenance record, so the report "
                "cannot trace it. Run the workflow again."
            )
        return link

    def labels(self, table: str) -> dict[str, dict[str, str]]:
        """Words in place of ids, by column. The table of models keeps the ids beside the words."""
        columns = () if table == "models" else ("model", "reference", "generating_model")
        own = [column for column in columns if column not in self.contents.get("factors", ())]
        return dict.fromkeys(own, self._model_names) | self.contents.get("labels", {})

    @cached_property
    def _model_names(self) -> dict[str, str]:
        """As their authors spell them, where the table of models says."""
        models = {row["model"] for row in self.rows("comparison")}
        described = (row for row in self.rows("models") if {"model", "label"} <= set(row))
        plain = {model: glossary.plain_title(model) for model in models}
        return plain | {row["model"]: row["label"] for row in described}

    def has_trials(self, result: str) -> bool:
        """Such a file is neither shown nor linked, since an archive leaves it out."""
        return (self.chain.as_made(result) or {}).get("trial_level", False)

    @cached_property
    def findings(self) -> list[Finding]:
        """The study's own. Unless they answer its question, also those of the shared tables."""
        own = [
            Finding(
                [row["finding"]],
                name,
                is_simulated([row]),
                row.get("heading") or row.get("analysis") or self._default_heading(name, row),
                row.get("part") or "finding",
                tuple(filter(None, row.get("figure", "").split(";"))),
            )
            for name in sorted(filter(is_findings, self.tables), key=lambda n: n != "findings")
            for row in self.rows(name)
        ]
        if any(finding.part == "answer" for finding in own):
            return own
        shared = {name: self.rows(name) for name in SOURCES if self._is_shared(name)}
        # An analysis that words a comparison itself knows more, such as whether the winner fits.
        worded = {finding.section for finding in own}
        usual = (x for x in findings(shared) if x.table != "comparison" or x.section not in worded)
        return [*usual, *own]

    def part(self, *parts: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.part in parts]

    @cached_property
    def answer(self) -> list[Finding]:
        firsts: dict[str, Finding] = {}
        for finding in self.part("finding"):
            firsts.setdefault(finding.section, finding)
        brief = [firsts[key] for key in IN_BRIEF if key in firsts]
        brief += [own for key, own in firsts.items() if key.startswith(fit_section(""))]
        return self.part("answer") or brief or self.part("finding")[:1]

    @cached_property
    def lead_figure(self) -> Figure | None:
        first = next(iter(self.figures.values()), None)
        return self.figures.get(self.contents.get("lead_figure", ""), first)

    @cached_property
    def sections(self) -> dict[str, list[Section]]:
        """The sections of `findings`, of what `differs`, and of the `rest` of the figures."""
        planned = self.contents.get("sections", {})
        found = {key: Section(_heading(key, title)) for key, title in planned.items()}
        differing: dict[str, Section] = {}
        left = dict(self.figures)

        def section(key: str, among: dict[str, Section] = found) -> Section:
            return among.setdefault(key, Section(_heading(key)))

        for finding in self.part("finding", "test", "advice", "differs"):
            own = section(finding.section, differing if finding.part == "differs" else found)
            own.findings.append(finding)
            own.figures += [left.pop(name) for name in finding.figures if name in left]
        for name in list(left):
            entry = self.contents["figures"][name]
            if (key := entry.get("analysis") or fit_section(entry.get("variant", ""))) in found:
                found[key].figures.append(left.pop(name))
        for key, own in found.items():
            analysis = "models" if key.startswith(fit_section("")) else key
            of_it = [
                name for name, e in self.tables.items() if e.get("analysis") in (key, analysis)
            ]
            own.tables += of_it * (key != "models")
        return {
            "findings": [
                own for own in found.values() if own.findings or own.figures or own.tables
            ],
            "differs": list(differing.values()),
            "rest": [Section(OTHER_FIGURES, figures=list(left.values()))] * bool(left),
        }

    @cached_property
    def methods(self) -> list[str]:
        """Paragraphs: a built-in study's own, or one for each of a lab's analyses."""
        own = self.contents.get("methods", [])
        return [*own, *(row["methods"] for row in self._methods_rows)]

    @cached_property
    def references(self) -> list[str]:
        listed = (row["references"].splitlines() for row in self._methods_rows)
        return sorted({reference for own in listed for reference in own}, key=str.casefold)

    @cached_property
    def libraries(self) -> list[tuple[str, str]]:
        return sorted({item for link in self.links for item in link.record["libraries"].items()})

    @cached_property
    def _methods_rows(self) -> list[Row]:
        return self.rows("methods") if "sections" in self.contents else []

    def _is_shared(self, table: str) -> bool:
        """A study's own table may have the name of a lab's, and other columns."""
        return "sections" in self.contents or table in ("anova", "comparison")

    def _default_heading(self, table: str, row: Row) -> str:
        if row.get("part") == "differs":
            return "The claims"
        return OTHER_FINDINGS if table == "findings" else self.tables[table]["title"]

    def _figure(self, name: str, own: Settings) -> Figure | None:
        stem = f"{self.name}/figures/{name}"
        if f"{stem}.png" not in self.results:
            return None
        with Image.open(self.chain.root / f"{stem}.png") as image:
            size = image.size
        number = re.fullmatch(r"fig0*(\d\w*)", name)
        title = own.get("title") or glossary.glossary()["figures"].get(name)
        return Figure(
            name,
            stem,
            title or (f"Figure {number[1]}" if number else glossary.plain_title(name)),
            own.get("caption", ""),
            number[1] if number and title else "",
            size,
            kind_of_data(self.chain.root / f"{stem}.csv") != "real",
        )


def is_findings(table: str) -> bool:
    return table.rpartition("_")[2] == "findings"


def kind_of_data(path: Path) -> str:
    """`real`, `simulated` or `mixed`, from the last column."""
    text = path.read_bytes() if path.is_file() else b""
    return "real" if b",True\n" not in text else "mixed" if b",False\n" in text else "simulated"


def _heading(key: str, title: str = "") -> str:
    if key.startswith(fit_section("")):
        title = title or f"the fit “{words(key.partition(':')[2])}”"
    return glossary.glossary()["sections"].get(key) or capitalised(title) or key
