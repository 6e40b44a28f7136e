import hashlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from conflab.errors import InputError
from conflab.trials import sources
from harness import Workdir

BODY = b"participant,confidence\n" + b"1,0.5\n" * 1000
SHA256 = hashlib.sha256(BODY).hexdigest()
MESSAGES = {
    "stalled": "/stalled broke off. Run again, or name a folder",
    "missing": "/missing answered 404. Run again, or name a folder",
    "truncated": "/truncated broke off. Run again, or name a folder",
    "altered": "/altered does not have its pinned SHA-256 checksum",
}


class Handler(BaseHTTPRequestHandler):
    """The path names the fault. With `/once` after it, only the first request meets it."""

    def do_GET(self):
        fault, _, once = self.path[1:].partition("/")
        if self.server.mended or (once and fault in self.server.asked):
            fault = ""
        self.server.asked.append(self.path.split("/")[1])
        if fault not in ("silent", "hung_up"):
            self.send_response(
                int(fault) if fault.isdigit() else 404 if fault == "missing" else 200
            )
            if fault == "503":
                self.send_header("Retry-After", "7")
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
    work, names = Workdir.with_own_code(tmp_path), [*MESSAGES, "good"]
    work.edit("workflow/conflab/trials/sources.py", "TIMEOUT_SECONDS = 30", "TIMEOUT_SECONDS = 1")
    work.edit("workflow/conflab/trials/sources.py", "RETRIES = 3", "RETRIES = 1")
    with (tmp_path / "resources/sources/comay2023.tsv").open("a") as table:
        table.writelines(f"own/{n}\t{server.url}/{n}\t{SHA256}\tCC0\tA test\n" for n in names)
    work.edit("config/studies/comay2023.yaml", "comay2023/data_experiment1.csv", "own/*")
    targets = [f"data/own/{name}" for name in names]

    def kept():
        return {file.name: file.read_bytes() for file in (tmp_path / "data/own").iterdir()}

    run = work.snakemake(*targets)
    assert run.returncode and "Traceback" not in run.stdout and "internet" not in run.stdout
    assert all(message in run.stdout for message in MESSAGES.values()), run.stdout
    assert kept() == {"good": BODY}

    server.mended = True
    work.build(*targets)
    assert kept() == dict.fromkeys(names, BODY)
    assert server.asked.count("good") == 1


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, noted and not taken."""
    taken = []
    monkeypatch.setattr(time, "sleep", taken.append)
    monkeypatch.setattr(sources, "TIMEOUT_SECONDS", 0.3)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return taken


@pytest.mark.parametrize(
    "fault", ["429", "500", "503", "silent", "hung_up", "stalled", "truncated", "altered"]
)
def test_a_passing_fault_is_retried(server, tmp_path, waits, fault):
    sources.download(f"{server.url}/{fault}/once", SHA256, tmp_path / "file")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [BODY]
    assert len(server.asked) >= 2 and (fault != "503" or 7 in waits)


@pytest.mark.parametrize(
    ("fault", "message", "pauses"),
    [
        ("429", "answered 429", [1, 2, 4, 8, 16]),
        ("silent", "gave no usable answer", [1, 2]),
        ("truncated", "broke off", [1, 2, 3]),
        ("missing", "answered 404", []),
    ],
)
def test_a_lasting_fault_is_not_taken_for_being_offline(
    server, tmp_path, waits, fault, message, pauses
):
    with pytest.raises(InputError, match=message) as raised:
        sources.download(f"{server.url}/{fault}", SHA256, tmp_path / "file")
    assert raised.type is InputError and waits == pauses and not list(tmp_path.iterdir())


def test_offline_is_found_without_waiting(tmp_path, waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(sources.HostUnreachable, match="Connect to the internet"):
            sources.download(f"http://127.0.0.1:{closed.getsockname()[1]}", SHA256, tmp_path / "f")
    assert waits == []


def test_an_altered_file_in_a_mirror_is_refused(tmp_path):
    (tmp_path / "raw.csv").write_bytes(BODY[:-1])
    with pytest.raises(InputError, match="is not the pinned file"):
        sources.copy_from_mirror("raw.csv", SHA256, [str(tmp_path)], tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
