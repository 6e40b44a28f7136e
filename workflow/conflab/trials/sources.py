"""Get a pinned public file from a mirror or its URL, and check that it is the pinned one."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path

from conflab.errors import InputError

TIMEOUT_SECONDS = 8
UNAVAILABLE = (
    "The public data are in no mirror and could not be downloaded.\n"
    "Connect to the internet, or name a folder that holds the files in the setting data_mirrors:\n"
    "    ./run --config 'data_mirrors=[/path/to/folder]'\n"
    "To run everything on simulated participants, with no data: ./run demo"
)
REMEDY = "Run again, or name a folder with a good copy in the setting data_mirrors."


class HostUnreachable(InputError):
    """No answer came from the server, so its other files need not be tried."""


def verify(path: Path, sha256: str, remedy: str) -> None:
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != sha256:
        raise InputError(
            f"{path} is not the pinned file: its checksum is {found}, not {sha256}. {remedy}"
        )


def copy_from_mirror(file: str, sha256: str, mirrors: Sequence[str], target: Path) -> bool:
    """Copy `file` from the first mirror that holds it. False if none does."""
    for mirror in mirrors:
        path = Path(mirror).expanduser() / file
        if path.is_file():
            verify(path, sha256, "Replace it, or take its folder out of data_mirrors.")
            shutil.copyfile(path, target)
            return True
    return False


def download(url: str, sha256: str, target: Path) -> None:
    import pooch  # Slow to load, and most runs download nothing.
    import requests

    try:
        pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, str(target), None)
    except (requests.ConnectionError, requests.Timeout) as error:
        raise HostUnreachable(f"{UNAVAILABLE}\n\n{url}: {error}") from None
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", "an error")
        raise InputError(f"{url} answered {status}. {REMEDY}") from None
    except requests.RequestException as error:
        raise InputError(f"The download from {url} broke off. {REMEDY}\n\n{error}") from None
    if not pooch.hashes.hash_matches(str(target), sha256):
        raise InputError(
            f"The download from {url} does not have its pinned SHA-256 checksum, {sha256}. "
            + REMEDY
        )
