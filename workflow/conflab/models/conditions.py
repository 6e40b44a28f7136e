"""How a parameter is named where it differs by response or by condition."""

from collections.abc import Mapping

SIDES = ("minus", "plus")


def suffix(cell: Mapping[str, object]) -> str:
    """What follows a parameter's name in a cell, as in `noise[instruction=fast]`."""
    return f"[{', '.join(f'{factor}={level}' for factor, level in cell.items())}]" if cell else ""
