"""How the hot loops are compiled.

numba's cache notices edits only in a kernel's own file. So a kernel takes its helpers and its
constants from that file, and everything else as arguments. After changing the options
here, delete the __pycache__ folders.
"""

from typing import Any

from numba import njit

# Fused and reordered arithmetic, and no check for a zero divisor, let loops be vectorised.
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}

kernel = njit(cache=True, **_OPTIONS)
# For kernels to call; Python cannot. Unless it is inlined, a job that compiles a kernel runs
# another copy of the helper than a job that loads it, and the two round differently.
helper = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)  # type: ignore[call-overload]
