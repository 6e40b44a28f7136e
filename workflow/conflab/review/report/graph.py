"""The graph of the rules that made the results, laid out as a list with arcs."""

from collections import Counter
from dataclasses import dataclass

from conflab.provenance.chain import Link

ROW, LEFT, BOX, SPREAD = 44, 150, 140, 20


@dataclass(frozen=True)
class Graph:
    nodes: list[tuple[str, int, int]]  # rule, jobs, y
    arcs: list[tuple[str, str]]  # SVG path, description
    width: int
    height: int
    left: int = LEFT
    box: int = BOX


def rule_graph(links: list[Link]) -> Graph:
    """Arcs on the left lead down the list. Those on the right lead back to an earlier rule."""
    jobs = Counter(link.record["rule"] for link in links)
    edges = Counter((p.record["rule"], link.record["rule"]) for link in links for p in link.parents)
    # A pinned file's checksum is its whole history, so its job is not in the chain.
    fetched = {
        (entry["path"], link.record["rule"])
        for link in links
        for entry in link.record["inputs"]
        if "source" in entry
    }
    jobs += Counter(fetch=len({path for path, _ in fetched}))
    edges += Counter(("fetch", rule) for _, rule in fetched)
    rules: list[str] = []
    while waiting := sorted(set(jobs) - set(rules)):
        unmet = {r: sum(edges[other, r] for other in waiting if other != r) for r in waiting}
        rules.append(min(waiting, key=lambda rule: unmet[rule] / jobs[rule]))
    y = {rule: ROW * index + ROW // 2 for index, rule in enumerate(rules)}
    arcs = []
    for source, target in sorted(edges):
        rows = (y[target] - y[source]) // ROW
        x = LEFT if rows > 0 else LEFT + BOX
        bend = x + (-1 if rows > 0 else 1) * min(22 + SPREAD * abs(rows), LEFT + 30)
        start, end = y[source] + 7, y[target] - 7
        arcs.append(
            (f"M{x},{start} C{bend},{start} {bend},{end} {x},{end}", f"{source} to {target}")
        )
    nodes = [(rule, jobs[rule], y[rule]) for rule in rules]
    return Graph(nodes, arcs, LEFT + BOX + 90, ROW * len(rules))
