"""The graph of the rules that made the results, laid out as a list with arcs."""

from collections import Counter
from dataclasses import dataclass

from conflab.review.chain import Link

ROW, LEFT, BOX, SPREAD = 38, 150, 140, 16


@dataclass(frozen=True)
class Graph:
    nodes: list[tuple[str, int, int]]  # rule, jobs, y
    arcs: list[tuple[str, str]]  # SVG path, description
    width: int
    height: int
    left: int = LEFT
    box: int = BOX


def rule_graph(links: list[Link]) -> Graph:
    """`links` are ordered as by Chain.ancestry. Arcs on the right lead back to an earlier rule."""
    depths: dict[Link, int] = {}
    for link in reversed(links):
        depths[link] = 1 + max((depths.get(parent, 0) for parent in link.parents), default=0)
    jobs = Counter(link.record["rule"] for link in links)
    totals = {
        rule: sum(d for job, d in depths.items() if job.record["rule"] == rule) for rule in jobs
    }
    rules = sorted(jobs, key=lambda rule: (totals[rule] / jobs[rule], rule))
    y = {rule: ROW * index + ROW // 2 for index, rule in enumerate(rules)}
    edges = {(p.record["rule"], link.record["rule"]) for link in links for p in link.parents}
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
