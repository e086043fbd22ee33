import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

import versehue
from tests.support import lacking
from versehue.graph.connection import Graph
from versehue.graph.local.server import LocalServer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

COMMAND = str(Path(sys.executable).with_name("versehue"))

# No test may reach the database that the user's shell points at.
for variable in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[variable]
os.environ["VERSEHUE_IDLE_MINUTES"] = "0"
# The tests' servers live too briefly to repay Java's optimizing compiler, which would take half of the processor,
# or its check of every class, whose jars have been checked already.
os.environ["JAVA_TOOL_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a VERSEHUE_HOME of its own."""
    monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Cli:
    """Runs the installed command in the test's environment."""

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").stdout)

    def error(self, *arguments):
        """The one line of a command that fails."""
        (line,) = self(*arguments, status=1).stderr.splitlines()
        return line


@pytest.fixture
def cli():
    return Cli()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real Neo4j that belongs to this run of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VERSEHUE_HOME", str(tmp_path_factory.mktemp("server") / "a home with accénts"))
        local = LocalServer()
    try:
        yield local.start()
    finally:
        local.stop()


def point_at(server, patch):
    patch.setenv("NEO4J_URI", server.uri)
    patch.setenv("NEO4J_USERNAME", server.username)
    patch.setenv("NEO4J_PASSWORD", server.password)


def wipe(server):
    with Graph(server) as graph, graph.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()


@pytest.fixture
def study(server, monkeypatch):
    """An empty study on the tests' server. The `cli` fixture reaches the same one."""
    point_at(server, monkeypatch)
    wipe(server)
    with versehue.open() as opened:
        yield opened


@pytest.fixture
def capped():
    """For input at a stated limit: a test that takes a further gigabyte, or hangs, fails."""
    if sys.platform != "linux":
        lacking("needs Linux's cap on memory")
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 2**30, before[1]))
    handler = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("still running after a minute"))
    signal.alarm(60)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, handler)
    process.rlimit(psutil.RLIMIT_DATA, before)
