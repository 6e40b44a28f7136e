"""The jobs of the report, the APA text and the archive, and the captions that they show."""

import hashlib
from collections.abc import Iterable

from conflab.engine import paths
from conflab.engine.locations import CONFIG, LOCK, PROJECT, RESOURCES, TEMPLATES, portable
from conflab.engine.outputs import figures_of, targets_of, whole_tables
from conflab.engine.planned import Planned
from conflab.engine.settings import Settings
from conflab.engine.study import Study

# Settings that change no result.
HOW_TO_RUN = ("data_mirrors", "batch_size", "full_log")
# The steps that write the report, in the order in which they run.
REPORT_STEPS = ("study_page", "page")
COMMON_CAPTIONS = {
    "claims": "What the paper printed, beside what was recomputed.",
    "exclusions": "The trials that each rule removed from each participant.",
    "exclusion_summary": "What each exclusion rule removed, in the order applied.",
    "anova": "ANOVAs on each participant's cell means.",
    "tukey": "Tukey's tests. The column error says which error term each pair has, and correction "
    "how p allows for the other pairs.",
    "fits": "Each model's estimates and likelihood for each participant.",
    "comparison": "Each model's summed criterion less the reference's, so larger is worse. "
    "The 95% interval is across participants.",
    "recovery_fits": "Every model's fit to each simulated data set.",
    "parameter_recovery": "Estimates against the true values of simulated participants.",
    "model_recovery": "The share of simulated data sets that each model wins by AIC.",
}


def root(demo: bool) -> str:
    """The folder that holds a report with its studies and provenance, and can be moved whole."""
    return "results/demo" if demo else "results"


def title(study: Study) -> str:
    return study.outputs.get("title", study.name)


def heading(study: Study) -> str:
    return f"{study.name} (simulated)" if study.demo else study.name


def caption(study: Study, kind: str, name: str) -> str:
    """What a figure or table shows, in one line. `name` is its wildcard."""
    if kind == "figure":
        return _figure_captions(study)[name]
    name = name.rpartition("/")[2]
    text = study.outputs["tables"].get(name, {}).get("caption", COMMON_CAPTIONS.get(name, ""))
    return " ".join(text.split())


def apa(study: Study) -> Planned:
    here = {"study": study.subfolder}
    tables = [paths.TABLE.format(**here, table=n) for n in whole_tables(study) if n != "claims"]
    made = {"markdown": paths.APA_MARKDOWN, "latex": paths.APA_LATEX}
    return Planned("apa", here, {"title": title(study)}, {"tables": tables}, made)


def page(studies: list[Study], demo: bool, shown: Iterable[Planned]) -> Planned:
    """The page shows the other jobs' recipes, so it depends on them even if no number changes."""
    contents = {
        study.name: {
            "title": title(study),
            "figures": _figure_captions(study),
            "tables": {name: caption(study, "table", name) for name in whole_tables(study)},
            "shown": [name for name, entry in study.outputs["tables"].items() if entry.get("show")],
        }
        for study in studies
    }
    templates = _digest(file.read_text("utf-8") for file in sorted(TEMPLATES.glob("[!.]*")))
    settings = {"studies": contents, "demo": demo, "templates": templates}
    settings["recipes"] = _digest(job.recipe for job in shown)
    results = [target for study in studies for target in targets_of(study)]
    made = {"index": paths.INDEX, "pages": paths.PAGES}
    return Planned("page", {"root": root(demo)}, settings, {"results": results}, made)


def pack(studies: list[Study], demo: bool, settings: Settings) -> Planned:
    here = {"root": root(demo)}
    in_force = {key: value for key, value in settings.items() if key not in HOW_TO_RUN}
    inputs = {"report": [paths.INDEX.format(**here)], "project": _project_files(studies)}
    made = {"archive": paths.ARCHIVE}
    return Planned("pack", here, {"in_force": in_force, "demo": demo}, inputs, made)


def _project_files(studies: list[Study]) -> list[str]:
    """The files besides results that the archive holds."""
    files = [CONFIG / "config.yaml", LOCK, PROJECT / "LICENSE", PROJECT / "CITATION.cff"]
    for study in studies:
        files.append(CONFIG / "studies" / f"{study.name}.yaml")
        files += [RESOURCES / kind / f"{study.name}.tsv" for kind in ("sources", "printed")]
    return [portable(file) for file in files if file.is_file()]


def _figure_captions(study: Study) -> dict[str, str]:
    captions = {}
    for name, output in figures_of(study).items():
        text = " ".join(output.entry.get("caption", "").split())
        for placeholder, value in output.scope.items():
            text = text.replace(f"{{{placeholder}}}", value)
        captions[name] = text
    return captions


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
