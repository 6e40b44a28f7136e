"""How the hot loops are compiled, and their machine code is kept for later jobs.

Only an edit to this file or to a kernel's own makes it compile again. So a kernel takes its helpers
and its constants from its own file, and everything else as arguments.
"""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_features, get_host_cpu_name

# Fused and reordered arithmetic, and no check for a zero divisor, let loops be vectorised.
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# For kernels to call; Python cannot. Unless it is inlined, a job that compiles a kernel runs
# another copy of the helper than a job that loads it, and the two round differently.
helper = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)  # type: ignore[call-overload]


def kernel(function: Callable[..., Any]) -> Any:
    """Compile `function` when it is first called, or load what an earlier job compiled.

    numba names a function's cache files after it, and numbers its versions in the order of their
    arrival. Two jobs that compile at once can then take the same number, and one that is killed can
    leave a number that leads to old code. So each version gets a name of its own, with a digest of
    all that its machine code depends on. Whoever writes a file then writes the same code.
    """
    sources = [Path(file).read_bytes() for file in (__file__, inspect.getfile(function))]
    compiled: Any = numba.njit(function, **_OPTIONS)
    compile_or_load = compiled.compile

    def under_its_own_name(argument_types: Any) -> Any:
        processor = get_host_cpu_name(), get_host_cpu_features().flatten()
        version = repr((sources, argument_types, processor, numba.__version__))
        digest = hashlib.sha256(version.encode()).hexdigest()[:16]
        function.__qualname__ = f"{function.__name__}_{digest}"
        compiled.enable_caching()
        return compile_or_load(argument_types)

    compiled.compile = under_its_own_name
    return compiled
