"""The ways in which numba's cache could hand a job the wrong machine code."""

import os
import shutil
import subprocess
import sys

import pytest

from conflab.models import compiling

KERNEL = """
from compiling import kernel

@kernel
def doubled(x):
    return 2 * x
"""
JOB = "from own import doubled as f; print(*(f(x) for x in {}), sum(f.stats.cache_misses.values()))"


@pytest.fixture
def job(tmp_path):
    """Starts a job, which prints its results and how often it had to compile."""
    shutil.copy(compiling.__file__, tmp_path)
    (tmp_path / "own.py").write_text(KERNEL)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path)}

    def start(*arguments, folder=tmp_path):
        command = [sys.executable, "-B", "-c", JOB.format(arguments)]
        return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE)

    return start


def printed(process):
    return process.communicate()[0].decode().split()


def test_jobs_that_compile_at_once_write_different_files_for_all_later_ones(job, tmp_path):
    assert list(map(printed, [job(3), job(0.25)])) == [["6", "1"], ["0.5", "1"]]
    # Each index lists one version, so the order of arrival cannot decide which file is whose.
    assert len(list(tmp_path.rglob("*.nbi"))) == len(list(tmp_path.rglob("*.1.nbc"))) == 2
    assert printed(job(3, 0.25, folder=tmp_path.parent)) == ["6", "0.5", "0"]


def test_an_edit_compiles_again_and_a_kill_then_does_not_bring_back_the_old_code(job, tmp_path):
    printed(job(3))
    old = {file: file.read_bytes() for file in tmp_path.rglob("*.nbc")}
    with (tmp_path / "compiling.py").open("a") as file:
        file.write("EDITED = True\n")
    assert printed(job(3)) == ["6", "1"]
    (tmp_path / "own.py").write_text(KERNEL.replace("2 * x", "3 * x"))
    printed(job(3))
    # As if the job had been killed between writing the index and writing the code.
    for file in tmp_path.rglob("*.nbc"):
        file.unlink()
    for file, code in old.items():
        file.write_bytes(code)
    assert printed(job(3)) == ["9", "1"]
