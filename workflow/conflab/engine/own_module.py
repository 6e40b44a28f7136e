"""A lab's own Python file, as a module that is named by the digest of its text.

`conflab run` keeps a copy under cache/, and jobs run that copy. So no setting holds the file's
folder, and an edit during a run cannot change what the waiting jobs do.
"""

import hashlib
import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from conflab.errors import InputError

PREFIX = "conflab.own_"
COPIES = Path("cache", "own_code")


def import_module(name: str) -> ModuleType:
    """One of conflab's modules, or a lab's own file."""
    if name.startswith(PREFIX) and name not in sys.modules:
        return run_source(*read_copy(name.removeprefix(PREFIX)))
    return sys.modules.get(name) or importlib.import_module(name)


def digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


def run_source(file: str, source: bytes) -> ModuleType:
    """`file` is the name, without a folder, that messages give it."""
    module = ModuleType(PREFIX + digest(source))
    sys.modules[module.__name__] = module  # A dataclass looks for its module there.
    with explained(file):
        exec(compile(source, file, "exec"), vars(module))
    return module


def keep_copy(file: str, source: bytes) -> None:
    folder = COPIES / digest(source)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / file).is_file() or (folder / file).read_bytes() != source:
        (folder / file).write_bytes(source)


def read_copy(sha256: str) -> tuple[str, bytes]:
    """The name and the text of the file that has this digest."""
    for path in (COPIES / sha256).glob("*"):
        if path.is_file() and digest(source := path.read_bytes()) == sha256:
            return path.name, source
    raise InputError(
        f"The copy of the study's own code in {COPIES} is gone or changed. "
        "Use: conflab run STUDY.yaml"
    )


@contextmanager
def explained(place: str = "") -> Iterator[None]:
    """Report an error in a lab's own code as bad input, with the last line of it that ran.

    An error that passed through none of its lines is put down to `place`, if there is one.
    """
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == place:
            place, problem = f"{place}, line {error.lineno}", f"SyntaxError: {error.msg}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__name__", "").startswith(PREFIX):
                place = f"{frame.f_code.co_filename}, line {line}"
        if not place:
            raise
        raise InputError(f"{place}: {problem.rstrip('.')}. Correct it, and run again.") from error
