"""Check a results folder against its records, and against today's code and settings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from conflab.engine.locations import PROJECT
from conflab.engine.plan import Plan
from conflab.engine.settings import Settings
from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance import staleness
from conflab.provenance.chain import Chain, Entry, Link
from conflab.provenance.raw_paths import raw_path
from conflab.provenance.records import FOLDER, Record
from conflab.provenance.staleness import Change, code_is_current

# In an archive, the list of the trial-level files that were left out.
WITHHELD = f"{FOLDER}/withheld.txt"
NOT_RESULTS = ("README.md", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Problem:
    kind: str
    file: str
    detail: str


@dataclass
class Verdict:
    checked: int = 0
    problems: list[Problem] = field(default_factory=list)
    # What could not be checked, or differs without being a fault.
    notes: list[str] = field(default_factory=list)


def verify(results: Path, plan: Plan | None = None) -> Verdict:
    """Check a folder and the demo inside it. With no `plan`, code and settings are not compared."""
    roots = [root for root in (results, results / "demo") if (root / FOLDER).is_dir()]
    verdict, known = Verdict(), set()
    for root in roots:
        chain, prefix = Chain(root), "" if root == results else "demo/"
        own = check(chain, chain.links, plan)
        verdict.checked += own.checked
        verdict.problems += [Problem(p.kind, prefix + p.file, p.detail) for p in own.problems]
        verdict.problems += [
            Problem("bad record", prefix + f, why) for f, why in chain.unreadable.items()
        ]
        verdict.notes += [f"In demo/: {note}" if prefix else note for note in own.notes]
        named = [p.file for p in own.problems] + [*chain.unreadable, WITHHELD]
        named += [link.file for link in chain.links]
        named += [output["path"] for link in chain.links for output in link.record["outputs"]]
        known |= {prefix + name for name in named}
    if not (verdict.checked or verdict.problems):
        raise InputError(
            f"{results} holds no provenance records. Name the whole results folder: "
            f"the one that holds {FOLDER}/ beside the studies."
        )
    for file in result_files(results):
        if file not in known:
            verdict.problems.append(Problem("no record", file, "nothing says how it was made"))
    return verdict


def verify_with(results: Path, overrides: Settings) -> Verdict:
    """Check a folder against today's code, and the settings with these laid over them."""
    try:
        verdict = verify(results, Plan(overrides))
    except InputError:
        # A lab's archived settings name conflab's modules, which another version may lack.
        verdict = verify(results, Plan()) if "lab" in overrides else Verdict()
        if not any(problem.kind == staleness.CODE for problem in verdict.problems):
            raise
    kinds = {problem.kind for problem in verdict.problems}
    if staleness.CODE in kinds and kinds <= {staleness.CODE, staleness.SETTINGS}:
        verdict.notes.append(
            "No file is missing or edited. If another version of conflab made these results, "
            "check them with that version, or with --files-only."
        )
    return verdict


def result_files(results: Path) -> list[str]:
    files = (path.relative_to(results) for path in results.rglob("[!.]*") if path.is_file())
    shown = (file for file in files if not any(part.startswith(".") for part in file.parts))
    return sorted(file.as_posix() for file in shown if file.name not in NOT_RESULTS)


def withheld(root: Path) -> set[str]:
    listing = root / WITHHELD
    return set(listing.read_text("utf-8").splitlines()) if listing.is_file() else set()


def check(chain: Chain, links: Iterable[Link], plan: Plan | None = None) -> Verdict:
    """Check these jobs, and all that they rest on."""
    checker = _Checker(chain, plan)
    for link in reversed(chain.ancestry(*links)):
        checker.check(link)
    return checker.finish()


