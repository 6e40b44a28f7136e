"""How a parameter differs by response or by condition, and how it is then named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

SIDES = ("minus", "plus")


@dataclass(frozen=True, kw_only=True)
class Factorial:
    """The part of a design that says which parameters vary over which factors."""

    # For a parameter or a group of them, the factors in whose cells it has separate values.
    vary: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The levels of each of those factors.
    factors: Mapping[str, Sequence[object]] = field(default_factory=dict)

    @cached_property
    def conditions(self) -> list[dict[str, object]]:
        cells = product(*self.factors.values())
        return [dict(zip(self.factors, cell, strict=True)) for cell in cells]

    def suffixes(self, *groups: str) -> list[str]:
        """For each condition, what follows the name of a value that varies as these groups do."""
        factors = [x for x in self.factors if any(x in self.vary.get(g, ()) for g in groups)]
        return [suffix({x: cell[x] for x in factors}) for cell in self.conditions]


def suffix(cell: Mapping[str, object]) -> str:
    """What follows a parameter's name in a cell, as in `noise[instruction=fast]`."""
    return f"[{', '.join(f'{factor}={level}' for factor, level in cell.items())}]" if cell else ""
