"""Paragraphs, tables and figures of a Word file in APA style. Text is only ever set as text."""

import io
import re
import zipfile
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Row
from docx.text.paragraph import Paragraph

from conflab.review.statements import Symbol, Text

FONT, TEXT_INCHES = "Times New Roman", 6.5
# Symbols other than one italic name: the letter, whether it is italic, its sub- and superscript.
SYMBOLS = {
    "eta_p2": ("η", False, "p", "2"),
    "epsilon": ("ε", False, "", ""),
    "chi2": ("χ", False, "", "2"),
    "d_z": ("d", True, "z", ""),
    "r_s": ("r", True, "s", ""),
    "bf10": ("BF", False, "10", ""),
}
# XML cannot hold these.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
TABLE_TEXT, TABLE_POINTS = "Table Text", 9


class Manuscript:
    def __init__(self, title: str, running_head: str) -> None:
        self.document = document = docx.Document()
        self.counts = {"Table": 0, "Figure": 0}
        properties = document.core_properties
        properties.author = properties.comments = ""
        page = document.sections[0]
        page.left_margin = page.right_margin = Inches(1)
        _write(page.header.paragraphs[0], [running_head])
        for name in ("Normal", "Heading 1", "Heading 2"):
            style = document.styles[name]
            style.element.get_or_add_rPr()._remove_rFonts()  # A theme's font would overrule ours.
            style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(12), RGBColor(0, 0, 0)
            style.paragraph_format.space_after = Pt(6)
        document.styles["Heading 1"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        cells = document.styles.add_style(TABLE_TEXT, WD_STYLE_TYPE.PARAGRAPH)
        cells.base_style, cells.font.size = document.styles["Normal"], Pt(TABLE_POINTS)
        cells.paragraph_format.space_after, cells.paragraph_format.line_spacing = Pt(2), 1
        self.heading(title, 1)

    def heading(self, text: str, level: int, *, new_page: bool = False) -> None:
        heading = _write(self.document.add_heading("", level), [text])
        heading.paragraph_format.page_break_before = new_page

    def paragraph(self, text: Text, *, hanging: bool = False) -> None:
        form = _write(self.document.add_paragraph(), text).paragraph_format
        form.line_spacing, form.first_line_indent = 1.5, Inches(-0.5 if hanging else 0.5)
        form.left_indent = Inches(0.5 * hanging)

    def note(self, text: str) -> None:
        paragraph = _write(self.document.add_paragraph(), [Symbol("Note."), " ", text], 10)
        paragraph.paragraph_format.space_before = Pt(4)

    def figure(self, title: str, path: Path, size: tuple[int, int]) -> None:
        self._label("Figure", title)
        inches = min(TEXT_INCHES, 5 * size[0] / size[1], size[0] / 150)
        self.document.add_picture(str(path), width=Inches(inches))
        self.document.paragraphs[-1].paragraph_format.keep_with_next = True

    def table(self, title: str, header: list[Text], rows: list[list[str]], labels: int) -> None:
        """The first `labels` columns are text. There are rules only at the head and the foot."""
        self._label("Table", title)
        table = self.document.add_table(0, len(header))
        table.autofit = False
        lines = [header, *([[cell] for cell in row] for row in rows)]
        for column, width in zip(table.columns, _widths(lines, labels), strict=True):
            column.width = Inches(width)
        blank = table.add_row()  # Copying it is far quicker than setting up each cell.
        for index, cell in enumerate(blank.cells):
            cell.paragraphs[0].style = TABLE_TEXT
            cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT if index >= labels else None
        table._tbl.remove(blank._tr)
        for number, line in enumerate(lines):
            table._tbl.append(element := deepcopy(blank._tr))
            for own, text in zip(element.iter(qn("w:p")), line, strict=True):
                paragraph = _write(Paragraph(own, table), text)
                if number < 2 or number == len(rows):
                    paragraph.paragraph_format.keep_with_next = True
            _rule(
                _Row(element, table),
                ["top"] * (number == 0) + ["bottom"] * (number in (0, len(rows))),
            )
        table.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))

    def save(self, path: Path) -> None:
        """Its parts are dated 1980, so that equal contents give equal files."""
        self.document.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(path, "w") as undated:
            for name in dated.namelist():
                method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
                undated.writestr(zipfile.ZipInfo(name), dated.read(name), method)

    def _label(self, kind: str, title: str) -> None:
        self.counts[kind] += 1
        number = _write(self.document.add_paragraph(), [f"{kind} {self.counts[kind]}"])
        name = _write(self.document.add_paragraph(), [title])
        number.runs[0].bold = name.runs[0].italic = True
        number.paragraph_format.space_before = Pt(12)
        number.paragraph_format.keep_with_next = name.paragraph_format.keep_with_next = True


def _write(paragraph: Paragraph, text: Text, points: int | None = None) -> Paragraph:
    for part in text:
        letter, italic, below, above = part, False, "", ""
        if isinstance(part, Symbol):
            letter, italic, below, above = SYMBOLS.get(part, (part, True, "", ""))
        run = paragraph.add_run(CONTROL_CHARACTERS.sub(" ", letter))
        if italic:
            run.italic = True
        if below:
            paragraph.add_run(below).font.subscript = True
        if above:
            paragraph.add_run(above).font.superscript = True
    for run in paragraph.runs if points else ():
        run.font.size = Pt(points or 0)
    return paragraph


def _widths(lines: Sequence[Sequence[Text]], labels: int) -> list[float]:
    """In inches. Numbers stay on one line, and text shares what is left."""
    letter, margins = TABLE_POINTS / 130, 0.18
    longest = [max(len("".join(cell)) for cell in column) for column in zip(*lines, strict=True)]
    widths = [margins + letter * min(length, 40) for length in longest]
    left = max(TEXT_INCHES - sum(widths[labels:]), 0.8 * labels)
    widths[:labels] = [width * left / sum(widths[:labels]) for width in widths[:labels]]
    return [width * TEXT_INCHES / sum(widths) for width in widths]


def _rule(row: _Row, sides: list[str]) -> None:
    lines = "".join(f'<w:{side} w:val="single" w:sz="6" w:color="000000"/>' for side in sides)
    for cell in row.cells if sides else ():
        borders = parse_xml(f"<w:tcBorders {nsdecls('w')}>{lines}</w:tcBorders>")
        cell._tc.get_or_add_tcPr().append(borders)
