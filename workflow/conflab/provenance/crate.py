"""Results as a zipped RO-Crate 1.1, for a repository such as Zenodo."""

import hashlib
import json
import mimetypes
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from conflab.errors import InputError
from conflab.provenance.chain import Chain, Entry, Link
from conflab.provenance.verify import WITHHELD, check

SPECIFICATION = "https://w3id.org/ro/crate/1.1"
TERMS = (
    "The code and settings are under the MIT licence. The results derive from the data sets named "
    "in isBasedOn, whose own terms apply."
)
Entity = dict[str, Any]


def write_crate(
    path: Path, chain: Chain, extras: Mapping[str, bytes], date: str, simulated: bool
) -> None:
    """Pack the report and what it rests on, so no leftover of an earlier run gets in."""
    report = chain.maker("index.html")
    if report is None:
        raise InputError("The report has no provenance record. Delete it, and run again.")
    links = chain.ancestry(report)
    for problem in check(chain, links).problems:
        raise InputError(
            f"The results fail their check, so they were not packed. {problem.kind.capitalize()}: "
            f"{problem.file} ({problem.detail}). `conflab verify` names every such file."
        )
    outputs = [o for link in links if not link.outside for o in link.record["outputs"]]
    kept = {o["path"] for o in outputs if not o.get("trial_level")} | {link.file for link in links}
    left_out = "".join(sorted(f"{o['path']}\n" for o in outputs if o.get("trial_level")))
    contents: dict[str, Path | bytes] = {f"results/{n}": chain.root / n for n in sorted(kept)}
    contents |= {f"results/{WITHHELD}": left_out.encode(), **extras}
    with zipfile.ZipFile(path, "w") as archive:
        files = [_pack(archive, name, content) for name, content in contents.items()]
        graph = _graph(files, chain, links, date, simulated)
        metadata = {
            "@context": [f"{SPECIFICATION}/context", {"sha256": "http://schema.org/sha256"}],
            "@graph": graph,
        }
        _pack(archive, "ro-crate-metadata.json", json.dumps(metadata, indent=1).encode())


def _pack(archive: zipfile.ZipFile, name: str, content: Path | bytes) -> Entity:
    data = content.read_bytes() if isinstance(content, Path) else content
    member = zipfile.ZipInfo(name)  # Dated 1980, so that equal contents give equal archives.
    member.external_attr = 0o100644 << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return {
        "@id": quote(name),
        "@type": "File",
        "name": name,
        "contentSize": str(len(data)),
        "encodingFormat": mimetypes.types_map.get(Path(name).suffix, "text/plain"),
        "sha256": hashlib.sha256(data).hexdigest(),
    }


def _graph(
    files: list[Entity], chain: Chain, links: list[Link], date: str, simulated: bool
) -> list[Entity]:
    sources = {e["source"]["url"]: _source(e) for e in chain.origins(links) if "source" in e}
    present = {file["@id"] for file in files} | set(sources)
    actions = [_action(link, present) for link in links if not link.outside]
    data = "simulated participants" if simulated else "raw trials"
    descriptor = {
        "@id": "ro-crate-metadata.json",
        "@type": "CreativeWork",
        "conformsTo": {"@id": SPECIFICATION},
        "about": {"@id": "./"},
    }
    root = {
        "@id": "./",
        "@type": "Dataset",
        "name": f"conflab results from {data}",
        "description": f"Tables and figures made from {data}, with their settings and provenance. "
        "Open results/index.html. Raw files and trial-level tables are left out.",
        "datePublished": date,
        "license": TERMS,
        "hasPart": _references(files),
        "isBasedOn": _references(list(sources.values())),
        "mentions": _references(actions),
    }
    software = {"@id": "#conflab", "@type": "SoftwareApplication", "name": "conflab"}
    software["version"] = links[0].record["git"]["commit"] or links[0].record["code"]["sha256"]
    return [descriptor, root, software, *files, *sources.values(), *actions]


def _source(entry: Entry) -> Entity:
    source = entry["source"]
    return {
        "@id": source["url"],
        "@type": "CreativeWork",
        "name": entry["path"],
        "sha256": entry["sha256"],
        "license": source["licence"],
        "creditText": source["credit"],
    }


def _action(link: Link, present: set[str]) -> Entity:
    def among(entries: list[Entry]) -> list[Entity]:
        names = (
            entry.get("source", {}).get("url")
            or quote(entry["path"] if entry.get("outside") else f"results/{entry['path']}")
            for entry in entries
        )
        return [{"@id": name} for name in names if name in present]

    return {
        "@id": f"#{quote(link.name)}",
        "@type": "CreateAction",
        "name": f"{link.record['rule']}: {link.name}",
        "instrument": {"@id": "#conflab"},
        "object": among(link.record["inputs"]),
        "result": among(link.record["outputs"]),
        "subjectOf": {"@id": quote(f"results/{link.file}")},
    }


def _references(entities: list[Entity]) -> list[Entity]:
    return [{"@id": entity["@id"]} for entity in entities]
