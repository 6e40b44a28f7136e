"""No figure has text that is cut off, too small, or on top of other text.

The figures come from each study's outputs.yaml, so a new study is checked with no change here.
"""

from itertools import product

import matplotlib
import numpy as np
import pandas as pd
import pytest

from conflab.engine.plan import Plan
from conflab.jobs.declared import call
from conflab.jobs.files import read_inputs
from conflab.jobs.job import Job
from conflab.lab.analyses.descriptives import means
from conflab.plots import style
from conflab.plots.sheet import Sheet
from legibility import faults


@pytest.fixture(autouse=True)
def styled():
    with matplotlib.rc_context(style.RC):
        yield


def one_figure_for_each_function():
    plan, jobs = Plan(), {}
    for wildcards, job in plan.jobs["figure"].items():
        names, settings = dict(wildcards), job.settings
        name = f"{names['study']}/figures/{names['figure']}"
        if f"results/{name}.pdf" in plan.targets(demo=True):
            jobs.setdefault(settings["function"], (name, settings, job.inputs))
    return jobs.values()


def test_the_studies_figures_are_legible(demo):
    figures = one_figure_for_each_function()
    tables = {path for *_, inputs in figures for paths in inputs.values() for path in paths}
    if missing := sorted(path for path in tables if not (demo.path / path).exists()):
        demo.build(*missing)
    found = {}
    for name, settings, inputs in figures:
        paths = {key: [demo.path / path for path in own] for key, own in inputs.items()}
        sheet = call(settings, read_inputs(Job(settings, paths, {}, {})), Sheet)
        sheet.banner("Simulated data")
        found[name] = faults(sheet)
    assert len(found) > 40
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda axes: axes.set_title("A very long title " * 5), "cut off"),
        (lambda axes: axes.set_xticks([0.5, 0.51], ["left", "right"]), "overlap: left / right"),
        (lambda axes: axes.set_xlabel("Time", size=5), "too small: Time"),
    ],
)
def test_each_kind_of_fault_is_found(spoil, fault):
    sheet = Sheet("a", 2, 2)
    spoil(sheet["a"].axes)
    (found,) = faults(sheet)
    assert found.startswith(fault)


def test_a_heading_and_a_banner_cover_nothing():
    sheet = Sheet("a", 2)
    sheet["a"].describe(title="Title")
    sheet.heading("Heading")
    sheet.banner("Banner")
    assert faults(sheet) == []


@pytest.mark.parametrize("measures", [["confidence"], list(style.MEASURE_LABELS)])
def test_a_labs_long_names_fit(measures):
    factors = ["stimulus_onset_asynchrony_ms", "feedback"]
    levels = [f"feedback after trial {number}" for number in range(7)]
    table = pd.DataFrame(product([50, 100], levels, measures), columns=[*factors, "measure"])
    table = table.assign(mean=0.5, ci_low=0.4, ci_high=0.6, n=12, interval="within")
    assert faults(means(table, table, factors, [], [1, 4], {})) == []


@pytest.mark.parametrize("limits", [(1e-6, 1), (0.001, 0.2), (0.11, 0.13), (3, 19), (0.4, 3000)])
def test_a_narrow_logarithmic_axis_has_two_labels_or_more_and_none_overlap(limits):
    sheet = Sheet("a", 1.8, 1.8)
    sheet["a"].log_scale("x", "y")
    sheet["a"].axes.set(xlim=limits, ylim=limits)
    assert faults(sheet) == []
    assert min(len(sheet["a"].axes.get_xticks()), len(sheet["a"].axes.get_yticks())) >= 2


@pytest.mark.parametrize("scale", ["log_scale", "round_ticks"])
def test_round_ticks_never_overlap_whatever_the_limits(scale):
    rng, sheet = np.random.default_rng(1), Sheet("a", 1.4, 1.4)
    getattr(sheet["a"], scale)("x", "y")
    lows, spans = 10 ** rng.uniform(-2, 2, 25), 10 ** rng.uniform(-1.5, 1, 25)
    for limits in [(0.0362, 0.0448), *zip(lows, lows * (1 + spans), strict=True)]:
        sheet["a"].axes.set(xlim=limits, ylim=limits)
        assert [fault for fault in faults(sheet) if fault.startswith("overlap")] == [], limits
        assert len(sheet["a"].axes.get_xticks())


@pytest.mark.filterwarnings("error::UserWarning")
def test_polish_and_russian_letters_are_drawn(tmp_path):
    sheet = Sheet("a", 2)
    sheet["a"].describe("Łódź", "Уверенность")
    sheet.save({kind: tmp_path / f"figure.{kind}" for kind in ("pdf", "png")})
    assert b"LastResort" not in (tmp_path / "figure.pdf").read_bytes()
