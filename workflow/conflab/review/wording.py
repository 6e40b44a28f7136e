"""Lists and capitals, as sentences need them."""

from collections.abc import Iterable


def joined(parts: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`; empty for no parts."""
    *others, last = list(parts) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capitalised(text: str) -> str:
    """With a capital first letter. `str.capitalize` would also lower the others."""
    return text[:1].upper() + text[1:]
