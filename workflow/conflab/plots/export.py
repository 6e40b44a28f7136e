"""Lay a figure out and write it, so that equal figures are equal files."""

from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from fontTools import subset
from fontTools.subset import load_font
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from conflab.plots import style

# A PDF's letters are already chosen and placed, so no viewer reads these tables of a font. Copying
# them into it would take a third of a figure's time.
SHAPING_TABLES = {"GDEF", "GPOS", "GSUB", "MATH", "kern"}


def new_figure(width: float, height: float) -> Figure:
    """At the PNG's resolution, so that text is measured once for the layout and the PNG."""
    figure = Figure(figsize=(width, height), dpi=style.DPI, layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def fix_layout(figure: Figure) -> None:
    """Compute the layout once and freeze it, so that the PNG and the PDF agree."""
    if layout := figure.get_layout_engine():
        layout.execute(figure)
    figure.set_layout_engine(None)  # With "none", each format would still be drawn twice.
    for axes in figure.axes:  # The layout's last digits vary between processes.
        axes.set_position(np.round(axes.get_position(original=True).bounds, 9).tolist())


def write_png(figure: Figure, path: Path) -> None:
    """Without the alpha channel that `savefig` would spend time and bytes on."""
    assert isinstance(figure.canvas, FigureCanvasAgg)
    figure.canvas.draw()
    image = Image.fromarray(np.asarray(figure.canvas.buffer_rgba())).convert("RGB")
    image.save(path, "png", compress_level=3, dpi=(style.DPI, style.DPI))


def write_pdf(figure: Figure, path: Path) -> None:
    with patch.object(subset, "load_font", _without_shaping):  # matplotlib has no such setting.
        figure.savefig(path, format="pdf", metadata={"CreationDate": None})


def _without_shaping(*arguments: Any, **options: Any) -> Any:
    font = load_font(*arguments, **options)
    for table in SHAPING_TABLES & set(font.keys()):
        del font[table]
    return font


WRITERS = {"png": write_png, "pdf": write_pdf}
