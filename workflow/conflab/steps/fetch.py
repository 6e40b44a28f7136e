"""Get one public file."""

from pathlib import Path
from urllib.parse import quote, urlsplit

from conflab.errors import InputError
from conflab.jobs.job import Job
from conflab.trials.sources import UNAVAILABLE, HostUnreachable, copy_from_mirror, download


def write(job: Job) -> None:
    file, url, sha256 = (job.settings[key] for key in ("file", "url", "sha256"))
    if copy_from_mirror(file, sha256, job.untracked["mirrors"], job.draft("file")):
        return
    # Without this, every file of a run would wait out its own timeout.
    offline = Path(job.untracked["unreachable"], quote(urlsplit(url).netloc, safe=""))
    if offline.exists():
        raise InputError(f"{UNAVAILABLE}\n\nNot tried, since another download could not connect.")
    try:
        download(url, sha256, job.draft("file"))
    except HostUnreachable:
        offline.parent.mkdir(exist_ok=True)
        offline.touch()
        raise
