"""The archive before an independent validator. Installing that needs a package index."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.wheel
UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.fixture(scope="module")
def validate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("validator")
    install = [*UV, "pip", "install", "--python", folder]
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*install, "roc-validator==0.13.0"], check=True)
    # This release ships the official context of RO-Crate 1.1, so that nothing is downloaded.
    subprocess.run([*install, "--no-deps", "rocrate==0.11.0"], check=True)
    (context,) = folder.rglob("rocrate/data/ro-crate.jsonld")
    command = [folder / "bin/python", Path(__file__).with_name("validate_crate.py")]
    return lambda crate: subprocess.run([*command, crate, context], capture_output=True, text=True)


def test_the_archive_is_a_valid_ro_crate(toy, validate, tmp_path):
    # A copy, since the validator fails on a path with a space.
    run = validate(shutil.copy(toy.path / "results/archive.zip", tmp_path))
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_validator_does_find_a_term_that_the_context_lacks(toy, validate, tmp_path):
    shutil.unpack_archive(toy.path / "results/archive.zip", tmp_path)
    metadata = tmp_path / "ro-crate-metadata.json"
    metadata.write_text(metadata.read_text().replace('"creditText": "http:', '"other": "http:'))
    run = validate(tmp_path)
    assert run.returncode == 1 and "creditText" in run.stdout, run.stdout + run.stderr
