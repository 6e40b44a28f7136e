"""A lab's draft, and what the index and the archive show when a folder has several studies."""

import json
import re
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path

import docx

from conflab.provenance.verify import verify
from conflab.review.statements import Symbol
from conflab.review.word import Manuscript
from conflab.spreadsheet import read_rows


def test_the_draft_has_the_exclusions_methods_versions_tests_and_references(ward):
    results = ward.path / "results/mine"
    draft = docx.Document(results / "draft.docx")
    text = "\n".join(paragraph.text for paragraph in draft.paragraphs)
    assert "600 rows. In this order, we removed 120 that were listed for removal" in text
    assert "the other 480 trials, of 4 people" in text and "accuracy below 0.25" in text
    assert f"conflab {version('conflab')}" in text and f"numpy {version('numpy')}" in text
    for row in read_rows(results / "methods.csv"):
        assert all(part in text for part in [row["methods"], *row["references"].splitlines()])
    assert "Fleming, S. M." in text and "Maniscalco" not in text  # These trials have no stimuli.
    anova = draft.tables[1]
    printed = [cell.text for row in anova.rows for cell in row.cells]
    for row in read_rows(results / "anova.csv"):
        assert f"{float(row['F_corrected']):.2f}" in printed
    assert len(draft.inline_shapes) == len(list(results.glob("figures/*.png")))
    with zipfile.ZipFile(results / "draft.docx") as parts:
        whole = b"".join(map(parts.read, parts.namelist()))
    assert not [word for word in (*ward.private, "SIMULATED") if word.encode() in whole]


def test_a_word_file_keeps_text_as_text_and_is_the_same_each_time(tmp_path):
    name = "</w:t>{ DDE } &amp; \x07"
    for file in ("a.docx", "b.docx"):
        manuscript = Manuscript(name, name)
        manuscript.paragraph([name, Symbol("F"), "p"])
        manuscript.table(name, [[name]], [[name]], 1)
        manuscript.save(tmp_path / file)
    runs = docx.Document(tmp_path / "a.docx").paragraphs[1].runs
    assert [(run.text, bool(run.italic)) for run in runs] == [
        (name.replace("\x07", " "), False),
        ("F", True),
        ("p", False),
    ]
    assert {part.date_time[0] for part in zipfile.ZipFile(tmp_path / "a.docx").filelist} == {1980}
    assert (tmp_path / "a.docx").read_bytes() == (tmp_path / "b.docx").read_bytes()


def listed(results):
    return re.findall('id="study-(.*?)"', (results / "index.html").read_text())


def test_the_index_lists_every_study_and_an_archive_only_its_own(lab, tmp_path):
    columns = {"participant": "subject", "confidence": "confidence"}
    simple = {"columns": columns, "between": [], "levels": {}, "exclude": {}}
    lab.set("pilot.yaml", name="pilot", simulated=True, **simple)
    Path("results/provenance/older").mkdir()
    lab.write("results/older/anova.csv", "")
    run = lab.conflab("run", "pilot.yaml", "archive")
    assert run.returncode == 0, run.stdout
    assert listed(Path("results")) == ["mine", "pilot"]
    assert "also holds results of older" in Path("results/index.html").read_text()
    assert Path("results/mine/report.html").is_file()

    shutil.unpack_archive("results/archive.zip", sent := tmp_path / "sent")
    assert listed(sent / "results") == ["pilot"]
    assert verify(sent / "results").problems == []
    files = [file for file in sent.rglob("*") if file.is_file() and "code" not in file.parts]
    assert not [file for file in files if re.search(rb"\b(mine|older)\b", file.read_bytes())]
    root = json.loads((sent / "ro-crate-metadata.json").read_text())["@graph"][1]
    assert "simulated participants" in root["name"]
    header = docx.Document(sent / "results/pilot/draft.docx").sections[0].header
    assert header.paragraphs[0].text.startswith("SIMULATED")

    shutil.rmtree("results/mine")
    assert lab.conflab("run", "pilot.yaml").returncode == 0
    assert listed(Path("results")) == ["pilot"]
