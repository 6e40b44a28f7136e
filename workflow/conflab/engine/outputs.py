"""Turn a study's outputs.yaml into the inputs and settings of each table and figure."""

import posixpath
from dataclasses import dataclass
from functools import cached_property

from conflab.engine import paths
from conflab.engine.locations import RESOURCES, portable
from conflab.engine.settings import Settings
from conflab.engine.study import CURVE_TABLES, FIT_TABLES, GROUP, Study


@dataclass(frozen=True)
class Output:
    """One table or figure. `scope` fills {experiment} and {variant} in its entry."""

    study: Study
    entry: Settings
    scope: dict[str, str]

    @cached_property
    def function(self) -> str:
        """`module:function`. The module is the study's own unless it starts with `conflab.`."""
        make = self.entry["make"]
        return make if make.startswith("conflab.") else f"{self.study.package}.{make}"

    @property
    def tables(self) -> dict[str, list[str]]:
        """The paths behind each argument that is a table. Several are stacked."""
        return {
            argument: [self._path(name) for name in self._expanded(names) if self._is_made(name)]
            for argument, names in self.entry.get("from", {}).items()
        }

    @property
    def arguments(self) -> Settings:
        settings = self.entry.get("settings", {})
        return self.entry.get("with", {}) | {
            argument: self.study.setting(path.format(**self.scope))
            for argument, path in settings.items()
        }

    def words(self, key: str) -> str:
        """The entry's `title` or `caption` in one line, with the study's labels in place of ids."""
        text, labels = self.entry.get(key, ""), self.study.outputs.get("labels", {})
        for column, name in self.scope.items():
            text = text.replace(f"{{{column}}}", labels.get(column, {}).get(name, name))
        return " ".join(text.split())

    def _expanded(self, names: str | list[str]) -> list[str]:
        """A `*` stands for each experiment, so that one that a user adds is included."""
        return [
            name.replace("*", experiment)
            for name in ([names] if isinstance(names, str) else names)
            for experiment in (self.study.experiments if "*" in name else [""])
        ]

    def _is_made(self, name: str) -> bool:
        """A table that stacks the parts of some fits is not made if those fits are switched off."""
        entry = self.study.outputs["tables"].get(name, {})
        shared = (*FIT_TABLES, *CURVE_TABLES, GROUP, "fit_summaries")
        stacked = "each" in entry or (not entry and name in shared)
        return not stacked or name in self.study.stacks

    def _path(self, name: str) -> str:
        name = name.format(**self.scope)
        if name.startswith("resources/"):
            return portable(RESOURCES.parent / name)
        return posixpath.normpath(paths.TABLE.format(study=self.study.subfolder, table=name))


def tables_of(study: Study) -> dict[str, Output]:
    """The study's own tables, by their paths within its results without the extension."""
    tables = {}
    for name, entry in study.outputs["tables"].items():
        for folder, scope in (study.folders(entry) if "each" in entry else {"": {}}).items():
            tables[posixpath.join(folder, name)] = Output(study, entry, scope)
    return tables


def figures_of(study: Study) -> dict[str, Output]:
    """The study's figures by name. An entry with `each` has placeholders in its name."""
    figures: dict[str, Output] = {}
    for name, entry in study.outputs["figures"].items():
        for scope in study.folders(entry).values() if "each" in entry else [{}]:
            figures.setdefault(name.format(**scope), Output(study, entry, scope))
    return figures


def targets_of(study: Study) -> list[str]:
    """Every finished result of the study."""
    here, figures = {"study": study.subfolder}, list(figures_of(study))
    images = (paths.FIGURE_PDF, paths.FIGURE_PNG)
    return [
        *(paths.TABLE.format(**here, table=name) for name in [*study.stacks, *tables_of(study)]),
        *(paths.FIGURE_NUMBERS.format(**here, figure=name) for name in figures),
        *(path.format(**here, figure=name) for name in figures for path in images),
        *(path.format(**here) for path in (paths.APA_MARKDOWN, paths.APA_LATEX)),
    ]


def whole_tables(study: Study) -> list[str]:
    """The names of the tables that span the study, as against one experiment's part of them."""
    return list(dict.fromkeys([*study.stacks, *study.outputs["tables"]]))
