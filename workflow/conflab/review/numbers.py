"""Numbers from result tables, written for people. Each function takes a cell's text."""

import math

MINUS = "−"


def to_float(cell: str | None) -> float:
    """NaN for a cell that is empty or not a number."""
    try:
        return float(cell or "nan")
    except ValueError:
        return math.nan


def is_number(cell: str | None) -> bool:
    return not math.isnan(to_float(cell))


def fixed(cell: str, decimals: int = 2) -> str:
    text = f"{float(cell):.{decimals}f}".replace("inf", "∞")
    return text.lstrip("-") if round(float(cell), decimals) == 0 else text.replace("-", MINUS)


def bounded(cell: str, decimals: int = 2) -> str:
    """A number that cannot exceed 1, which APA style writes without its leading zero."""
    return fixed(cell, decimals).replace("0.", ".", 1)


def p_value(cell: str) -> str:
    """With its sign: `= .031` or `< .001`."""
    if float(cell) < 0.001:
        return "< .001"
    return "> .999" if float(cell) > 0.999 else f"= {bounded(cell, 3)}"


def degrees(value: float) -> str:
    return str(int(value)) if value.is_integer() else fixed(str(value))


def brief(cell: str, digits: int = 4) -> str:
    """Significant digits. A large number keeps its whole part, and an exact one gains no zeros."""
    value = float(cell) + 0.0
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e9 else f"{value:.{digits}g}"
    if float(text) != value and abs(value) < 10 ** (digits - 1):
        text = f"{value:#.{digits}g}".rstrip(".")
    return text.replace("-", MINUS)
