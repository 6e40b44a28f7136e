import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from conflab.jobs.arrays import load_arrays, save_arrays
from conflab.models.alternatives import conditions, continuous
from conflab.models.alternatives.rules import descending

KERNEL = """
import numpy as np
from conflab.models.alternatives.ordinal_report.by_target_kernel import average_over_noise

random, trials = np.random.default_rng(0).random, np.arange(50)
layout = random((1, 7)), 1, np.zeros((1, 2), int), np.array([0, 50]), random((50, 2)), trials
print(average_over_noise(random((1, 100, 4)), 8, 8, 0.3, 20.0, *layout).tolist())
"""


def test_a_job_that_compiles_gets_the_same_digits_as_one_that_finds_the_code_cached(tmp_path):
    command, env = [sys.executable, "-c", KERNEL], {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (subprocess.check_output(command, env=os.environ | env) for _ in range(2))
    assert list(tmp_path.rglob("*.nbc"))
    assert first == second


@pytest.mark.parametrize(("alternatives", "computed"), [(3, 0), (2, 1)])
def test_the_shared_readout_changes_no_table(shared, monkeypatch, alternatives, computed):
    trials = {"alternatives": [alternatives], "rival_area": [0.9], "dud_area": [0.4]}
    trials, names = {k: np.array(v) for k, v in trials.items()}, ["max", "difference"]
    alone, views, original = continuous.tabulate(trials, names), [], conditions.tabulate_readout
    monkeypatch.setattr(
        conditions, "tabulate_readout", lambda *args: views.extend(args[2]) or original(*args)
    )
    np.testing.assert_equal(continuous.tabulate(trials, names, shared=shared), alone)
    # Max's least value depends on the number of alternatives, and Difference's does not.
    assert len(views) == computed


@settings(deadline=None, derandomize=True, max_examples=40)
@given(
    st.dictionaries(
        st.text("ab (,.", min_size=1, max_size=70),
        arrays.arrays(st.sampled_from(["f4", "f8", "?", "U3"]), arrays.array_shapes(min_dims=0)),
    ),
    st.booleans(),
)
def test_saved_tables_come_back_aligned_and_leave_the_file_as_it_is(
    tmp_path_factory, tables, turned
):
    path = tmp_path_factory.mktemp("arrays") / "tables.npy"
    tables = {name: table.T if turned else table for name, table in tables.items()}
    save_arrays(path, tables)
    np.testing.assert_equal(load_arrays(path), tables)
    for table in load_arrays(path).values():
        assert table.flags.aligned and table.flags.c_contiguous
        table[...] = 0
    np.testing.assert_equal(load_arrays(path), tables)


@settings(deadline=None, derandomize=True)
@given(arrays.arrays(float, arrays.array_shapes(max_side=5), elements=st.floats(0, 1)))
def test_posteriors_are_ranked_as_numpy_sorts_them(q):
    np.testing.assert_array_equal(descending(q), -np.sort(-q))
