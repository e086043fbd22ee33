"""What the released versehue stored opens whole, and gives the numbers that it gave then."""

import json
import shutil
import zipfile

import pytest

from tests.pictures import serving
from tests.released import FOLDER, STORED, assert_same_answers, copy_home, load_graph
from tests.support import program
from versehue.graph.connection import Graph

STUDIES = ["own-lexicon", "default-lexicon"]


@pytest.fixture
def session(study, server):
    with Graph(server) as graph, graph.session() as opened:
        yield opened


def assert_holds_the_poems_and_notes(session, name):
    with zipfile.ZipFile(STORED / name / f"{name}.versehue") as backup:
        then = [json.loads(line) for line in backup.read("works.jsonl").splitlines()]
    query = "MATCH (w:Work) RETURN w.id, [w.text, [(w)-[c:CONTAINS]->(word) | [word.lemma, c.frequency]]]"
    now = {work: (text, dict(counts)) for work, (text, counts) in session.run(query).values()}
    assert now == {
        w["properties"]["id"]: (w["properties"].get("text"), dict(zip(w["lemmas"], w["frequencies"], strict=True)))
        for w in then
    }
    notes = """MATCH (a:Work {title: 'FOG BELL'}), (b:Work {stars: 4}), (c:Collection {shelfmark: 'PS 12'})
               RETURN a.note, toString(a.checked), b.title, c.title"""
    assert session.run(notes).values() == [["Compare the draft", "2026-03-01", "Embers", "GLEANINGS"]]
    rows = [json.loads(line) for line in (STORED / name / "graph.jsonl").read_text(encoding="utf-8").splitlines()]
    for label in ("Community", "Topic", "Analysis"):
        stored = sum(label in row.get("labels", ()) for row in rows)
        assert session.run(f"MATCH (n:{label}) RETURN count(n)").value() == [stored] != [0]


@pytest.mark.parametrize("name", STUDIES)
def test_a_study(session, cli, home, tmp_path, name):
    copy_home(name, home)
    load_graph(session, name, shutil.copytree(FOLDER / "inputs/books", tmp_path / "books"))
    assert_same_answers(cli, name)
    assert_holds_the_poems_and_notes(session, name)
    own = (
        "MATCH (other:Work)<-[e:ECHOES]-(:Work:Favorite)-[a:ABOUT]->(m:Motif) RETURN other.year, e.how, a.line, m.name"
    )
    assert session.run(own).values() == [[1914, "grey", 3, "birds"]]
    cli("ingest", "poems", tmp_path / "books/quill.csv")
    ids = [work["id"] for work in json.loads((STORED / name / "answers.json").read_bytes())["works"]]
    assert [work["id"] for work in cli.json("works")] == ids
    assert session.run(own).values() == [[1914, "grey", 3, "birds"]]


@pytest.mark.parametrize("name", STUDIES)
def test_a_backup(session, cli, name):
    cli("restore", STORED / name / f"{name}.versehue")
    assert_same_answers(cli, name)
    assert_holds_the_poems_and_notes(session, name)


@pytest.mark.parametrize(("name", "file"), [("counts", "counts.jsonl"), ("draft", "draft.txt")])
def test_a_lexicon_with_a_counts_file_or_a_draft(study, cli, tmp_path, name, file):
    cli("lexicon", "import", STORED / "own-lexicon/home/lexicons/mine.lexicon", "--name", "mine")
    study.use_lexicon("mine")
    if name == "counts":
        # The changelog's step for old spellings, which today's cleaning would take to their modern words.
        spellings = ("bloud", "bluid", "gowd", "greene", "morne", "siller")
        (kept := tmp_path / "kept.txt").write_text("".join(f"{word} = {word}\n" for word in spellings))
        study.use_overrides(kept)
    study.ingest(STORED / name / file)
    assert_same_answers(cli, name, remark=" with overrides")


def test_a_picture_cache_with_its_palette_and_lexicon(cli, home, monkeypatch):
    program("tesseract")
    copy_home("pictures", home)
    assert_same_answers(cli, "pictures", cwd=STORED / "pictures")
    options = ["--source", "commons", "--palette", "metals", "--min-pictures", 2, "--wildtype-size", 10]
    with serving(monkeypatch) as service:
        cli("ingest", "images", "--words-of", "seen", "--lexicon", "again", *options)
        cli("ingest", "images", "lilac", "--lexicon", "seen")
    assert not service.requests
    seen, again = (cli.json("word", "lilac", "ember", "--lexicon", name) for name in ("seen", "again"))
    assert [row["z"] for row in again] == pytest.approx([row["z"] for row in seen])


def test_name_models(cli):
    assert_same_answers(cli, "namers", cwd=STORED / "namers")
