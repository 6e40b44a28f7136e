"""Find a figure's text that is cut off, too small, or on top of other text."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text

SMALLEST_POINTS = 6


def drawn_texts(sheet):
    """Each text that is drawn, with its box in pixels."""
    sheet.save({})
    found = []

    def note(text, renderer):
        if text.get_visible() and text.get_text().strip():
            found.append((text, Text.get_window_extent(text, renderer)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", note)
        patch.setattr(RendererAgg, "draw_path", lambda *_, **__: None)
        sheet.figure.canvas.draw()
    return found


def faults(sheet):
    texts, page = drawn_texts(sheet), sheet.figure.bbox
    found = [f"too small: {t.get_text()}" for t, _ in texts if t.get_size() < SMALLEST_POINTS]
    found += [f"cut off: {t.get_text()}" for t, b in texts if page.count_contains(b.corners()) < 4]
    for (one, box), (other, other_box) in combinations(texts, 2):
        # The boxes of tilted neighbours overlap even though their letters do not.
        tilted = one.get_rotation() % 90 and other.get_rotation() % 90
        if not tilted and box.fully_overlaps(other_box):
            found.append(f"overlap: {one.get_text()} / {other.get_text()}")
    return found
