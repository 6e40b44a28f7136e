import shutil
import subprocess
import sys

from harness import PROJECT


def test_an_environment_that_the_user_made_is_not_replaced(tmp_path):
    shutil.copytree(PROJECT / "envs", tmp_path / "envs")
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/pyvenv.cfg").write_text("my own")
    command = [sys.executable, tmp_path / "envs/install.py", "requirements"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode and "./run did not make it" in run.stderr
    assert [file.read_text() for file in (tmp_path / ".venv").iterdir()] == ["my own"]
