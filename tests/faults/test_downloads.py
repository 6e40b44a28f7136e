import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from conflab.errors import InputError
from conflab.trials import sources
from harness import Workdir

BODY = b"participant,confidence\n" + b"1,0.5\n" * 1000
SHA256 = hashlib.sha256(BODY).hexdigest()
MESSAGES = {
    "missing": "/missing answered 404. Run again, or name a folder",
    "truncated": "/truncated broke off. Run again, or name a folder",
    "altered": "/altered does not have its pinned SHA-256 checksum",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path[1:])
        fault = "" if self.server.mended else self.path[1:]
        if fault != "silent":
            self.send_response(404 if fault == "missing" else 200)
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            half = BODY[: len(BODY) // 2]
            bodies = {"truncated": half, "stalled": half, "altered": BODY.replace(b"5", b"6")}
            self.wfile.write(bodies.get(fault, BODY))
        if fault in ("silent", "stalled"):
            self.server.closing.wait(60)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.mended, server.closing = [], False, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_bad_downloads_are_named_and_never_kept(server, tmp_path):
    work, names = Workdir.with_own_code(tmp_path), ["good", *MESSAGES, "stalled"]
    work.edit("workflow/conflab/trials/sources.py", "TIMEOUT_SECONDS = 8", "TIMEOUT_SECONDS = 2")
    with (tmp_path / "resources/sources/comay2023.tsv").open("a") as table:
        table.writelines(f"own/{n}\t{server.url}/{n}\t{SHA256}\tCC0\tA test\n" for n in names)
    work.edit("config/studies/comay2023.yaml", "comay2023/data_experiment1.csv", "own/*")
    targets = [f"data/own/{name}" for name in names]

    def kept():
        return {file.name: file.read_bytes() for file in (tmp_path / "data/own").iterdir()}

    # A stall makes the run give up on the files after it, so it has a run of its own.
    run = work.snakemake(*targets[:-1])
    assert run.returncode and "Traceback" not in run.stdout
    assert all(message in run.stdout for message in MESSAGES.values()), run.stdout
    run = work.snakemake(targets[-1])
    assert run.returncode and sources.UNAVAILABLE in run.stdout
    assert kept() == {"good": BODY}

    server.mended = True
    work.build(*targets)
    assert kept() == dict.fromkeys(names, BODY)
    assert server.asked.count("good") == 1


def test_a_server_that_never_answers_is_given_up(server, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "TIMEOUT_SECONDS", 0.2)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with pytest.raises(sources.HostUnreachable, match="timed out"):
        sources.download(f"{server.url}/silent", SHA256, tmp_path / "file")


def test_an_altered_file_in_a_mirror_is_refused(tmp_path):
    (tmp_path / "raw.csv").write_bytes(BODY[:-1])
    with pytest.raises(InputError, match="is not the pinned file"):
        sources.copy_from_mirror("raw.csv", SHA256, [str(tmp_path)], tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
