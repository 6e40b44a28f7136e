"""Which code a result depends on, found by reading imports without running them."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from conflab.engine.environment import library_version
from conflab.engine.locations import PACKAGE
from conflab.engine.own_module import import_module
from conflab.errors import InputError

# A new version of one of these can change a number, a pixel or a page.
NUMERICAL_LIBRARIES = {"matplotlib", "numba", "numpy", "pandas", "pingouin", "scipy", "statsmodels"}
LIBRARIES = {*NUMERICAL_LIBRARIES, "jinja2"}


def fingerprint(modules: Iterable[str]) -> dict[str, str]:
    """A digest of `modules` and all they import from conflab, and their libraries' versions."""
    return dict(_fingerprint(frozenset(modules)))


def load_function(reference: str) -> Any:
    """The object that `module:name` stands for."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module), name)


def sources(modules: Iterable[str]) -> dict[str, bytes]:
    """The text of each module that the fingerprint of `modules` covers."""
    ours = sorted(name for name in _reached(frozenset(modules)) if name.startswith("conflab"))
    return {module: _source(module) for module in ours}


@cache
def _fingerprint(modules: frozenset[str]) -> dict[str, str]:
    digest = hashlib.sha256()
    for module, source in sources(modules).items():
        digest.update(module.encode() + source)
    used = LIBRARIES & _reached(modules)
    if used & NUMERICAL_LIBRARIES:  # They all compute with NumPy.
        used.add("numpy")
    versions = {name: library_version(name) for name in sorted(used)}
    return {"conflab": digest.hexdigest(), **versions}


@cache
def _reached(modules: frozenset[str]) -> set[str]:
    """`modules`, all of conflab's that they import in turn, and the libraries that those use."""
    reached: set[str] = set()
    waiting, draws = list(modules), "conflab.steps.figure" in modules
    while waiting:
        module = waiting.pop()
        if module not in reached:
            reached.add(module)
            waiting += _imports(module)[draws] if module.startswith("conflab") else ()
    return reached


@cache
def _imports(module: str) -> dict[bool, tuple[str, ...]]:
    """What `module` imports and the package that holds it, for a job that draws and for others."""
    package, syntax = [*filter(None, [module.rpartition(".")[0]])], _syntax(module)
    return {draws: (*package, *imports_in(syntax, draws)) for draws in (False, True)}


def imports_in(syntax: ast.Module, draws: bool = True) -> tuple[str, ...]:
    """The conflab modules, and the top-level names of the other packages, that a file imports."""
    names = []
    for node in _statements(syntax, draws):
        if isinstance(node, ast.Import):
            names += [item.name for item in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{item.name}" for item in node.names)]
    ours = {name for name in names if name.startswith("conflab") and _file(name)}
    return (*ours, *{name.partition(".")[0] for name in names if name})


def _statements(node: ast.AST, draws: bool) -> Iterator[ast.AST]:
    """The statements within `node`. Expressions hold no imports, and are skipped for speed."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr) and (draws or not _only_for_figures(child)):
            yield child
            yield from _statements(child, draws)


def _only_for_figures(node: ast.AST) -> bool:
    """Whether a statement is a function that draws an analysis's figure, or serves annotations.

    Its imports are left out of a table's digest, so that editing a plot reruns no table.
    """
    match node:
        case ast.If(test=ast.Name("TYPE_CHECKING"), orelse=[]):
            return True
        case ast.FunctionDef(decorator_list=[ast.Call(ast.Attribute(attr="figure"))]):
            return True
    return False


def _syntax(module: str) -> ast.Module:
    """A module's syntax tree. Caching hundreds of them would slow down garbage collection."""
    return ast.parse(_source(module), filename=str(_file(module)))


@cache
def _source(module: str) -> bytes:
    file = _file(module)
    if file is None:
        raise InputError(f"There is no module '{module}'. Check its name in the study's files.")
    return file.read_bytes()


@cache
def _file(module: str) -> Path | None:
    stem = PACKAGE.parent.joinpath(*module.split("."))
    candidates = (stem.with_suffix(".py"), stem / "__init__.py")
    return next((file for file in candidates if file.is_file()), None)
