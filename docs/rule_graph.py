"""Redraw the rule graph in architecture.md: .venv/bin/python docs/rule_graph.py"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = Path(__file__).resolve().with_name("architecture.md")
TARGETS = ("archive", "demo")
Arrow = tuple[str, str]


def redrawn_page() -> str:
    lines = "".join(f"    {start} --> {end}\n" for start, end in _direct(_arrows()))
    return re.sub(r"(?<=flowchart TB\n)[^`]*", lines, PAGE.read_text("utf-8"))


def _arrows() -> set[Arrow]:
    command = [sys.executable, "-m", "snakemake", *TARGETS, "--rulegraph", "dot"]
    command += ["--snakefile", str(PAGE.parents[1] / "Snakefile")]
    with tempfile.TemporaryDirectory() as empty:
        dot = subprocess.check_output(command, cwd=empty, text=True)
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    arrows = {(names[start], names[end]) for start, end in re.findall(r"(\d+) -> (\d+)", dot)}
    hidden = {*TARGETS, "split"}
    # A fit that is scattered reads the trials too, so no path is lost with the splits.
    return {arrow for arrow in arrows if len(set(arrow) - hidden) == 2}


def _direct(arrows: set[Arrow]) -> list[Arrow]:
    """Drop, one by one, each arrow whose end can be reached without it."""
    for start, end in sorted(arrows):
        others, reached = arrows - {(start, end)}, {start}
        while further := {b for a, b in others if a in reached} - reached:
            reached |= further
        arrows = others if end in reached else arrows
    return sorted(arrows)


if __name__ == "__main__":
    PAGE.write_text(redrawn_page(), "utf-8")
