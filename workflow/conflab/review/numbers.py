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
    """Significant digits, without cutting a large number's whole part."""
    value = float(cell)
    large = 10**digits <= abs(value) < 1e9
    return f"{value + 0.0:.{0 if large else digits}{'f' if large else 'g'}}".replace("-", MINUS)
