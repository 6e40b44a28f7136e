"""Get a pinned public file from a mirror or its URL, and check that it is the pinned one."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from conflab.engine.sources import checksum
from conflab.errors import InputError

CONNECT_SECONDS = 5
# The longest silence, before an answer or within it.
TIMEOUT_SECONDS = 30
RETRIES = 3
BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
# Waits double from this, unless the server names its own in Retry-After.
BACKOFF_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 120
UNAVAILABLE = (
    "The public data are in no mirror and could not be downloaded.\n"
    "Connect to the internet, or name a folder that holds the files in the setting data_mirrors:\n"
    "    ./run --config 'data_mirrors=[/path/to/folder]'\n"
    "To run everything on simulated participants, with no data: ./run demo"
)
REMEDY = "Run again, or name a folder with a good copy in the setting data_mirrors."


class HostUnreachable(InputError):
    """No connection to the server can be made, so its other files need not be tried."""


def verify(path: Path, sha256: str, remedy: str) -> None:
    if (found := checksum(path)) != sha256:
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
    """urllib3 repeats a request that is turned away, and pooch a download that arrives damaged."""
    import pooch  # Slow to load, and most runs download nothing.
    import requests

    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        registry, urls = {target.name: sha256}, {target.name: url}
        store = pooch.create(folder, "", registry=registry, urls=urls, retry_if_failed=RETRIES)
        try:
            # A copy, since pooch's own file can be read by no other user.
            shutil.copyfile(store.fetch(target.name, downloader=_stream), target)
        except requests.RequestException as error:
            raise InputError(f"The download from {url} broke off. {REMEDY}\n\n{error}") from None
        except ValueError:
            raise InputError(
                f"The download from {url} does not have its pinned SHA-256 checksum, {sha256}. "
                + REMEDY
            ) from None


def _stream(url: str, file: str, store: object) -> None:
    """One attempt, as pooch calls it. It tries again unless this raises an InputError."""
    import requests
    from urllib3.exceptions import ConnectTimeoutError, ProxyError
    from urllib3.util import Retry

    retry = Retry(
        connect=1,
        read=RETRIES,
        status=2 * RETRIES,
        other=0,
        status_forcelist=BUSY_STATUSES,
        backoff_factor=BACKOFF_SECONDS,
        retry_after_max=LONGEST_WAIT_SECONDS,
        raise_on_status=False,
    )
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        try:
            response = session.get(url, stream=True, timeout=(CONNECT_SECONDS, TIMEOUT_SECONDS))
        except requests.RequestException as error:
            # A refused connection and an unknown host are kinds of ConnectTimeoutError.
            if isinstance(getattr(error.args[0], "reason", None), ConnectTimeoutError | ProxyError):
                raise HostUnreachable(f"{UNAVAILABLE}\n\n{url}: {error}") from None
            raise InputError(f"{url} gave no usable answer. {REMEDY}\n\n{error}") from None
        with response, Path(file).open("wb") as saved:
            if not response.ok:
                raise InputError(f"{url} answered {response.status_code}. {REMEDY}")
            saved.writelines(response.iter_content(2**16))
