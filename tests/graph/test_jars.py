"""Downloading, against a repository on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from versehue import VersehueError
from versehue.graph.local.jars import MIRROR_VARIABLE, provide_jars

JAR = b"a jar" * 10_000


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Gives the list of faults that the next downloads will meet."""
    faults = []

    class Repository(BaseHTTPRequestHandler):
        def do_GET(self):
            fault = "missing" if self.path != "/org/example/part/1.0/part-1.0-linux.jar" else faults and faults.pop(0)
            self.send_response(404 if fault == "missing" else 200)
            self.send_header("Content-Length", str(len(JAR)))
            self.end_headers()
            self.wfile.write(JAR[:100] if fault == "cut" else JAR[::-1] if fault == "corrupt" else JAR)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv(MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path / "cache"))
        yield faults
        server.shutdown()


@pytest.fixture
def pins(tmp_path):
    (tmp_path / "pins").write_text(f"# pins\n{hashlib.sha256(JAR).hexdigest()} org.example:part:1.0:linux\n")
    return tmp_path / "pins"


def test_a_passing_fault_is_retried_and_a_damaged_jar_is_fetched_again(mirror, pins):
    mirror += ["cut", "corrupt"]
    (jar,) = provide_jars(pins).glob("*.jar")
    assert jar.read_bytes() == JAR
    jar.write_bytes(b"damaged")
    provide_jars(pins)
    assert jar.read_bytes() == JAR


@pytest.mark.parametrize(("fault", "said"), [("cut", "connection"), ("corrupt", "checksum"), ("missing", "refused")])
def test_a_lasting_fault_is_named_and_leaves_no_jar(mirror, pins, tmp_path, fault, said):
    mirror += [fault] * 3
    with pytest.raises(VersehueError, match=said):
        provide_jars(pins)
    assert not list(tmp_path.rglob("*.jar"))
