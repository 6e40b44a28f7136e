"""Each colour is defined once, has one kind of meaning, and survives colour blindness."""

import re
from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from conflab.models.rating.family import FAMILY as RATINGS
from conflab.plots import style
from harness import PROJECT

SETS = {
    "rules": set(style.RULE_COLOURS.values()),
    "observers": set(style.OBSERVER_COLOURS.values()),
    "ratings": {about.colour for about in RATINGS.models.values()},
    "series": set(style.SERIES_COLOURS),
    "verdicts": set(style.VERDICT_COLOURS.values()),
}
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, vision):
    """In CIELAB, where a distance of about 2 is just noticeable."""
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(VISION[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def nearest(colours, vision):
    return min(
        np.linalg.norm(seen(a, vision) - seen(b, vision)) for a, b in combinations(colours, 2)
    )


@pytest.mark.parametrize("name", SETS)
def test_the_colours_of_a_set_differ_for_every_reader(name):
    assert min(nearest(SETS[name], vision) for vision in VISION) > 15


def test_a_red_and_a_green_that_are_easily_confused_would_fail():
    pair = ["#D62728", "#2CA02C"]
    assert nearest(pair, "deuteranopia") < 15 < nearest(pair, "normal")


def test_no_colour_is_in_two_sets():
    assert not any(one & other for one, other in combinations(SETS.values(), 2))


def test_only_the_style_and_the_families_define_colours():
    files = (PROJECT / "workflow" / "conflab").rglob("*.py")
    coloured = [file.name for file in files if re.search(r'"#[0-9A-Fa-f]{6}"', file.read_text())]
    assert set(coloured) == {"style.py", "family.py"}
