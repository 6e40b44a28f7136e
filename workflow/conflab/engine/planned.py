"""One job of the plan: its step, its settings and its files."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from conflab.engine.code import fingerprint
from conflab.engine.settings import Settings

# The steps that write their own files. The module ON_TABLES reads and writes the others' tables.
WRITERS = ("fetch", "simulate_file", "apa", "draft", "study_page", "page", "pack")
ON_TABLES = "conflab.jobs.files"
# The module that builds fitted models. It is loaded by name, and only for a table that takes
# models, so that editing a model reruns no other table.
VARIANT = "conflab.fitting.variant"


@dataclass(frozen=True)
class Planned:
    # The name of its rule, and of its module in `conflab.steps`.
    step: str
    wildcards: dict[str, str]
    # Only the settings that this job uses, since a change to any of them makes it run again.
    settings: Settings
    inputs: dict[str, list[str]]
    # Its outputs by name, as patterns from `paths` with the wildcards still to fill in.
    patterns: dict[str, str]
    # The modules that the step loads by name, which its imports do not show.
    loads: Sequence[str] = ()
    # The settings that its record shows, if some are withheld.
    published: Settings | None = field(default=None, kw_only=True)
    # The module that its rule runs, if a user has put another in place of the step's own.
    other_module: str | None = field(default=None, kw_only=True)
    # The jobs whose recipes a page shows. It depends on them even if no number changes.
    shows: Sequence["Planned"] = field(default=(), kw_only=True, repr=False)

    @property
    def module(self) -> str:
        return self.other_module or f"conflab.steps.{self.step}"

    def changed(self, module: str, settings: Settings) -> "Planned":
        """The job with the module and the settings that its rule gives it."""
        new = {name: own for name, own in settings.items() if own != self.settings.get(name)}
        if not new and module == self.module:
            return self
        published = self.published and self.published | new
        return replace(self, settings=self.settings | new, published=published, other_module=module)

    def uses(self, library: str) -> bool:
        return library in json.loads(self.recipe).get("code", {})

    @cached_property
    def outputs(self) -> dict[str, str]:
        return {name: path.format(**self.wildcards) for name, path in self.patterns.items()}

    @cached_property
    def recipe(self) -> str:
        """All that the result depends on besides its inputs, as JSON."""
        recipe: Settings = {"step": self.step, "settings": self.settings}
        if self.shows:
            recipe["settings"] = self.settings | {"recipes": digest(j.recipe for j in self.shows)}
        if self.step != "fetch":  # A file with the right checksum is the same however it came.
            modules = [*self.loads, self.module, "conflab.jobs.__main__"]
            modules += [] if self.step in WRITERS else [ON_TABLES]
            recipe |= {"modules": modules, "code": fingerprint(modules)}
        return json.dumps(recipe | ({"published": self.published} if self.published else {}))


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
