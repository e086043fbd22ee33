"""The life of versehue's own server. Starting one is slow, so these tests share one, and run in order."""

import json
import random
import shutil
import socket
import stat
import subprocess
import sys
import time
from itertools import islice

import psutil
import pytest

import versehue
from tests.conftest import wipe
from tests.faults import assert_consistent, await_change, begin, write_books
from tests.samples import book, cypher, random_book, random_lexicon, snapshot
from tests.support import lacking
from versehue import VersehueError
from versehue.graph.local.server import LocalServer, is_alive
from versehue.ingest import first_load
from versehue.lexicon.catalog import open_lexicon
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


def test_the_importer_gives_the_graph_that_transactions_give_and_can_be_stopped_anywhere(local, monkeypatch):
    odd = 'The "red" rose,\\" \r\n\n  snow \\\n🔥 é\t'
    books = [
        random_book("One", "Poet A", 1),
        book('"Two",', "Poet B", {odd: odd, "": "grass"}, year=-5, fields={"a_b": odd, "c": ""}),
    ]
    with versehue.open() as study, pytest.MonkeyPatch.context() as patch:
        study.add_books(books)
        expected = snapshot(study)
        monkeypatch.setattr(first_load, "LEAST_CHARACTERS", 0)
        wipe(study.graph.server)
        cypher(study, "CREATE (:Note)")
        pid = state(local)["pid"]
        study.add_books(books)
        assert cypher(study, "MATCH (n:Note) RETURN count(n)") == [(1,)] and state(local)["pid"] == pid
        wipe(study.graph.server)

        def die_halfway(self):
            part = self.folder / "imported/data/databases/neo4j"
            shutil.rmtree(self.folder / "data/databases/neo4j")
            part.rename(self.folder / "data/databases/neo4j")
            raise KeyboardInterrupt

        patch.setattr(LocalServer, "_move_imported", die_halfway)
        with pytest.raises(KeyboardInterrupt):
            study.add_books(books)
        patch.undo()
        assert len(study.works()) == 10 and state(local)["pid"] != pid
        assert snapshot(study) == expected
        study.undo()
        assert study.works().empty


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


def restart_with(local, *settings):
    with local.stopped():
        (local.folder / "own.conf").write_text("\n".join(settings))


def test_under_a_cap_on_transactions_a_large_book_and_every_change_are_made_in_smaller_batches(local, tmp_path):
    restart_with(local, "dbms.memory.transaction.total.max=12m")
    rng, words = random.Random(0), [entry.lemma for entry in islice(open_lexicon("paper"), 0, 6000, 3)]
    poems = {f"Poem {number}": " ".join(rng.sample(words, 150)) for number in range(300)}
    with versehue.open() as study:
        before = snapshot(study)
        with pytest.raises(VersehueError, match="memory"):
            study.query("UNWIND range(1, 45000) AS n CREATE (:A)-[:B {n: n}]->(:C)", write=True)
        study.add_books([book("Large", "Poet Z", poems)])
        study.use_lexicon("paper")
        assert len(study.rank(Selection("Poet Z"), of_works=True)) == 300
        study.use_lexicon("noise")
        study.undo()
        assert snapshot(study) == before


def test_a_database_that_takes_no_writes_answers_every_question(local, cli):
    restart_with(local, "server.databases.default_to_read_only=true")
    with versehue.open() as study:
        assert len(study.rank(thresholds=[0.5])) and len(study.poems("red")) and len(study.communities())
        assert len(study.compare("Poet A", "Poet B")) and len(study.query("poets"))
    assert "but not write" in cli.error("remove", "--all")
    (local.folder / "own.conf").unlink()
    local.stop()


def test_a_changed_password_has_a_remedy_that_keeps_the_study(local, cli):
    with versehue.open() as study:
        before = snapshot(study)
        cypher(study, "ALTER CURRENT USER SET PASSWORD FROM $old TO 'another one'", old=study.graph.server.password)
    assert "versehue db reset-password" in cli.error("works")
    cli("db", "reset-password")
    with versehue.open() as study:
        assert snapshot(study) == before


def test_a_moved_home_starts_its_server_anew_and_an_idle_one_stops_unless_in_use(local, own_home, cli, monkeypatch):
    before, left = cli.json("works"), psutil.Process(state(local)["pid"])
    moved = own_home.rename(own_home.with_name("moved"))
    monkeypatch.setenv("VERSEHUE_HOME", str(moved))
    monkeypatch.setenv("VERSEHUE_IDLE_MINUTES", "0.03")
    try:
        with versehue.open() as study:
            assert len(study.works()) == len(before) and not is_alive(left) and not own_home.exists()
            server = psutil.Process(state(LocalServer())["pid"])
            time.sleep(4)
            assert LocalServer().running()
        deadline = time.monotonic() + 60
        while is_alive(server):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    finally:
        LocalServer().stop()
        moved.rename(own_home)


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
