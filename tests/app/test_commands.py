"""The main job, from the installed command."""

import csv
import io
import os
import socket
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from tests.conftest import COMMAND
from tests.samples import book, snapshot
from tests.support import shared
from versehue.app.demo import demo_books, run_demo

OWN = book("Hearth", "Poet A", {"=1+1": "Red fire and blood-red wine\x1b[2J", "Field": "Green grass, green leaves"})


def test_the_demo_runs_and_the_real_books_replace_it(study, cli):
    printed = cli("demo").stdout
    assert all(part in printed for part in ("Amy Lowell", "Georgia Douglas Johnson", "reddest", "versehue poems"))
    poets = {"Amy Lowell": 153, "Georgia Douglas Johnson": 209}
    assert Counter(work["author"] for work in cli.json("works")) == poets
    from_counts = study.rank()

    said = cli("ingest", "poems", shared("data/corpora/paper")).stderr
    works = study.works()
    assert (Counter(works["author"]), works["demo"].any()) == (poets, False)
    assert "Removed the 362 demo poems" in said
    assert float(said.split("has ")[-1].split("%")[0]) >= 98
    assert study.rank().equals(from_counts)
    assert "daffodils[yellow]" in cli("show", "Patterns").stdout


def test_demo_works_never_join_the_users_own(study):
    study.add_books([OWN])
    before = snapshot(study)
    shown = run_demo(study)
    assert (shown.is_kept, set(shown.ranks["author"])) == (False, {b.poems[0].author for b in demo_books()})
    assert snapshot(study) == before


def test_records_have_the_documented_fields(study, cli):
    study.add_books([OWN])
    assert {"id", "author", "collection", "title", "tokens"} <= cli.json("works", "--author", "poet a")[0].keys()
    ranks = cli.json("rank", "--threshold", "0", "--threshold", "1.96", "--normalizer", "HITS")
    assert {"author", "threshold", "color", "birank", "share"} <= ranks[0].keys()
    assert {rank["threshold"] for rank in ranks} == {0, 1.96}
    (reddest,) = csv.DictReader(io.StringIO(cli("poems", "--colour", "Red", "--limit", "1", "--format", "csv").stdout))
    assert (reddest["title"], reddest["words"].split(", ")[0]) == ("'=1+1", "red")
    tinted = cli("show", reddest["id"], env=os.environ | {"FORCE_COLOR": "1", "NO_COLOR": ""}).stdout
    assert "mRed\x1b[0m" in tinted and "\x1b[2J" not in tinted
    assert cli.json("settings", "--threshold", "2")[0]["threshold"] == 2
    assert [work["title"] for work in cli.json("remove", reddest["id"])] == ["=1+1"]
    assert len(study.works()) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("poems --color purpel", "'purple'"),
        ("rank --author Poat", "'Poet A'"),
        ("rank --threshold 99", "threshold 99"),
        ("rank --threshold -1", "0 or more"),
        ("works --years then", "1910-1919"),
        ("show Feild", "'Field'"),
        ("remove", "--all"),
        ("ingest poems nowhere.txt", "nowhere.txt"),
    ],
)
def test_a_mistake_gets_one_clear_line(study, cli, arguments, said):
    study.add_books([OWN])
    assert said in cli.error(*arguments.split())


def test_an_empty_study_says_what_to_do(study, cli):
    assert "versehue ingest poems" in cli.error("poems", "--color", "red")


def test_the_routing_scheme_works(study, server, cli, monkeypatch):
    study.add_books([OWN])
    monkeypatch.setenv("NEO4J_URI", server.uri.replace("bolt:", "neo4j:"))
    monkeypatch.setenv("NEO4J_DATABASE", "neo4j")
    assert len(cli.json("remove", "--all")) == 2
    assert study.works().empty


@pytest.mark.parametrize(
    ("variable", "value"), [("NEO4J_PASSWORD", "not-it"), ("NEO4J_DATABASE", "other"), ("NEO4J_URI", "localhost")]
)
def test_a_wrong_setting_is_named(study, cli, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    line = cli.error("works")
    assert variable in line and "not-it" not in line


def test_an_unreachable_server_gets_one_line(cli, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{closed.getsockname()[1]}")
        assert "Cannot reach Neo4j" in cli.error("rank")
        assert cli.json("db", "status")[0]["running"] is False


def test_a_closed_pipe_ends_quietly_and_a_full_disk_is_named():
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([COMMAND, "word", "red"], stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([COMMAND, "word", "red"], stdout=full, stderr=subprocess.PIPE, text=True)
        assert (done.returncode, done.stderr.count("\n"), "space" in done.stderr) == (1, 1, True)
