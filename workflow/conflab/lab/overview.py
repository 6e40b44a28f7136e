"""The tables that span a lab's analyses: what was run, by which methods, and what was found.

Some take `trials` without using them, because a table is marked as simulated if its inputs are.
"""

from typing import Any

import pandas as pd

from conflab.engine.code import load_function
from conflab.engine.settings import Settings


def analyses(trials: pd.DataFrame, rows: list[Settings]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["analysis", "status", "needs"])


def methods(trials: pd.DataFrame, rows: list[Settings]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["analysis", "methods", "references"])


def findings(parts: list[Settings], skipped: list[str], **shared: Any) -> pd.DataFrame:
    """Each part is one analysis's finding. `shared` has the tables and settings that they take."""
    sentences: list[tuple[str, str, str, bool]] = []
    simulated = _is_simulated(shared["trials"])
    for part in parts:
        taken = {parameter: shared[name] for parameter, name in part["takes"].items()}
        found = load_function(part["make"])(**taken, **part["with"])
        texts = [found] if isinstance(found, str) else found or []
        # A finding from a model's simulations is marked so, and leaves the others as they are.
        mark = simulated or any(map(_is_simulated, taken.values()))
        sentences += [(text, part["part"], part["analysis"], mark) for text in texts]
    if skipped:
        text = f"Not run: {'; '.join(skipped)}. The table Analyses says what each needs."
        sentences.append((text, "advice", "overview", simulated))
    return pd.DataFrame(sentences, columns=["finding", "part", "analysis", "simulated"])


def _is_simulated(taken: Any) -> bool:
    return isinstance(taken, pd.DataFrame) and bool(taken["simulated"].any())


def own_code(trials: pd.DataFrame, planned: Settings) -> pd.DataFrame:
    """`planned` is all that a lab's own file gave, for `conflab verify` to find in the record."""
    return pd.DataFrame(planned["defined"]).assign(file=planned["file"], sha256=planned["sha256"])
