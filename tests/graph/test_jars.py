"""Downloading, against a repository and proxies on loopback."""

import hashlib
import os
import select
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate

import pytest

from tests.pictures import serving
from tests.support import lacking, program
from versehue import VersehueError, downloads
from versehue.graph.local.jars import MIRROR_VARIABLE, provide_jars

JAR = b"a jar" * 10_000
FAULTS = {
    "cut": (200, {"Content-Length": len(JAR)}, JAR[:100]),
    "corrupt": JAR[::-1],
    "missing": (404, {}, b""),
    "outage": (502, {}, b""),
}


@contextmanager
def repository(monkeypatch, tls=None):
    """Its `faults` are what the next downloads will meet."""
    with serving(monkeypatch, tls) as service:
        service.faults = []
        service.answer = lambda path, query: (
            path == "/org/example/part/1.0/part-1.0-linux.jar" and (service.faults.pop(0) if service.faults else JAR)
        )
        monkeypatch.setenv(MIRROR_VARIABLE, f"{service.url}/")
        yield service


@pytest.fixture
def mirror(monkeypatch):
    with repository(monkeypatch) as service:
        yield service


@pytest.fixture
def pins(tmp_path, monkeypatch):
    monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(downloads, "FIRST_RETRY_SECONDS", 0)
    (tmp_path / "pins").write_text(f"# pins\n{hashlib.sha256(JAR).hexdigest()} org.example:part:1.0:linux\n")
    return tmp_path / "pins"


def fetched(pins):
    (jar,) = provide_jars(pins).glob("*.jar")
    assert jar.read_bytes() == JAR
    return jar


def test_a_passing_fault_is_retried_and_a_damaged_jar_is_fetched_again(mirror, pins):
    mirror.faults += [FAULTS["cut"], FAULTS["corrupt"], FAULTS["outage"]]
    fetched(pins).write_bytes(b"damaged")
    fetched(pins)
    assert len(mirror.requests) == 5


@pytest.mark.parametrize(
    ("fault", "said"), [("cut", "connection"), ("corrupt", "checksum"), ("missing", "refused.*404"), ("outage", "502")]
)
def test_a_lasting_fault_is_named_and_leaves_no_jar(mirror, pins, tmp_path, fault, said):
    mirror.faults += [FAULTS[fault]] * 4
    with pytest.raises(VersehueError, match=said):
        provide_jars(pins)
    assert not list(tmp_path.rglob("*.jar"))


def as_date(seconds):
    return formatdate(time.time() + seconds, usegmt=True)


@pytest.mark.parametrize("written", [str, as_date])
def test_a_short_wait_is_shown_and_a_long_one_ends_at_once(mirror, pins, monkeypatch, capsys, written):
    waits = []
    monkeypatch.setattr(downloads.Downloader, "pause", lambda _, seconds: waits.append(seconds))
    mirror.faults += [(429, {"Retry-After": written(seconds)}, b"") for seconds in (40, 1200)]
    with pytest.raises(VersehueError, match=r"rate limit.*in 20 minutes"):
        provide_jars(pins)
    assert waits == [pytest.approx(40, abs=10)]
    assert f"Trying again in {waits[0]:.0f} seconds" in capsys.readouterr().err


@pytest.mark.parametrize("written", ["soon", "-5", "", "Wed, 21 Oct 2015 07:28:00 GMT"])
def test_an_odd_wait_is_no_failure(mirror, pins, written):
    mirror.faults.append((429, {"Retry-After": written}, b""))
    fetched(pins)


def test_a_certificate_that_the_system_trusts_is_trusted_and_another_is_named(pins, tmp_path, monkeypatch):
    if sys.platform != "linux":
        lacking("needs Linux's files of certificates")
    key, certificate = tmp_path / "key.pem", tmp_path / "campus.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=campus -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *make.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    with repository(monkeypatch, tls):
        with pytest.raises(VersehueError, match="certificate that this computer does not trust"):
            provide_jars(pins)
        # A system whose own file of certificates holds this one.
        paths = ssl.get_default_verify_paths()._replace(openssl_cafile=str(certificate))
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
        fetched(pins)


@pytest.fixture
def socks(mirror, monkeypatch):
    """A SOCKS 5 proxy that leads only to the mirror. The address that is asked for is a closed port."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(99)
            self.request.sendall(proxy.greeting)
            if not self.request.recv(999):
                return
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", int(mirror.url.rpartition(":")[2]))) as onward:
                ends = {self.request: onward, onward: self.request}
                while data := (ready := select.select(ends, [], [])[0][0]).recv(65_536):
                    ends[ready].sendall(data)

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socket.socket() as closed, socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(MIRROR_VARIABLE, f"http://127.0.0.1:{closed.getsockname()[1]}")
        proxy.daemon_threads, proxy.greeting, proxy.address = True, b"\5\0", f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield proxy
        proxy.shutdown()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy(socks, pins, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{socks.address}/")
    fetched(pins)


@pytest.mark.parametrize(
    ("scheme", "greeting"), [("socks4", b"\5\0"), ("socks5", b"\5\xff"), ("socks5", b"HTTP/1.1 400")]
)
def test_an_unusable_proxy_is_named_without_its_password(socks, pins, monkeypatch, scheme, greeting):
    socks.greeting = greeting
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://reader:sesame@{socks.address}")
    with pytest.raises(VersehueError, match="proxy") as caught:
        provide_jars(pins)
    assert "sesame" not in str(caught.value)
