"""A file's text as UTF-8 with plain line ends, in blocks, so that a large one is never held."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from conflab.errors import InputError

MAX_BYTES = 4 * 10**9
BLOCK_BYTES = 2**20
GZIP_SIGNATURE = b"\x1f\x8b"
BYTE_ORDER_MARK = "\ufeff".encode()

# Each call goes through the text from its start, in blocks of whole lines.
Text = Callable[[], Iterable[bytes]]


def open_text(path: Path) -> Text:
    """Whatever the file's encoding, and whether or not it is packed by gzip."""
    if all(map(_is_utf8, _blocks(path))):
        return lambda: _plain(path, _blocks(path))
    return partial(iter, list(_plain(path, [_recoded(b"".join(_blocks(path)))])))


def as_file(blocks: Iterable[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Stream(blocks))


def read_bytes(path: Path, count: int = -1) -> bytes:
    with _readable(path):
        _limit_size(path, path.stat().st_size)
        with path.open("rb") as file:
            return file.read(count)


def _blocks(path: Path) -> Iterator[bytes]:
    opener = gzip.open if read_bytes(path, len(GZIP_SIGNATURE)) == GZIP_SIGNATURE else open
    with _readable(path), opener(path, "rb") as file:
        while block := file.read(BLOCK_BYTES) + file.readline(MAX_BYTES):
            _limit_size(path, file.tell())
            yield block


def _plain(path: Path, blocks: Iterable[bytes]) -> Iterator[bytes]:
    for number, block in enumerate(blocks):
        if b"\0" in block:
            raise InputError(f"{path} is not text in a known encoding. Save it as 'CSV UTF-8'.")
        if b"\r" in block:  # Windows's line ends first, which is much faster than the pattern.
            block = block.replace(b"\r\n", b"\n")
        if b"\r" in block:
            block = re.sub(rb"\r+\n?", b"\n", block)
        yield block if number else block.removeprefix(BYTE_ORDER_MARK)


def _is_utf8(block: bytes) -> bool:
    try:
        block.decode()
    except UnicodeDecodeError:
        return False
    return True


def _recoded(raw: bytes) -> bytes:
    from charset_normalizer import from_bytes

    # With every code page on offer, a few accents among digits are taken for another script.
    best = from_bytes(raw, cp_isolation=["utf_16", "utf_32", "cp1252"], threshold=10).best()
    return (raw.decode("latin-1") if best is None else str(best)).encode()


def _limit_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} is above the limit of {MAX_BYTES / 1e9:g} GB. Split it.")


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is not a whole gzip file. Copy it again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


class _Stream(io.RawIOBase):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks, self._current = iter(blocks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._current.readinto(buffer)):
            if (block := next(self._blocks, None)) is None:
                break
            self._current = io.BytesIO(block)
        return count
