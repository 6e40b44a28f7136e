"""The one style, and what each colour means.

A model, and a verdict, has one colour in every study, and nothing else has it. The levels of a
design's factor take SERIES_COLOURS, each with one meaning within a study. Data that need no
colour are black; guides, baselines and single participants are grey. Most colours are Okabe and
Ito's or Tol's, and tests/plots checks that colour-blind readers can tell each set apart.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import colormaps, rc_context, rcdefaults, rcParams
from matplotlib.rcsetup import cycler

# Widths in inches of a journal's full page and single column.
PAGE_WIDTH = 7.2
COLUMN_WIDTH = 3.5
DPI = 200
FONTS = ["DejaVu Sans"]  # It ships with matplotlib, so it is the same everywhere.

BLACK, DARK_GREY, GREY, LIGHT_GREY = "#000000", "#4D4D4D", "#8C8C8C", "#D9D9D9"
BLUE, VERMILION, TEAL = "#0072B2", "#D55E00", "#44AA99"
SAND, LAVENDER, BROWN = "#DDC24F", "#B8A1E8", "#7A3B00"
MID_BLUE, PALE_BLUE = "#4D9CC9", "#CCE3F0"
SERIES_COLOURS = (BLUE, VERMILION, TEAL, DARK_GREY, SAND, LAVENDER, BROWN)
# Markers repeat what colour says, for print in grey.
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
# For amounts: maps, and curves that differ by a number.
SEQUENTIAL = "viridis"

RULE_COLOURS = {
    "max": "#56B4E9",
    "difference": "#009E73",
    "average_residual": "#CC79A7",
    "contrast": "#E69F00",
    "entropy": "#666633",
    "ratio": "#332288",
    "weighted_residual": "#882255",
}
OBSERVER_COLOURS = {
    "ideal": "#117733",
    "bias": "#9944CC",
    "noise": "#EE8877",
    "bias_noise": "#663333",
    "constant_shift": GREY,
    "no_shift": "#C4C4C4",
    "fixed_time": GREY,
    "optimal": "#117733",  # Another name for an ideal observer.
    "free_boundaries": "#9944CC",
}
# Pale, since numbers are printed on them.
VERDICT_COLOURS = {"for": "#A6C8E8", "against": "#F7B48B", "tied": "#F8F2C0", "neither": "#E6E6E6"}

GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "zorder": 1}
TILTED: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
# A font that is added for a lab's names may have no bold face.
BOLD: dict[str, Any] = {"weight": "bold", "family": FONTS}
ONE_MODEL = "One model was fitted,\nso none is compared"
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}

MEASURE_LABELS = {
    "accuracy": "Accuracy (proportion correct)",
    "confidence": "Confidence (0 to 1)",
    "decision_rt": "Decision time (s)",
    "confidence_rt": "Confidence time (s)",
}
NAMES = {"bias_noise": "Bias and noise"}

RC: dict[Any, Any] = {
    "font.family": FONTS,
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.labelsize": 7.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "legend.title_fontsize": 7,
    "legend.frameon": False,
    "axes.prop_cycle": cycler(color=(BLACK, *SERIES_COLOURS)),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.hspace": 0.04,
    "figure.constrained_layout.h_pad": 0.055,
    "figure.constrained_layout.use": False,
    "figure.autolayout": False,
    "image.cmap": SEQUENTIAL,
    "text.parse_math": False,  # A label such as $x_1$ stays text.
    "text.hinting": "no_hinting",  # Or text is wider in the PDF than the layout allowed for.
    "pdf.fonttype": 42,
    "axes.titley": 1.0,  # Spares a search for labels above the axes at every drawing.
}


@contextmanager
def in_force() -> Iterator[None]:
    """This style, and nothing of a user's matplotlibrc, which must not change a result."""
    with rc_context():
        rcdefaults()
        rcParams.update(RC)
        yield


def model_colour(model: str) -> str:
    return (OBSERVER_COLOURS | RULE_COLOURS).get(model, GREY)


def model_look(model: str) -> dict[str, Any]:
    """A model's colour, marker and name, as keywords for a panel."""
    family = list(RULE_COLOURS if model in RULE_COLOURS else OBSERVER_COLOURS)
    marker = MARKERS[family.index(model) % len(MARKERS)] if model in family else "o"
    return {"color": model_colour(model), "marker": marker, "label": display_name(model)}


def series_look(index: int, label: str) -> dict[str, Any]:
    """The same for a level of a factor."""
    return {"color": SERIES_COLOURS[index], "marker": MARKERS[index], "label": label}


def ramp(steps: int) -> list[Any]:
    """Colours for ascending amounts. It stops short of yellow, which is faint on white."""
    return [colormaps[SEQUENTIAL](0.85 * step / max(steps - 1, 1)) for step in range(steps)]


def display_name(name: str) -> str:
    """`average_residual` as `Average residual`."""
    return NAMES.get(name) or name.replace("_", " ").capitalize()
