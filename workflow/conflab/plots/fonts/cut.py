"""Remake this folder's fonts: python -m conflab.plots.fonts.cut

They are DejaVu Sans, cut down to the letters and signs that figures usually need. Embedding the
whole font in a PDF takes longer than drawing most figures. Other characters still come from it.
"""

import shutil
from pathlib import Path

import matplotlib
from fontTools import subset  # type: ignore[import-untyped]

from conflab.plots import style

# Latin-1, Greek, dashes and quotes, primes, subscripts, arrows, and a few signs.
CHARACTERS = "20-7E,A0-FF,391-3C9,2010-2026,2032-2033,2080-2089,2190-2193,2212,2248,2260-2265"
# The entries of the name table that hold the family. A PDF still names the font DejaVuSans.
NAME_IDS = (1, 16)


def main() -> None:
    source = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    options = subset.Options(legacy_kern=True, notdef_outline=True)
    options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]
    for original, target in zip(("", "-Bold"), style.FONT_FILES, strict=True):
        font = subset.load_font(source / f"DejaVuSans{original}.ttf", options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
        cutter.subset(font)
        for entry in font["name"].names:
            if entry.nameID in NAME_IDS:
                entry.string = str(entry).replace("DejaVu", "Conflab")
        font.save(target)
    shutil.copy(source / "LICENSE_DEJAVU", Path(__file__).parent)


if __name__ == "__main__":
    main()
