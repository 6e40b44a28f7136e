"""Results as a zipped RO-Crate 1.1, for a repository such as Zenodo."""

import hashlib
import json
import mimetypes
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.chain import Chain, Entry, Link
from conflab.provenance.records import write_record
from conflab.provenance.verify import WITHHELD, check

SPECIFICATION = "https://w3id.org/ro/crate/1.1"
# These terms of schema.org are newer than the specification's own context.
CONTEXT = [
    f"{SPECIFICATION}/context",
    {term: f"http://schema.org/{term}" for term in ("sha256", "creditText")},
]
TERMS = (
    "The code and settings are under the MIT licence. The results derive from the data sets named "
    "in isBasedOn, whose own terms apply."
)
MARKED = "The last column of each table says whether a row rests on simulated data."
Entity = dict[str, Any]


@dataclass(frozen=True)
class About:
    date: str
    # Of conflab.
    version: str
    simulated: bool


def write_crate(
    path: Path, chain: Chain, index: Path, extras: Mapping[str, bytes], about: About
) -> None:
    """Pack the report and what it rests on, so no leftover of an earlier run gets in.

    The folder's own index also shows studies that are not packed. So the archive gets the one in
    the folder `index`, and a record with that one's checksums.
    """
    report = chain.maker("index.html")
    if report is None:
        raise InputError("The report has no provenance record. Delete it, and run again.")
    links = chain.ancestry(report)
    for problem in check(chain, links).problems:
        raise InputError(
            f"The results fail their check, so they were not packed. {problem.kind.capitalize()}: "
            f"{problem.file} ({problem.detail}). `conflab verify` names every such file."
        )
    pages = {f.relative_to(index).as_posix(): f for f in sorted(index.rglob("*")) if f.is_file()}
    report.record["outputs"] = [{"path": n, "sha256": checksum(f)} for n, f in pages.items()]
    write_record(report.record, index / report.file)
    # The record of a job outside the results is inside those of the jobs that read its files.
    inside = [link for link in links if not link.outside]
    outputs = [output for link in inside for output in link.record["outputs"]]
    kept = {o["path"] for o in outputs if not o.get("trial_level")} | {own.file for own in inside}
    left_out = "".join(sorted(f"{o['path']}\n" for o in outputs if o.get("trial_level")))
    contents: dict[str, Path | bytes] = {
        f"results/{name}": (index if name in (*pages, report.file) else chain.root) / name
        for name in sorted(kept)
    }
    contents |= {f"results/{WITHHELD}": left_out.encode(), **extras}
    with zipfile.ZipFile(path, "w") as archive:
        files = [_pack(archive, name, content) for name, content in contents.items()]
        metadata = {"@context": CONTEXT, "@graph": _graph(files, chain, links, about)}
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


def _graph(files: list[Entity], chain: Chain, links: list[Link], about: About) -> list[Entity]:
    sources = {e["source"]["url"]: _source(e) for e in chain.origins(links) if "source" in e}
    present = {file["@id"] for file in files} | set(sources)
    actions = [_action(link, present) for link in links if not link.outside]
    data = "simulated participants" if about.simulated else "raw trials"
    marks = "None is a finding about people." if about.simulated else MARKED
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
        f"{marks} Open results/index.html. Raw files and trial-level tables are left out.",
        "datePublished": about.date,
        "license": TERMS,
        "hasPart": _references(files),
        "isBasedOn": _references(list(sources.values())),
        "mentions": _references(actions),
    }
    software = {
        "@id": "#conflab",
        "@type": "SoftwareApplication",
        "name": "conflab",
        "version": about.version,
        "identifier": links[0].record["git"]["commit"] or links[0].record["code"]["sha256"],
        # The file in the archive that describes it, since a checkout may have no public address.
        "url": {"@id": "CITATION.cff"},
    }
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
