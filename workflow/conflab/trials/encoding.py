"""A file's bytes, or its text as UTF-8 with plain line ends."""

import gzip
import io
import logging
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from bs4.dammit import UnicodeDammit

from conflab.errors import InputError

MAX_BYTES = 4 * 10**9
PIECE_BYTES = 2**20
# The most that is held of a packed file whose whole size is not known yet.
UNMEASURED_BYTES = 200 * 2**20
ZIP_SIGNATURE = b"PK\x03\x04"
# Tried in this order, unless the file has a byte-order mark.
ENCODINGS = ["utf-8", "cp1252", "latin-1"]
logging.getLogger("bs4.dammit").disabled = True  # It reports an empty file as undecodable.


def as_text(path: Path, raw: bytes) -> bytes:
    text = UnicodeDammit(raw, user_encodings=ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{path} is not text in a known encoding. Save it as 'CSV UTF-8'.")
    # Windows's line ends first, which is much faster than the pattern.
    return re.sub(rb"\r+\n?", b"\n", text.replace("\r\n", "\n").encode())


def read_bytes(path: Path) -> bytes:
    """A file whose name ends in .gz is unpacked. The limit is on the size after unpacking."""
    try:
        _limit_size(path, path.stat().st_size)
        raw = _gunzip(path) if path.suffix.lower() == ".gz" else path.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is not a whole gzip file. Copy it again, or rename it.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except MemoryError:
        raise InputError(f"{path} does not fit in memory. Split it, or allow more.") from None
    if raw.startswith(ZIP_SIGNATURE):
        # A workbook, which lists the sizes of its parts. Its reader reports a damaged one.
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(raw)) as book:
            _limit_size(path, sum(part.file_size for part in book.infolist()))
    return raw


def _gunzip(path: Path) -> bytes:
    """gzip does not store sizes above 4 GB, so a large file is measured before it is kept."""
    with gzip.open(path) as file:
        pieces, size = [], 0
        while piece := file.read(PIECE_BYTES):
            _limit_size(path, size := size + len(piece))
            if size <= UNMEASURED_BYTES:
                pieces.append(piece)
        if size <= UNMEASURED_BYTES:
            return b"".join(pieces)
        pieces.clear()
        file.seek(0)
        return file.read(size)


def _limit_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} is above the limit of {MAX_BYTES / 1e9:g} GB. Split it.")
