"""The one style. Colours are Okabe and Ito's and Tol's, which survive colour blindness."""

from pathlib import Path
from typing import Any

# Widths in inches of a journal's full page and single column.
PAGE_WIDTH = 7.2
COLUMN_WIDTH = 3.5
DPI = 200
FONT_FILES = [Path(__file__).parent / "fonts" / f"{name}.ttf" for name in ("regular", "bold")]

BLACK, DARK_GREY, GREY, LIGHT_GREY = "#000000", "#4D4D4D", "#8C8C8C", "#D9D9D9"
BLUE, SKY, GREEN, YELLOW = "#0072B2", "#56B4E9", "#009E73", "#F0E442"
ORANGE, VERMILION, PINK = "#E69F00", "#D55E00", "#CC79A7"
INDIGO, WINE, OLIVE, TEAL = "#332288", "#882255", "#999933", "#44AA99"
SERIES_COLOURS = (BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, DARK_GREY)
# Markers repeat what colour says, for print in grey.
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
SEQUENTIAL = "viridis"

# A confidence rule has the same colour in every study.
RULE_COLOURS = {
    "max": SKY,
    "difference": GREEN,
    "average_residual": PINK,
    "contrast": ORANGE,
    "entropy": OLIVE,
    "ratio": INDIGO,
    "weighted_residual": WINE,
}

MEASURE_LABELS = {
    "accuracy": "Accuracy (proportion correct)",
    "confidence": "Confidence (0 to 1)",
    "decision_rt": "Decision time (s)",
    "confidence_rt": "Confidence time (s)",
}

RC: dict[Any, Any] = {
    "font.family": ["Conflab Sans", "DejaVu Sans"],  # Both ship with us; see fonts/cut.py.
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.labelsize": 7.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "legend.title_fontsize": 7,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.hspace": 0.04,
    "figure.constrained_layout.use": False,
    "figure.autolayout": False,
    "image.cmap": SEQUENTIAL,
    "text.parse_math": False,  # A label such as $x_1$ stays text.
    "pdf.fonttype": 42,
    "axes.titley": 1.0,  # Spares a search for labels above the axes at every drawing.
}


def rule_colour(rule: str) -> str:
    return RULE_COLOURS.get(rule, DARK_GREY)


def display_name(name: str) -> str:
    """`average_residual` as `Average residual`."""
    return name.replace("_", " ").capitalize()
