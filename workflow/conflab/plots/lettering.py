"""Text that a lab wrote, in any script and of any length, made fit to draw."""

import textwrap
from collections.abc import Iterable
from functools import cache
from unicodedata import east_asian_width

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

# The mean width of a letter of a label, with a little to spare.
LETTER_INCHES = 0.06


def lacking_letters(text: str) -> set[str]:
    """The characters that DejaVu Sans, which ships with matplotlib, does not have."""
    return set(text) - _letters(font_manager.findfont("DejaVu Sans")) - {"\n"}


def add_fonts_for(texts: Iterable[str]) -> set[str]:
    """Let the current style fall back to installed fonts. Returns the letters that none has."""
    lacking = lacking_letters("".join(texts))
    for path in _installed_fonts() if lacking else []:
        if found := lacking & _letters(path):
            # matplotlib's own list is cached, and so misses fonts that were installed since.
            font_manager.fontManager.addfont(path)
            font = FT2Font(path)
            families = [*matplotlib.rcParams["font.family"], font.family_name]
            matplotlib.rcParams["font.family"] = families
            if _has_postscript_outlines(font):
                matplotlib.rcParams["pdf.fonttype"] = 3  # As type 42, its PDF would be invalid.
            if not (lacking := lacking - found):
                break
    return lacking


def width_in_letters(text: str) -> int:
    """Of the longest line. A Chinese character is as wide as two Latin letters."""
    lines = text.split("\n")
    return max(sum(1 + (east_asian_width(letter) in "WF") for letter in line) for line in lines)


def wrapped(text: str, letters: float) -> str:
    """In lines of about that width. Nothing is cut off."""
    per_line = letters * len(text) / max(width_in_letters(text.replace("\n", " ")), 1)
    return textwrap.fill(text, max(int(per_line), 1))


def _installed_fonts() -> list[str]:
    """Upright sans-serif faces first, and otherwise in an order that every run repeats."""

    def rank(path: str) -> tuple[bool, bool, str]:
        name = path.casefold()
        return "serif" in name, any(word in name for word in ("bold", "italic", "light")), path

    # These two kinds claim letters that they draw as boxes or cannot draw in a PDF.
    unfit = ("lastresort", "emoji")
    paths = font_manager.findSystemFonts()
    return sorted((p for p in paths if not any(word in p.casefold() for word in unfit)), key=rank)


def _has_postscript_outlines(font: FT2Font) -> bool:
    """Such fonts have version 0.5 of the table `maxp`, and TrueType fonts have 1.0."""
    table = font.get_sfnt_table("maxp")
    return table is None or table["version"][0] == 0


@cache
def _letters(path: str) -> frozenset[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # A damaged font is no reason to lose the figure.
        return frozenset()
    return frozenset(map(chr, font.get_charmap())) if font.scalable else frozenset()
