"""A family's lookups on disk. Jobs map them into memory, and so read only what they use.

They are the fields of one record in a .npy file, since NumPy cannot map the arrays of a .npz file.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np


def save_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    values = {name: np.asarray(array) for name, array in arrays.items()}
    fields = np.dtype([(name, own.dtype, own.shape) for name, own in values.items()], align=True)
    record = np.zeros((), fields)
    for name, array in values.items():
        record[name] = array
    np.save(path, record, allow_pickle=False)


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays that `save_arrays` wrote. Changing one leaves the file as it is."""
    record = np.asarray(np.load(path, mmap_mode="c"))
    return {name: record[name] for name in record.dtype.names or ()}
