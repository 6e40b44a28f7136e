"""From a result or a claim to the jobs behind it, and to the code that computed it."""

import re
from functools import cache
from importlib.util import decode_source
from pathlib import PurePosixPath

from conflab.engine import code, own_module
from conflab.provenance.chain import Chain, Link
from conflab.provenance.verify import code_is_current
from conflab.review.report.claims import Claim
from conflab.review.report.glossary import glossary


def computing_jobs(link: Link) -> list[Link]:
    """The job itself or, if it only stacks tables, the jobs that made those."""
    return link.parents if link.record["rule"] == "stack" and link.parents else [link]


def code_of(link: Link, result: str = "") -> tuple[str, str] | None:
    """The module that computed one of a job's results, and the anchor of the function's line."""
    record = computing_jobs(link)[0].record
    if not (record["code"]["modules"] and code_is_current(record)):
        return None
    names = [result] if result else [output["path"] for output in record["outputs"]]
    shared = (glossary()["tables"].get(PurePosixPath(name).stem, {}).get("code") for name in names)
    reference = record["settings"].get("function") or next(filter(None, shared), None)
    reference = reference or f"conflab.steps.{record['rule']}:(run|write)"
    module, _, function = reference.partition(":")
    file, lines = source_of(module)
    definition = re.compile(rf"\s*def {function}\(")
    return file, next((f"L{n}" for n, line in enumerate(lines, 1) if definition.match(line)), "")


@cache
def source_of(module: str) -> tuple[str, list[str]]:
    """The name under which a module is shown, and its lines. A lab's own file keeps its name."""
    if module.startswith(own_module.PREFIX):
        file, source = own_module.read_copy(module.removeprefix(own_module.PREFIX))
    else:
        file, source = module, code.sources([module])[module]
    return file, decode_source(source).split("\n")


def modules_of(link: Link) -> list[str]:
    """All the code that a job ran, if it is still today's."""
    if not code_is_current(link.record):
        return []
    own = link.record["settings"].get("code")
    ours = code.sources(link.record["code"]["modules"] or [])
    return [own_module.PREFIX + own["sha256"], *ours] if own else list(ours)


def chain_of_claim(chain: Chain, study: str, claim: Claim, judge: Link, named: bool) -> list[Link]:
    """The jobs that a claim rests on, from the sources on, ending with the `judge` of all claims.

    If the study's claims have not `named` their tables, each rests on all that the judge read.
    """
    makers = (chain.maker(f"{study}/{table}.csv") for table in claim["tables"])
    behind = chain.ancestry(*filter(None, makers) if named else judge.parents)
    return [*reversed(behind), judge]
