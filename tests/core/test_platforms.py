"""Every system and Python that ./run accepts can be installed, and the others are told so."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import PROJECT
from installing import LOCK, UV, WHEELS_ONLY, clone_into, run, shell_with

INSTALL = runpy.run_path(PROJECT / "envs" / "install.py")
# uv's names. Its oldest glibc after 2.17 is 2.28, so the wheels' own tags must vouch for 2.27.
TARGETS = {
    ("Linux", "x86_64"): "x86_64-manylinux_2_28",
    ("Linux", "aarch64"): "aarch64-manylinux_2_28",
    ("Darwin", "x86_64"): "x86_64-apple-darwin",
    ("Darwin", "arm64"): "aarch64-apple-darwin",
}
PRETEND = """
import os, platform, runpy, sys
system, machine, version, python = sys.argv[1:]
platform.system, platform.machine = lambda: system, lambda: machine
platform.mac_ver = lambda: (version * (system == "Darwin"), "", "")
platform.python_version_tuple = lambda: python.split(".")
os.confstr = lambda name: version
sys.argv[1:] = ["requirements"]
runpy.run_path("envs/install.py", run_name="__main__")
"""


def pretending(system, machine, version, python="3.11.0"):
    """The command that ./run starts with, as on another machine."""
    return [sys.executable, "-c", PRETEND, system, machine, version, python]


def dry_run(tmp_path, target, python, *options, variables=None):
    where = ["--python", sys.executable, "--target", tmp_path, "--python-platform", target]
    command = [*UV, "pip", "install", "--dry-run", *where, "--python-version", python]
    run([*command, *WHEELS_ONLY, "--require-hashes", "-r", LOCK, *options], variables=variables)


@pytest.mark.parametrize(
    ("machine", "named"),
    [
        (("Linux", "x86_64", "glibc 2.17"), "glibc 2.17 and no conda"),
        (("Linux", "x86_64", "glibc 2.12"), "glibc 2.12."),
        (("Linux", "x86_64", ""), "without glibc"),
        (("Linux", "aarch64", "glibc 2.26"), "aarch64 with glibc 2.26."),
        (("Linux", "ppc64le", "glibc 2.34"), "ppc64le"),
        (("Darwin", "x86_64", "10.15.7"), "macOS 10.15."),
        (("Darwin", "arm64", "11.7"), "macOS 11.7."),
    ],
)
def test_an_unsupported_machine_is_told_what_is_supported(tmp_path, machine, named):
    shutil.copytree(PROJECT / "envs", tmp_path / "envs")
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": ""}, "text": True}
    done = subprocess.run(pretending(*machine), stderr=subprocess.PIPE, **options)
    assert done.returncode and named in done.stderr and INSTALL["SUPPORTED"] in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.wheel
@pytest.mark.parametrize("python", INSTALL["PYTHONS"])
@pytest.mark.parametrize("system", INSTALL["OLDEST"], ids="-".join)
def test_the_lock_has_wheels(tmp_path, system, python):
    macos = "{}.{}".format(*max(INSTALL["OLDEST"][system], (11, 0)))
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    dry_run(tmp_path, TARGETS[system], python, variables=variables)


@pytest.mark.wheel
def test_conda_has_what_the_lock_lacks_for_old_glibc(tmp_path):
    old = INSTALL["OLD_LINUX"]
    with pytest.raises(AssertionError, match=r"wheel|binary"):
        dry_run(tmp_path, "x86_64-manylinux_2_17", "3.11")
    dry_run(tmp_path, "x86_64-manylinux_2_17", "3.11", "--no-deps", "--excludes", old)
    if not shutil.which("micromamba"):
        pytest.skip("needs micromamba")
    create = ["micromamba", "create", "--dry-run", "--yes", "--prefix", tmp_path / "conda"]
    channel = ["--override-channels", "--channel", "conda-forge"]
    variables = os.environ | {"CONDA_OVERRIDE_GLIBC": "2.17"}
    run([*create, *channel, "--file", old], variables=variables)


@pytest.mark.wheel
def test_a_python_without_wheels_finds_one_that_has_them(tmp_path):
    clone = clone_into(tmp_path / "clone")
    # The lock itself is installed in another test, and takes long.
    (clone / "envs" / "requirements.lock").write_text("")
    shell = shell_with(Path(sys.executable).parent) | {"UV_PYTHON_DOWNLOADS": "never"}
    printed = run(pretending("Linux", "x86_64", "glibc 2.36", python="3.15.0"), clone, shell)
    assert "Finding or fetching" in printed
    version = run([clone / ".venv/bin/python", "--version"]).split()[1]
    assert version.rpartition(".")[0] in INSTALL["PYTHONS"]
    assert (clone / ".venv/requirements.installed").exists()
