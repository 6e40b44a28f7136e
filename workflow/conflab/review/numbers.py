"""Numbers from result tables, written for people. Each function takes a cell's text."""

import math

from conflab.significance import ALPHA

MINUS = "−"
MOST_DECIMALS = 8


def to_float(cell: str | None) -> float:
    """NaN for a cell that is empty or not a number."""
    try:
        return float(cell or "nan")
    except ValueError:
        return math.nan


def is_number(cell: str | None) -> bool:
    return not math.isnan(to_float(cell))


def fixed(cell: str, decimals: int = 2, thousands: str = "") -> str:
    text = f"{float(cell):{thousands}.{decimals}f}".replace("inf", "∞")
    return text.lstrip("-") if round(float(cell), decimals) == 0 else text.replace("-", MINUS)


def bounded(cell: str, decimals: int = 2) -> str:
    """A number that cannot exceed 1, which APA style writes without its leading zero."""
    return fixed(cell, decimals).replace("0.", ".", 1)


def p_value(cell: str) -> str:
    """With its sign: `= .031` or `< .001`. Near .05, with the decimals that show on which side."""
    p = float(cell)
    if p < 0.001:
        return "< .001"
    if p > 0.999:
        return "> .999"
    for decimals in range(3, 6):
        if round(p, decimals) != ALPHA or p == ALPHA:
            return f"= {bounded(cell, decimals)}"
    return f"{'<' if p < ALPHA else '>'} {bounded(str(ALPHA))}"


def bayes_factor(cell: str) -> str:
    """With its sign. Beyond 1,000 either way, the digits would tell a reader nothing more."""
    if float(cell) > 1000:
        return "> 1,000"
    return "< 0.001" if float(cell) < 0.001 else f"= {alike(cell)[0]}"


def alike(*cells: str) -> list[str]:
    """An estimate and its limits, with two decimals or as many as give the largest two digits.

    Up to two more decimals keep a limit that is not zero from looking like it.
    """
    sizes = [abs(float(cell)) for cell in cells if 10**-MOST_DECIMALS < abs(float(cell)) < math.inf]
    decimals = max(2, 1 - math.floor(math.log10(max(sizes, default=1))))
    decimals += sum(round(min(sizes, default=1), decimals + more) == 0 for more in (0, 1))
    return [fixed(cell, decimals, ",") for cell in cells]


def degrees(value: float) -> str:
    return fixed(str(value), 0 if round(value, 6).is_integer() else 2)


def brief(cell: str, digits: int = 4) -> str:
    """Significant digits. A large number keeps its whole part, and an exact one gains no zeros."""
    value = float(cell) + 0.0
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e9 else f"{value:.{digits}g}"
    if float(text) != value and abs(value) < 10 ** (digits - 1):
        text = f"{value:#.{digits}g}".rstrip(".")
    return text.replace("-", MINUS)
