"""A model family's tables: .npz files that jobs map into memory, and so read only where needed."""

import struct
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

# In bytes: a ZIP member's header up to its name, and the field that `force_zip64` adds to it.
HEADER, ZIP64_FIELD = 30, 20
# The type of the field with which zipalign pads a header.
PADDING = 0xD935


def save_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """As np.savez does, but with each array at an aligned position."""
    with path.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            info = zipfile.ZipInfo(f"{name}.npy")
            end = file.tell() + HEADER + len(info.filename.encode()) + ZIP64_FIELD + 4
            gap = -end % npy.ARRAY_ALIGN
            info.extra = struct.pack("<HH", PADDING, gap) + bytes(gap)
            with archive.open(info, "w", force_zip64=True) as member:
                npy.write_array(member, np.asarray(array), version=(2, 0), allow_pickle=False)


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays that `save_arrays` wrote. Changing one leaves the file as it is."""
    arrays = {}
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        mapped = np.memmap(file, mode="c")
        for info in archive.infolist():
            file.seek(info.header_offset + HEADER - 4)
            file.seek(sum(struct.unpack("<HH", file.read(4))) + npy.MAGIC_LEN, 1)
            shape, fortran, dtype = npy.read_array_header_2_0(file)
            array = np.ndarray(shape, dtype, mapped, file.tell(), order="F" if fortran else "C")
            arrays[info.filename.removesuffix(".npy")] = array
    return arrays
