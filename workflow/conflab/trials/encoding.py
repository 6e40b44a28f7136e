"""A file's bytes, or its text as UTF-8 with plain line ends."""

import gzip
import logging
import re
import zlib
from pathlib import Path

from bs4.dammit import UnicodeDammit

from conflab.errors import InputError

MAX_BYTES = 4 * 10**9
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
    """A file whose name ends in .gz is unpacked."""
    try:
        _limit_size(path, path.stat().st_size)
        raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is not a whole gzip file. Copy it again, or rename it.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    _limit_size(path, len(raw))
    return raw


def _limit_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} is above the limit of {MAX_BYTES / 1e9:g} GB. Split it.")
