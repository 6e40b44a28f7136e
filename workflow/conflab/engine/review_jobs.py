"""The jobs of the report, the APA text and the archive, and the captions that they show."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from conflab.engine import paths
from conflab.engine.contents import contents, figure_words, title
from conflab.engine.environment import library_version
from conflab.engine.lab_study import LabStudy
from conflab.engine.locations import (
    CONFIG,
    GLOSSARY,
    LOCK,
    PROJECT,
    RESOURCES,
    TEMPLATES,
    portable,
)
from conflab.engine.outputs import figures_of, targets_of, whole_tables
from conflab.engine.planned import Planned, digest
from conflab.engine.settings import Settings, read_yaml
from conflab.engine.study import Study

# Settings that change no result.
HOW_TO_RUN = ("data_mirrors", "batch_size", "full_log", "node_timeout")
# The steps that write the report, in the order in which they run.
REPORT_STEPS = ("study_page", "page")


def root(demo: bool) -> str:
    """The folder that holds a report with its studies and provenance, and can be moved whole."""
    return "results/demo" if demo else "results"


def heading(study: Study) -> str:
    return f"{study.name} (simulated)" if study.demo else study.name


def caption(study: Study, kind: str, name: str) -> str:
    """What a figure or table shows, in one line. `name` is its wildcard."""
    if kind == "figure":
        words = figure_words(figures_of(study)[name])
    else:
        name = name.rpartition("/")[2]
        words = _shared_tables().get(name, {}) | study.outputs["tables"].get(name, {})
    return " ".join(words.get("caption", "").split())


def apa(study: Study) -> Planned:
    here = {"study": study.subfolder}
    tables = [paths.TABLE.format(**here, table=n) for n in whole_tables(study) if n != "claims"]
    made = {"markdown": paths.APA_MARKDOWN, "latex": paths.APA_LATEX}
    return Planned("apa", here, {"title": title(study)}, {"tables": tables}, made)


def drafts(study: Study) -> list[Planned]:
    """A lab's methods and results as a Word file. The built-in studies have their papers."""
    if not isinstance(study, LabStudy):
        return []
    settings = {
        "contents": contents(study),
        "templates": _templates(),
        "version": library_version("conflab"),
    }
    inputs, made = {"results": targets_of(study)}, {"draft": paths.DRAFT}
    return [Planned("draft", {"study": study.subfolder}, settings, inputs, made)]


def study_page(study: Study, jobs: list[Planned]) -> Planned:
    """The pages show those of `jobs` that belong to the study or to one whose results it reads."""
    own = [job for job in jobs if job.wildcards.get("study") == study.subfolder]
    read = {path for job in own for files in job.inputs.values() for path in files}
    lenders = {job.wildcards.get("study") for job in jobs if read & {*job.outputs.values()}}
    shown = [job for job in jobs if job.wildcards.get("study") in lenders - {None}]
    settings = {"contents": contents(study), "templates": _templates()}
    results = [*targets_of(study), *(job.outputs["draft"] for job in drafts(study))]
    made = {"page": paths.STUDY_PAGE, "pages": paths.STUDY_PAGES, "summary": paths.SUMMARY}
    here, inputs = {"study": study.subfolder}, {"results": results}
    return Planned("study_page", here, settings, inputs, made, shows=shown)


def page(studies: list[Study], demo: bool) -> Planned:
    """The index also lists the folder's other studies. Its record has only a digest of them."""
    names = [study.name for study in studies]
    others = other_studies(Path(root(demo)), names)
    settings = {"studies": names, "demo": demo, "templates": _templates()}
    settings["recipes"] = digest([*others, *others.values()])
    inputs = {"summaries": [paths.SUMMARY.format(study=study.subfolder) for study in studies]}
    made = {"index": paths.INDEX, "pages": paths.PAGES}
    return Planned("page", {"root": root(demo)}, settings, inputs, made)


def other_studies(folder: Path, planned: Collection[str]) -> dict[str, str]:
    """The studies that other runs left here, each with its summary's text if it has a page."""
    found = {}
    for records in sorted((folder / "provenance").glob("*/")):
        if records.name not in planned and any((folder / records.name).glob("[!.]*")):
            summary = folder / records.name / Path(paths.SUMMARY).name
            found[records.name] = summary.read_text("utf-8", "replace") if summary.is_file() else ""
    return found


def pack(studies: list[Study], demo: bool, settings: Settings) -> Planned:
    here = {"root": root(demo)}
    in_force = {key: value for key, value in settings.items() if key not in HOW_TO_RUN}
    inputs = {"report": [paths.INDEX.format(**here)], "project": _project_files(studies)}
    own: Settings = {"in_force": in_force, "demo": demo, "version": library_version("conflab")}
    own["studies"] = [study.name for study in studies]
    own["simulated"] = all(contents(study)["simulated"] for study in studies)
    return Planned("pack", here, own, inputs, {"archive": paths.ARCHIVE})


def _project_files(studies: list[Study]) -> list[str]:
    """The files besides results that the archive holds."""
    files = [CONFIG / "config.yaml", LOCK, PROJECT / "LICENSE", PROJECT / "CITATION.cff"]
    for study in studies:
        files.append(CONFIG / "studies" / f"{study.name}.yaml")
        files += [RESOURCES / kind / f"{study.name}.tsv" for kind in ("sources", "printed")]
    return [portable(file) for file in files if file.is_file()]


@cache
def _shared_tables() -> Settings:
    return read_yaml(GLOSSARY)["tables"]


def _templates() -> str:
    files = [GLOSSARY, *sorted(TEMPLATES.glob("[!.]*"))]
    return digest(file.read_text("utf-8") for file in files)