class _Checker:
    def __init__(self, chain: Chain, plan: Plan | None) -> None:
        self.chain, self.plan, self.verdict = chain, plan, Verdict()
        self.withheld = withheld(chain.root)
        # For each job that a run would make again: the kind of fault, and the file it began at.
        self.stale: dict[Link, tuple[str, str]] = {}
        self.left_out = 0
        self.absent: set[str] = set()
        self.unrecorded: set[str] = set()
        self.libraries: set[str] = set()
        self.unplanned: set[str] = set()
        self.incomplete: set[str] = set()

    def check(self, link: Link) -> None:
        fault = next(self._faults(link), None)
        inherited = next((self.stale[p] for p in link.parents if p in self.stale), None)
        if fault:
            self.stale[link] = fault[0], link.name
        elif inherited:
            self.stale[link] = inherited
            fault = Change(inherited[0], f"through {inherited[1]}")
        for output in [] if link.outside else link.record["outputs"]:
            # The report's many pages stand or fall with its index.
            own = self._file_fault(output) or (None if _is_subpage(link, output) else fault)
            if own:
                self.verdict.problems.append(Problem(own[0], output["path"], own[1]))

    def finish(self) -> Verdict:
        notes = self.verdict.notes
        notes += sorted(self.incomplete)
        if self.left_out:
            notes.append(f"{self.left_out} trial-level files were left out of this archive.")
        if self.absent:
            notes.append(
                f"Raw files that are not beside the results were not read: {len(self.absent)}."
            )
        if self.unplanned:
            names = ", ".join(sorted(self.unplanned))
            remedy = "Check each lab's study with its own --study, and the built-in ones with none."
            notes.append(f"The settings of {names} were not compared. {remedy}")
        if self.libraries:
            notes.append(f"Made with other libraries: {', '.join(sorted(self.libraries))}.")
        for file in sorted(self.unrecorded):
            there = (self.chain.root / file).exists()
            fault = (
                ("no record", "nothing says how it was made")
                if there
                else ("missing", "and so is its record")
            )
            self.verdict.problems.append(Problem(fault[0], file, fault[1]))
        return self.verdict

    def _file_fault(self, output: Entry) -> tuple[str, str] | None:
        path = self.chain.root / output["path"]
        if not path.is_file() and output.get("trial_level") and output["path"] in self.withheld:
            self.left_out += 1
            return None
        self.verdict.checked += 1
        if not path.is_file():
            return "missing", "its record is there, but the file is not"
        if checksum(path) != output["sha256"]:
            return "edited", "its checksum is not the recorded one"
        return None

    def _faults(self, link: Link) -> Iterator[Change]:
        record, plan = link.record, self.plan
        unplanned = _studies_of(record) - set(plan.studies) if plan else set()
        self.unplanned |= unplanned
        job = plan.job(record["rule"], record["wildcards"]) if plan and not unplanned else None
        for change in list(staleness.changes(record, job, partial(self._changed, link=link))):
            if change.kind == staleness.LIBRARIES:
                self.libraries.add(change.detail)
            elif change.kind == staleness.WITHOUT_DATA:
                self.incomplete.add(change.detail)
            elif change.kind != staleness.SHOWN_JOBS:  # Those jobs are checked one by one.
                yield change
        if plan and job is None:
            # A file that belongs to no one study may have been made for one that is not planned.
            if _studies_of(record) and not unplanned:
                yield Change(staleness.SETTINGS, "today's settings do not make it")
            elif not code_is_current(record):
                yield staleness.NEW_CODE

    def _changed(self, entry: Entry, link: Link) -> bool:
        if made := self.chain.as_made(entry):
            return made["sha256"] != entry["sha256"]
        if "record" in entry:  # The file had been changed since the job that made it.
            return True
        if not entry.get("outside"):
            self.unrecorded.add(entry["path"])
            return False
        if entry["name"] == "raw_files":
            root = self.chain.root.resolve()
            study = link.record["wildcards"].get("study", "")
            folder = root.parent.parent if study.startswith("demo/") else root.parent
            path = raw_path(folder, study, entry)
            if not (path and path.is_file()):
                self.absent.add(entry["path"] + entry["sha256"])
                return False
        elif self.plan:
            path = PROJECT / entry["path"]
        else:
            return False
        return path.is_file() and checksum(path) != entry["sha256"]


def _studies_of(record: Record) -> set[str]:
    """The studies that a job belongs to. The report and the archive belong to several."""
    settings, in_force = record["settings"], record["settings"].get("in_force", {})
    names = [record["wildcards"].get("study"), in_force.get("lab", {}).get("name")]
    if record["rule"] in ("page", "pack"):
        names += [*settings.get("studies", ()), *in_force.get("studies", ())]
    return set(filter(None, names))


def _is_subpage(link: Link, output: Entry) -> bool:
    return link.record["rule"] in ("page", "study_page") and output["path"] != link.name
