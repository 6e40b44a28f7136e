"""The words for tables and their columns. A study's own come before those in glossary.yaml."""

from fnmatch import fnmatchcase
from functools import cache

from conflab.engine.locations import GLOSSARY
from conflab.engine.settings import Settings, read_yaml
from conflab.review.subjects import words
from conflab.review.wording import capitalised

FACTOR = "The level of this factor of the design"


@cache
def glossary() -> Settings:
    return read_yaml(GLOSSARY)


def table_words(name: str, own: Settings) -> Settings:
    """A table's `title`, `caption` and `columns`, with whatever else either source gives."""
    shared = glossary()["tables"].get(name, {})
    columns = shared.get("columns", {}) | own.get("columns", {})
    return {"title": plain_title(name), "caption": ""} | shared | own | {"columns": columns}


def plain_title(name: str) -> str:
    return capitalised(words(name))


def heading(column: str, table: str, contents: Settings) -> str:
    if column in contents.get("factors", ()):
        return column
    own = glossary()["tables"].get(table, {}).get("headings", {})
    return own.get(column) or glossary()["headings"].get(column) or words(column)


def meaning(column: str, table: str, contents: Settings) -> str:
    """Empty if nothing explains the column. A key such as `width_*` is a pattern."""
    if column in contents.get("factors", ()):
        return FACTOR
    own = table_words(table, contents["tables"].get(table, {}))
    sources = [own["columns"]]
    sources += [glossary()[group] for group in (*own.get("also", ()), "columns")]
    exact = (source[column] for source in sources if column in source)
    alike = (text for each in sources for key, text in each.items() if fnmatchcase(column, key))
    return next(exact, "") or next(alike, "")
