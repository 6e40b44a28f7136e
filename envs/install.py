"""Bring `.venv` up to date with the lock files. Uses the standard library only."""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
# Made first, so that an interrupted installation is known to be ours too.
MARK = ENVIRONMENT / "partly.installed"
INSTALLER = "uv==0.14.0"


def install(lock: Path) -> None:
    """Install `lock` and the checkout itself, unless that was already done here."""
    # The checkout's path counts because a virtual environment cannot be moved.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes())
    wanted.update(lock.read_bytes())
    stamp = ENVIRONMENT / f"{lock.stem}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    if any(ENVIRONMENT.glob("*")) and not any(ENVIRONMENT.glob("*.installed")):
        sys.exit("Error: .venv is there already, and ./run did not make it. Move it away.")
    print(f"Installing {lock.relative_to(ROOT)} into .venv", file=sys.stderr)
    if not (PYTHON.exists() and (ENVIRONMENT / "bin" / "uv").exists()):
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        ENVIRONMENT.mkdir(exist_ok=True)
        MARK.touch()
        venv.create(ENVIRONMENT, symlinks=True, with_pip=True)
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", INSTALLER], check=True)
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--quiet", "--python", str(PYTHON)]
    subprocess.run([*uv, "--no-deps", "--editable", ROOT], check=True)
    subprocess.run([*uv, "--compile-bytecode", "--require-hashes", "-r", lock], check=True)
    # Every job is a new process, and some machines stop Python from saving bytecode by itself.
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "workflow" / "conflab"], check=False)
    stamp.write_text(wanted.hexdigest())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("conflab needs Python 3.11 or newer. Name one, as in: PYTHON=python3.11 ./run")
    with (ROOT / ".venv.lock").open("w") as guard:
        fcntl.flock(guard, fcntl.LOCK_EX)
        try:
            install(ROOT / "envs" / f"{sys.argv[1]}.lock")
        except subprocess.CalledProcessError:
            sys.exit("Could not install the environment; the installer's message is above.")
