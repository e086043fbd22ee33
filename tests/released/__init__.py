"""What version 0.1.0 (commit 374794b) stored and answered, from model-written verse. Never edit these files."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

import pytest
from neo4j.time import Date

FOLDER = Path(__file__).parent
STORED = FOLDER / "stored"
# Where the books lay when they were ingested.
RECORDED_IN = "/tmp/scholar"


def load_graph(session, name, books):
    """Write a dump's indexes, nodes and relationships into an empty database, with its books now in `books`."""
    text = (STORED / name / "graph.jsonl").read_text(encoding="utf-8")
    for file in ("", *(path.name for path in books.iterdir())):
        text = text.replace(_source(f"{RECORDED_IN}/books/{file}".rstrip("/")), _source(str(books.resolve() / file)))
    rows = [json.loads(line) for line in text.splitlines()]
    for row in rows:
        if "schema" in row:
            session.run(row["schema"]).consume()
        else:
            row["properties"] |= {key: Date.from_iso_format(day) for key, day in row.get("dates", {}).items()}
    create = "UNWIND $rows AS row CREATE (n) SET n = row.properties, n:$(row.labels) RETURN row.node, elementId(n)"
    ids = dict(session.run(create, rows=[row for row in rows if "node" in row]).values())
    session.run(
        "UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row.start MATCH (b) WHERE elementId(b) = row.end "
        "CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties",
        rows=[row | {"start": ids[row["start"]], "end": ids[row["end"]]} for row in rows if "type" in row],
    ).consume()
    session.run("CALL db.awaitIndexes()").consume()


def copy_home(name, home):
    shutil.copytree(STORED / name / "home", home, dirs_exist_ok=True)


def assert_same_answers(cli, name, remark="", **options):
    """Each recorded command gives the recorded rows. Fields that were added since do not matter.

    `remark` may follow the lexicon's name and version.
    """
    for command, rows in json.loads((STORED / name / "answers.json").read_text(encoding="utf-8")).items():
        today = json.loads(cli(*command.split(), "--format", "json", **options).stdout)
        assert len(today) == len(rows) > 0, command
        for now, then in zip(today, rows, strict=True):
            now |= {"lexicon": now["lexicon"].removesuffix(remark)} if remark and "lexicon" in now else {}
            near = {field: pytest.approx(value) for field, value in then.items() if isinstance(value, float)}
            assert {field: now.get(field) for field in then} == then | near, command


def _source(path):
    """How version 1 of the graph knows a book's file."""
    return base64.b32encode(hashlib.blake2b(json.dumps([path]).encode(), digest_size=10).digest()).decode().lower()[:12]
