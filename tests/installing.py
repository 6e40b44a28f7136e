"""Install the project as users do. The tests that use this need a package index."""

import os
import shutil
import subprocess
import sys

from harness import PROJECT

UV = [sys.executable, "-m", "uv", "--quiet"]
LOCK = PROJECT / "envs" / "requirements.lock"
# connection-pool is plain Python, which its author publishes only as source.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "connection-pool"]


def run(command, folder=None, variables=None):
    """All that a command printed. It must succeed."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, cwd=folder, env=variables, **streams)
    assert done.returncode == 0, f"{command}\n{done.stdout[-5000:]}"
    return done.stdout


def shell_with(*programs):
    """The variables of a shell that has only the system's programs and those in these folders."""
    ours = ("PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE")
    variables = {name: value for name, value in os.environ.items() if name not in ours}
    return variables | {"PATH": os.pathsep.join([*map(str, programs), os.defpath])}


def environment_with(folder, *packages):
    """A new virtual environment's folder of programs."""
    run([*UV, "venv", "--python", sys.executable, folder])
    run([*UV, "pip", "install", "--python", folder, *packages])
    return folder / "bin"


def clone_into(folder):
    """What a clone would hold if the working tree were committed."""
    listed = run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], PROJECT)
    for name in listed.split("\0"):
        if (PROJECT / name).is_file() and not name.startswith("tests/"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
    return folder
