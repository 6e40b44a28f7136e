"""Write the report's pages. Every link is relative, so the folder can be moved."""

import json
import posixpath
import re
from importlib.util import decode_source
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from conflab.engine import code
from conflab.engine.closing import STATUS_WORDS, status_in_words
from conflab.engine.locations import TEMPLATES
from conflab.engine.own_module import read_copy
from conflab.errors import InputError
from conflab.provenance.chain import Chain, Link
from conflab.provenance.verify import check, code_is_current
from conflab.review.report.graph import rule_graph
from conflab.review.report.sections import kind_of_data, study_section

PAGES = "report"


def write_report(
    chain: Chain, results: list[str], settings: dict[str, Any], index: Path, pages: Path
) -> None:
    """`results` are paths within the chain's folder; `pages` will be moved to its report/."""
    links = chain.ancestry(*(_maker(chain, result) for result in results))
    site = _Site(chain, settings["demo"], index, pages)
    current = {link: code_is_current(link.record) for link in links}
    modules = {m for link in links if current[link] for m in link.record["code"]["modules"] or ()}
    for module, source in code.sources(modules).items():
        site.write(
            _code_page(module), "code.html", module=module, lines=source.decode().splitlines()
        )
    for sha256 in {own["sha256"] for link in links if (own := link.record["settings"].get("code"))}:
        file, source = read_copy(sha256)
        lines = decode_source(source).split("\n")
        site.write(_code_page(file), "code.html", module=file, lines=lines)
    for link in links:
        behind = chain.ancestry(link)
        entry_modules = (link.record["code"]["modules"] or []) if current[link] else []
        site.write(
            _trace_page(link),
            "trace.html",
            link=link,
            behind=behind[1:],
            origins=chain.origins(behind),
            current=current[link],
            modules=[*_own_file(link), *code.sources(entry_modules)],
            simulated=any(
                kind_of_data(chain.root / output["path"]) != "real"
                for output in link.record["outputs"]
                if output["path"].endswith(".csv")
            ),
        )
    site.write(
        "index.html",
        "index.html",
        studies=[study_section(chain.root, *study) for study in settings["studies"].items()],
        problems=check(chain, links).problems,
        outdated=[link.name for link in links if not current[link]],
        origins=[entry for entry in chain.origins(links) if entry["name"] == "raw_files"],
        graph=rule_graph(links),
        commits=sorted(
            {(r["commit"] or "", bool(r["dirty"])) for r in (link.record["git"] for link in links)}
        ),
        libraries=sorted({item for link in links for item in link.record["libraries"].items()}),
    )
    for asset in ("style.css", "search.js"):
        (pages / asset).write_bytes((TEMPLATES / asset).read_bytes())


class _Site:
    def __init__(self, chain: Chain, demo: bool, index: Path, pages: Path) -> None:
        self.index, self.pages = index, pages
        self.environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.globals |= {
            "demo": demo,
            "chain": chain,
            "trace_page": _trace_page,
            "code_page": _code_page,
            "code_of": _code_of,
            "statuses": list(STATUS_WORDS),
            "status_in_words": status_in_words,
        }
        self.environment.filters["breakable"] = _breakable
        self.environment.filters["as_json"] = lambda value: json.dumps(value, ensure_ascii=False)

    def write(self, page: str, template: str, **values: Any) -> None:
        up = "../" * page.count("/")

        def href(path: str) -> str:
            file, mark, anchor = path.partition("#")
            return (up or "./") + quote(file) + mark + anchor

        path = self.index if page == "index.html" else self.pages / posixpath.relpath(page, PAGES)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            self.environment.get_template(template).render(href=href, **values), "utf-8"
        )


def _breakable(name: str) -> Markup:
    """Let a long name wrap between its parts, not inside one."""
    return Markup("<wbr>").join(re.split(r"(?<=[_:.])(?=[^\W\d])", name))


def _maker(chain: Chain, result: str) -> Link:
    link = chain.maker(result)
    if link is None:
        raise InputError(
            f"{chain.root / result} has no readable provenance record, so the report cannot trace "
            "it. Run the workflow again."
        )
    return link


def _trace_page(link: Link) -> str:
    return f"{PAGES}/{'outside' if link.outside else 'trace'}/{link.name}.html"


def _code_page(module: str) -> str:
    return f"{PAGES}/code/{module}.html"


def _own_file(link: Link) -> list[str]:
    """The name of the lab's own Python file, if the job ran it."""
    return [own["file"]] if (own := link.record["settings"].get("code")) else []


def _code_of(link: Link) -> str | None:
    """The page of the function that made a result, or else of its step."""
    if not (link.record["code"]["modules"] and code_is_current(link.record)):
        return None
    module = link.record["code"]["modules"][0]
    # The findings are gathered by conflab's code, wherever each is worded.
    if (own := _own_file(link)) and not link.name.endswith("/findings.csv"):
        return _code_page(own[0])
    function = link.record["settings"].get("function", ":run").partition(":")[2]
    lines = code.sources([module])[module].decode().splitlines()
    found = [n for n, line in enumerate(lines, 1) if line.startswith(f"def {function}(")]
    return _code_page(module) + (f"#L{found[0]}" if found else "")
