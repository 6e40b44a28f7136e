"""What a study's outputs.yaml says to readers: titles, captions and the meanings of columns."""

from conflab.engine.outputs import Output, figures_of, whole_tables
from conflab.engine.settings import Settings
from conflab.engine.study import Study

# The keys at the top of outputs.yaml that introduce a study.
OPENING = ("citation", "order", "question", "source", "rests_on", "lead_figure", "background")
# A lab's study also names its `factors` and `sections`, and each entry's `analysis`.
OF_STUDY = (*OPENING, "methods", "labels", "factors", "sections")
OF_ENTRY = ("title", "caption", "columns", "analysis", "show")


def contents(study: Study) -> Settings:
    """As plain data, so that a new caption makes the pages again and nothing else."""
    tables = {name: study.outputs["tables"].get(name, {}) for name in whole_tables(study)}
    return _only(study.outputs, OF_STUDY) | {
        "name": study.name,
        "title": title(study),
        "simulated": study.demo or study.settings.get("simulated", False),
        "tables": {name: _only(entry, OF_ENTRY) for name, entry in tables.items()},
        "figures": {name: figure_words(output) for name, output in figures_of(study).items()},
    }


def title(study: Study) -> str:
    return study.outputs.get("title", study.name)


def figure_words(figure: Output) -> Settings:
    """With its `experiment` and its `variant`, if it is made for each."""
    words = {key: figure.words(key) for key in ("title", "caption")}
    return _only(figure.entry, OF_ENTRY) | words | figure.scope


def _only(entry: Settings, keys: tuple[str, ...]) -> Settings:
    return {key: entry[key] for key in keys if key in entry}
