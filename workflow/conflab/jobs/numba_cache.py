"""Make numba's cache safe for jobs that compile at the same time, or are killed while they do.

numba numbers a function's compiled files 1, 2, ..., and lists a file in the index before writing
it. Two jobs with different argument types or processors can both take number 1, and after an edit
the index can point to the old code. Here a file is named after what it holds, and written first.
The worst that a race can then do is to lose an entry, which is compiled again.
"""

import hashlib
import importlib
from typing import Any


def make_safe() -> None:
    # By name, so that numba does not enter the fingerprint of every job.
    importlib.import_module("numba.core.caching").IndexDataCacheFile.save = _save


def _save(cache: Any, key: Any, data: Any) -> None:
    digest = hashlib.sha256(repr((key, cache._source_stamp, cache._version)).encode()).digest()
    name = cache._data_name(int.from_bytes(digest[:8]))
    cache._save_data(name, data)
    cache._save_index(cache._load_index() | {key: name})
