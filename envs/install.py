"""Bring `.venv` up to date with the lock files.

Whichever Python the machine has runs this, so it keeps to the standard library of Python 3.6.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
UV = ENVIRONMENT / "bin" / "uv"
# Made first, so that an interrupted installation is known to be ours too.
MARK = ENVIRONMENT / "partly.installed"
INSTALLER = "uv==0.14.0"
OLD_LINUX = ROOT / "envs" / "old-linux.txt"

# The Pythons for which the lock has wheels, and for each system the oldest glibc or macOS.
PYTHONS = ("3.11", "3.12", "3.13")
OLDEST = {
    ("Linux", "x86_64"): (2, 27),
    ("Linux", "aarch64"): (2, 27),
    ("Darwin", "x86_64"): (10, 16),  # This is macOS 11, as some Pythons call it.
    ("Darwin", "arm64"): (12, 0),
}
OLDEST_WITH_CONDA = {("Linux", "x86_64"): (2, 17)}
SUPPORTED = """conflab runs on:
  Linux with glibc 2.27 or newer, on x86-64 or ARM64 (on Windows, inside WSL);
  Linux with glibc 2.17 or newer on x86-64, if micromamba, mamba or conda is on the PATH;
  macOS 11 or newer on Intel, and 12 or newer on Apple silicon."""


def system_version() -> tuple:
    """The version of macOS or of glibc, and () if there is neither."""
    try:
        text = platform.mac_ver()[0] or os.confstr("CS_GNU_LIBC_VERSION") or ""
    except (AttributeError, OSError, ValueError):
        text = ""
    return tuple(map(int, re.findall(r"\d+", text)[:2]))


def conda_if_needed() -> str:
    """The conda to use if this system is too old for the wheels. Stops if nothing would work."""
    system, version = (platform.system(), platform.machine()), system_version()
    if system in OLDEST and version >= OLDEST[system]:
        return ""
    found = " ".join(system)
    if version:
        found += f" with {'macOS' if 'Darwin' in system else 'glibc'} {'.'.join(map(str, version))}"
    elif "Linux" in system:
        found += " without glibc"
    if system in OLDEST_WITH_CONDA and version >= OLDEST_WITH_CONDA[system]:
        for conda in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
            return conda
        found += " and no conda (on a cluster, `module avail` may list one)"
    sys.exit(f"Error: this is {found}. {SUPPORTED}")


def python_has_wheels() -> bool:
    """Builds for debugging or without the GIL have flags, and would need wheels of their own."""
    usual = sys.implementation.name == "cpython" and not sys.abiflags
    return usual and ".".join(platform.python_version_tuple()[:2]) in PYTHONS


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def create_with_another_python() -> None:
    """uv looks among the Pythons on this machine, and downloads one if none will do."""
    wanted = f"Python {PYTHONS[0]} to {PYTHONS[-1]}"
    print(f"The lock is for {wanted}. Finding or fetching one.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=ENVIRONMENT) as folder:
        venv.create(folder, symlinks=True, with_pip=True)
        pip = [f"{folder}/bin/python", "-m", "pip", "install", "--quiet", "--no-compile"]
        if sys.version_info < (3, 9):  # noqa: UP036
            run(*pip, "pip==21.3.1")  # The pip that came with these may not know uv's wheel.
        run(*pip, "--ignore-requires-python", INSTALLER)  # The program itself needs no Python.
        uv = [f"{folder}/bin/uv", "venv", "--quiet", "--no-project", "--allow-existing", "--seed"]
        request = f"cpython>={PYTHONS[0]},<={PYTHONS[-1]}.99"
        if subprocess.call([*uv, "--python", request, str(ENVIRONMENT)]):
            sys.exit(f"Error: could not get {wanted}. Name one, as in: PYTHON=python3.13 ./run")


def install_from_conda(conda: str) -> None:
    # By this file, conda takes a folder for an environment of its own.
    (ENVIRONMENT / "conda-meta").mkdir(exist_ok=True)
    (ENVIRONMENT / "conda-meta" / "history").touch()
    channel = ["--override-channels", "--channel", "conda-forge"]
    run(
        conda, "install", "--quiet", "--yes", "--prefix", ENVIRONMENT, *channel, "--file", OLD_LINUX
    )


def create(conda: str) -> None:
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    ENVIRONMENT.mkdir(exist_ok=True)
    MARK.touch()
    if conda:
        install_from_conda(conda)
    elif python_has_wheels():
        venv.create(ENVIRONMENT, symlinks=True, with_pip=True)
    else:
        create_with_another_python()
    run(PYTHON, "-m", "pip", "install", "--quiet", INSTALLER)


def install(lock: Path) -> None:
    """Install `lock` and the checkout itself, unless that was already done here."""
    # The checkout's path counts because a virtual environment cannot be moved.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes())
    wanted.update(lock.read_bytes() + OLD_LINUX.read_bytes())
    stamp = ENVIRONMENT / f"{lock.stem}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    conda, stamps = conda_if_needed(), set(ENVIRONMENT.glob("*.installed"))
    if any(ENVIRONMENT.glob("*")) and not stamps:
        sys.exit("Error: .venv is there already, and ./run did not make it. Move it away.")
    print(f"Installing {lock.relative_to(ROOT)} into .venv", file=sys.stderr)
    # Where no installation has ever ended, the environment's Python may have been the cause.
    if not (PYTHON.exists() and UV.exists() and stamps - {MARK}):
        create(conda)
    elif conda:
        install_from_conda(conda)
    uv = [UV, "pip", "install", "--quiet", "--python", PYTHON, "--no-deps"]
    run(*uv, "--editable", ROOT)
    from_conda = ["--excludes", OLD_LINUX] if conda else []
    run(*uv, "--compile-bytecode", "--require-hashes", "-r", lock, *from_conda)
    # Every job is a new process, and some machines stop Python from saving bytecode by itself.
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "workflow" / "conflab"], check=False)
    stamp.write_text(wanted.hexdigest())


def main(lock: str) -> None:
    if os.name != "posix":
        sys.exit(f"Error: this is {platform.system()}. {SUPPORTED}")
    import fcntl

    with (ROOT / ".venv.lock").open("w") as guard:
        fcntl.flock(guard, fcntl.LOCK_EX)
        try:
            install(ROOT / "envs" / f"{lock}.lock")
        except subprocess.CalledProcessError:
            sys.exit("Could not install the environment; the installer's message is above.")


if __name__ == "__main__":
    main(sys.argv[1])
