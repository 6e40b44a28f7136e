"""The records of a results folder, linked from each file back to its sources."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conflab.errors import InputError
from conflab.provenance.records import FOLDER, Record, read_record

Entry = dict[str, Any]


@dataclass(eq=False)
class Link:
    """One job. `file` holds its record: for a job outside the results, inside another's."""

    record: Record
    file: str
    parents: list["Link"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.record["outputs"][0]["path"]

    @property
    def outside(self) -> bool:
        return self.record["outputs"][0].get("outside", False)


class Chain:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.links: list[Link] = []
        self.unreadable: dict[str, str] = {}
        self._makers: dict[tuple[str, str], tuple[Link, Entry]] = {}
        for path in sorted((root / FOLDER).rglob("[!.]*.json")):
            file = path.relative_to(root).as_posix()
            try:
                self._add(read_record(path), file)
            except InputError as error:
                self.unreadable[file] = str(error)
        for link in self.links:
            makers = (self.maker(entry) for entry in link.record["inputs"])
            link.parents = list(dict.fromkeys(maker for maker in makers if maker))

    def maker(self, file: Entry | str) -> Link | None:
        """The job that made a result, or that made one of another job's inputs."""
        found = self._makers.get(_key(file))
        return found[0] if found else None

    def as_made(self, file: Entry | str) -> Entry | None:
        """A file's entry among its maker's outputs."""
        found = self._makers.get(_key(file))
        return found[1] if found else None

    def ancestry(self, *links: Link) -> list[Link]:
        """These jobs and all that they rest on, each before those that it rests on."""
        seen: set[Link] = set()

        def visit(link: Link) -> Iterator[Link]:
            if link not in seen:
                seen.add(link)
                for parent in reversed(link.parents):
                    yield from visit(parent)
                yield link

        return [job for link in links for job in visit(link)][::-1]

    def origins(self, links: list[Link]) -> list[Entry]:
        """The inputs that no job made: public files, a lab's own, and printed values."""
        inputs = (entry for link in links for entry in link.record["inputs"])
        found = {(e["path"], e["sha256"]): e for e in inputs if not self.maker(e)}
        return [found[key] for key in sorted(found)]

    def _add(self, record: Record, file: str) -> None:
        link = Link(record, file)
        self.links.append(link)
        for output in record["outputs"]:
            self._makers[_key(output)] = link, output
        for entry in record["inputs"]:
            if "record" in entry and not self.maker(entry):
                self._add(entry["record"], file)


def _key(file: Entry | str) -> tuple[str, str]:
    """Results may rest on several versions of a file outside them, each with its own record."""
    if isinstance(file, str):
        return file, ""
    return file["path"], file["sha256"] if file.get("outside") else ""
