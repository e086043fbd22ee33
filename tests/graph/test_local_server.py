"""The life of versehue's own server. Starting one is slow, so these tests share one, and run in order."""

import json
import random
import socket
import stat
import subprocess
import sys
import time

import psutil
import pytest

import versehue
from tests.faults import assert_consistent, await_change, begin, write_books
from tests.samples import cypher, random_lexicon, snapshot
from tests.support import lacking
from versehue.graph.local.server import LocalServer
from versehue.scope import Selection


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "Zoë’s études"
    yield folder
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VERSEHUE_HOME", str(folder))
        LocalServer().stop()


@pytest.fixture
def local(own_home, home, monkeypatch):
    monkeypatch.setenv("VERSEHUE_HOME", str(own_home))
    return LocalServer()


def state(local):
    return json.loads((local.folder / "server.json").read_text())


def test_two_commands_that_race_start_one_private_server(local, cli):
    assert cli.json("db", "status") == [{"running": False, "uri": None, "browser_url": None}]
    clients = [begin(["works"]) for _ in range(2)]
    said = "".join(client.communicate()[1] for client in clients)
    assert ([client.returncode for client in clients], said.count("Starting Neo4j")) == ([0, 0], 1), said

    (login,) = cli.json("db", "credentials")
    process = psutil.Process(state(local)["pid"])
    listening = {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    assert listening and listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
    assert len(login["password"]) >= 32
    assert stat.S_IMODE((local.folder / "password").stat().st_mode) == 0o600
    logs = "".join(path.read_text(errors="replace") for path in local.folder.rglob("*.log"))
    assert login["password"] not in " ".join(process.cmdline()) + logs
    with versehue.open() as study:
        shown = dict(cypher(study, "SHOW SETTINGS YIELD name, value"))
    assert shown["dbms.usage_report.enabled"] == shown["client.allow_telemetry"] == "false"


def test_a_server_killed_in_an_ingest_or_a_lexicon_change_recovers_on_another_port(local, cli, tmp_path):
    random_lexicon("noise", 1)
    commands = [write_books(tmp_path / "books.jsonl", range(4)), ["lexicon", "use", "noise"]]
    with versehue.open() as study:
        for command in commands:
            cli(*command)
        clean = snapshot(study)
        study.remove(Selection())
        study.use_lexicon("default")
        for seed, (command, longest) in enumerate(zip(commands, (0.6, 0.05), strict=True)):
            before = state(local)
            client = begin(command)
            await_change(study, client)
            time.sleep(random.Random(seed).uniform(0, longest))
            server = psutil.Process(before["pid"])
            server.kill()
            psutil.wait_procs([server], timeout=1)
            assert "Traceback" not in client.communicate()[1]
            with socket.create_server(("127.0.0.1", before["http"])):
                assert_consistent(study)
                cli(*command)
            assert state(local)["http"] != before["http"]
        assert snapshot(study) == clean


def test_a_full_disk_is_one_line_and_nothing_is_lost(local, cli, tmp_path):
    if sys.platform != "linux":
        lacking("needs Linux's limit on the size of another process's files")
    command = write_books(tmp_path / "more.jsonl", [9])
    before = cli.json("works")
    # From here on the server can write to no file, as on a disk with no room left.
    psutil.Process(state(local)["pid"]).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
    assert "disk" in cli.error(*command)
    assert cli.json("works") == before
    cli(*command)
    with versehue.open() as study:
        assert_consistent(study)
        assert len(study.works()) > len(before)


def test_stop_ends_the_server_and_never_signals_a_stranger(local, cli):
    local.start()
    ours = state(local)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        (local.folder / "server.json").write_text(json.dumps(ours | {"pid": stranger.pid}))
        assert cli.json("db", "stop")[0]["running"] is False
        assert stranger.poll() is None
        stranger.communicate(b"\n")
    assert not psutil.pid_exists(ours["pid"]) or psutil.Process(ours["pid"]).status() == psutil.STATUS_ZOMBIE
    assert "Stopped" in (local.folder / "console.log").read_text()
