"""An analysis: one object with all that the planner and the report need to know of it.

Its tables, figures and findings are plain functions, added with its three decorators. Each of their
parameters is filled by name, with the first of these that has it:

    the decorator's `reads`     as in reads={"each": "participant_means"}
    the analysis's `settings`
    a field of `Lab`            such as `within`; any but `trials` and `study`
    a table                     `trials`, or any that is made before this one; one family's own
                                part of a table is read as in reads={"fits": "two_choice/fits"}

A table may also take `seed`, a whole number that follows from the run's seed and its own name.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any, Literal, TypeVar

import pandas as pd

from conflab.engine.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True)
class Lab:
    """A lab's study, as an analysis sees it before any job starts."""

    # The analysed trials, and the study file. Built-in analyses get text columns as categories.
    trials: pd.DataFrame
    study: Settings
    # The names that factors and measures have in the trial table.
    within: list[str]
    between: list[str]
    measures: list[str]
    # Each covariate's heading, with its column in the trial table.
    covariates: dict[str, str]
    # The ends of the confidence scale, and the probabilities that they mean, if that is known.
    scale: list[float]
    probabilities: list[float] | None
    # The order of each factor's levels that the study file gives, for `levels.ordered`.
    orders: dict[str, list[str]]
    # What figures show in place of names that they cannot draw.
    stand_ins: dict[str, str]
    # Each set of within factors over whose cells metacognition is compared.
    designs: list[list[str]]
    # The within factors that may change difficulty.
    varying: list[str]
    # The columns within whose levels metacognition is computed, and a sentence that names them.
    stratified_by: list[str]
    strata: str
    # The levels of difficulty, as `conditions.difficulty_steps` gives them.
    difficulty: Settings | None
    # The exclusion rules in force.
    exclude: Settings
    # The models' fits by variant, and each family's row of the table `analyses`.
    fits: Settings
    families: list[dict[str, str]]

    @property
    def key(self) -> str:
        """The sentence of a caption that explains the stand-ins, if there are any."""
        key = "; ".join(f"{text} is {name}" for name, text in self.stand_ins.items())
        return key and (
            f"A name that is very long, or whose letters no installed font has, is numbered: {key}."
        )


# A text, or a function that words it for the study.
Text = str | Callable[[Lab], str]


class Rank(IntEnum):
    """How early a finding comes in its section. A draft of results leaves `ADVICE` out."""

    OPENING, MAIN, SECONDARY, DETAIL, ADVICE = range(5)


@dataclass(frozen=True)
class Part:
    """A table, a figure or a finding, as the decorators of `Analysis` describe it."""

    kind: Literal["tables", "figures", "findings"]
    name: str
    caption: Text = ""
    _: KW_ONLY
    function: Callable[..., Any]
    # Parameters that take a table of another name.
    reads: Mapping[str, str] = field(default_factory=dict)
    # Whether it is made, given that the analysis runs.
    when: Callable[[Lab], bool] = lambda lab: True
    # Its title, and what each column of a table means, unless review/report/glossary.yaml has them.
    title: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    # Whether the table is in a printed report. On screen, every table is.
    show: bool = False
    # Whether the table has single trials, which an archive leaves out.
    trial_level: bool = False
    rank: Rank = Rank.MAIN

    @property
    def place(self) -> str:
        code = self.function.__code__
        return f"{code.co_filename}, line {code.co_firstlineno}"


@dataclass(frozen=True)
class Analysis:
    # As it reads within a sentence: "the mixed model".
    title: str
    _: KW_ONLY
    # Each need in words, such as "two factors", with whether the study meets it.
    needs: Callable[[Lab], Mapping[str, bool]] = lambda lab: {}
    # The study file's keys that it reads, each with its JSON schema.
    keys: Mapping[str, Settings] = field(default_factory=dict)
    # Values for its functions' parameters. They are saved as JSON, in records that others may see.
    settings: Callable[[Lab], Settings] = lambda lab: {}
    # The ANOVAs that it asks of the rule `analyse`, in the form of a built-in study's `analyses`.
    anovas: Callable[[Lab], Settings] = lambda lab: {}
    # The sentences for a paper's methods, in the past tense.
    methods: str | Callable[[Lab], Iterable[str]] = ""
    # Each citation, such as "Morey, 2008", with its reference. Unused ones are left out.
    references: Mapping[str, str] = field(default_factory=dict)
    # Whether it has a row in the table `analyses`.
    listed: bool = True
    # A section of the report that it joins: another analysis's name, or `fit:` and a variant.
    section: str = ""
    parts: list[Part] = field(default_factory=list, init=False)

    def table(self, name: str, caption: Text, **options: Any) -> Callable[[F], F]:
        """For a function that returns a DataFrame. `options` are fields of `Part`."""
        return self._adder("tables", name, caption, **options)

    def figure(self, name: str, caption: Text, **options: Any) -> Callable[[F], F]:
        """For a function that returns a `Sheet`. Editing what it imports reruns no table."""
        return self._adder("figures", name, caption, **options)

    def finding(self, **options: Any) -> Callable[[F], F]:
        """For a function that yields sentences for the analysis's section of the report."""
        return self._adder("findings", "", **options)

    def _adder(self, *described: Any, **options: Any) -> Callable[[F], F]:
        def add(function: F) -> F:
            self.parts.append(Part(*described, function=function, **options))
            return function

        return add
