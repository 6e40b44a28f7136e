"""Set pages from the templates. Every link is relative, so the folder can be moved."""

import json
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from conflab.engine.locations import TEMPLATES
from conflab.review import apa

ASSETS = ("style.css", "claims.js", "study.js")


class Site:
    """The pages of one folder of the results, `home`. They are written under `folder`.

    Pages are named by their paths within the results. Each site has its own copy of the assets, so
    that a study's pages outlive an index made by another version.
    """

    def __init__(self, folder: Path, home: str, **shared: Any) -> None:
        self.folder, self.home = folder, home
        self.pages = posixpath.join(home, "report")
        self.environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.globals |= shared | {"pages": self.pages}
        self.environment.filters |= {
            "breakable": _breakable,
            "basename": posixpath.basename,
            "zip": zip,
            "as_json": lambda value: json.dumps(value, ensure_ascii=False),
            "typeset": lambda text: Markup(apa.html(text)),
        }
        for asset in ASSETS:
            self.save(f"{self.pages}/{asset}", (TEMPLATES / asset).read_text("utf-8"))

    def write(self, page: str, template: str, **values: Any) -> None:
        up = "../" * page.count("/") or "./"

        def href(path: str, anchor: str = "", **query: str) -> str:
            ending = f"?{urlencode(query)}" * bool(query) + f"#{quote(anchor)}" * bool(anchor)
            return up + quote(path) + ending

        self.save(page, self.environment.get_template(template).render(href=href, **values))

    def save(self, file: str, text: str) -> None:
        path = self.folder / Path(file).relative_to(self.home)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def _breakable(name: str) -> Markup:
    """Let a long name wrap between its parts, not inside one."""
    return Markup("<wbr>").join(re.split(r"(?<=[_:./])(?=[^\W\d])", name))
