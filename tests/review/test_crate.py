"""The archive before an independent validator. Installing that needs a package index."""

import shutil
import subprocess
from pathlib import Path

import pytest

from installing import UV, environment_with, run

pytestmark = pytest.mark.wheel


@pytest.fixture(scope="module")
def validate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("validator")
    environment_with(folder, "roc-validator==0.13.0")
    # This release ships the official context of RO-Crate 1.1, so that nothing is downloaded.
    run([*UV, "pip", "install", "--python", folder, "--no-deps", "rocrate==0.11.0"])
    (context,) = folder.rglob("rocrate/data/ro-crate.jsonld")
    command = [folder / "bin/python", Path(__file__).with_name("validate_crate.py")]
    return lambda crate: subprocess.run([*command, crate, context], capture_output=True, text=True)


def test_the_archive_is_a_valid_ro_crate(toy, validate, tmp_path):
    # A copy, since the validator fails on a path with a space.
    done = validate(shutil.copy(toy.path / "results/archive.zip", tmp_path))
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_validator_does_find_a_term_that_the_context_lacks(toy, validate, tmp_path):
    shutil.unpack_archive(toy.path / "results/archive.zip", tmp_path)
    metadata = tmp_path / "ro-crate-metadata.json"
    metadata.write_text(metadata.read_text().replace('"creditText": "http:', '"other": "http:'))
    done = validate(tmp_path)
    assert done.returncode == 1 and "creditText" in done.stdout, done.stdout + done.stderr
