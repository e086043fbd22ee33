"""Writes `stored/` and `examples/`. Run it from the project's root, with the Python of the released versehue:

    RELEASED/.venv/bin/python -m tests.released.record RELEASED

where RELEASED is a checkout of commit 374794b.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from neo4j.time import Date

from tests.pictures import SHADES, serving
from tests.released import FOLDER, RECORDED_IN, STORED
from versehue.graph.connection import Graph
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.table import write_lexicon

WORK = Path(RECORDED_IN)
# The released command, with a few words of `default` standing in for the whole, which is too large to keep.
COMMAND = f"""import pathlib, versehue.lexicon.catalog as catalog, versehue.app.cli.main as cli
catalog.SHIPPED_FOLDER = pathlib.Path("{WORK}/shipped")
cli.main()"""
# The same, with networks narrow enough to keep.
NARROW = f"""import dataclasses, versehue.names.learning as learning
learning.PLANS |= {{style: dataclasses.replace(plan, width=12) for style, plan in learning.PLANS.items()}}
{COMMAND}"""
ANNOTATIONS = """
MATCH (a:Work {title: 'FOG BELL'}), (b:Work {title: 'Embers', year: 1914}), (c:Collection {title: 'GLEANINGS'})
SET a.note = 'Compare the draft', a.checked = date('2026-03-01'), a:Favorite, b.stars = 4, c.shelfmark = 'PS 12'
CREATE (a)-[:ECHOES {how: 'grey'}]->(b), (a)-[:ABOUT {line: 3}]->(:Motif {name: 'birds'})
RETURN a.id
"""
QUESTIONS = [
    "works",
    "settings",
    "rank",
    "rank --works",
    "rank --threshold 1.96 --normalizer hits",
    "poems --color red",
    "compare 1901-1911 1912-1921",
    "timeline",
    "word sea blood lilac",
]
# Sentences and paths are not numbers.
UNRECORDED = {"verdict", "caution", "file"}


def run(*arguments, command=COMMAND):
    done = subprocess.run([sys.executable, "-c", command, *arguments], cwd=WORK, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def keep(name, questions, *files):
    folder = STORED / name
    folder.mkdir(parents=True)
    parts = []
    for question in questions:
        rows = json.loads(run(*question.split(), "--format", "json"))
        lines = (json.dumps({key: row[key] for key in row if key not in UNRECORDED}) for row in rows)
        parts.append(json.dumps(question) + ": [\n" + ",\n".join(lines) + "]")
    (folder / "answers.json").write_text("{" + ",\n".join(parts) + "}\n")
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True, parents=True)
        if (WORK / file).is_dir():
            shutil.copytree(WORK / file, folder / file, ignore=shutil.ignore_patterns("neo4j", ".*"))
        else:
            shutil.copy(WORK / file, folder / file)


def cypher(query):
    with Graph() as graph, graph.session() as session:
        return session.run(query).data()


def dump(name):
    rows = [
        {"schema": re.sub(r"^(CREATE [A-Z ]+ `\w+`)", r"\1 IF NOT EXISTS", row["createStatement"])}
        for kind in ("CONSTRAINTS YIELD *", "INDEXES YIELD * WHERE owningConstraint IS NULL AND type <> 'LOOKUP'")
        for row in cypher(f"SHOW {kind} RETURN createStatement")
    ]
    rows += cypher("MATCH (n) RETURN id(n) AS node, labels(n) AS labels, properties(n) AS properties")
    rows += cypher(
        "MATCH (a)-[r]->(b) RETURN id(a) AS start, type(r) AS type, id(b) AS end, properties(r) AS properties"
    )
    for row in rows:
        if dates := [key for key, value in row.get("properties", {}).items() if isinstance(value, Date)]:
            row["dates"] = {key: row["properties"].pop(key).iso_format() for key in dates}
    (STORED / name / "graph.jsonl").write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


def start_afresh():
    cypher("MATCH (n) DETACH DELETE n")
    for folder in ("lexicons", "pictures", "palettes"):
        shutil.rmtree(WORK / "home" / folder, ignore_errors=True)
    (WORK / "home/overrides.txt").unlink(missing_ok=True)


def use_own_lexicon():
    start_afresh()
    run("lexicon", "import", "colors.csv", "--name", "mine")
    run("lexicon", "use", "mine")


def record_study(name):
    run("settings", "--overrides", "overrides.txt")
    run("ingest", "poems", "books/harbor-songs.txt", "books/gleanings.txt", "--author", "Poet A")
    run("ingest", "poems", "books/quill.csv")
    run("ingest", "poems", "books/orchard.jsonl")
    run("rank", "--threshold", "1.96", "--normalizer", "hits")
    run("communities")
    assert cypher(ANNOTATIONS)
    run("export", f"{name}.versehue")
    keep(name, QUESTIONS, "home", f"{name}.versehue")
    dump(name)


def record_books():
    use_own_lexicon()
    record_study("own-lexicon")
    start_afresh()
    record_study("default-lexicon")
    for name, book, options in (
        ("counts", "quill.csv", ["--save-counts", "counts.jsonl"]),
        ("draft", "harbor-songs.txt", ["--author", "Poet A", "--dry-run", "--save", "draft.txt"]),
    ):
        use_own_lexicon()
        run("ingest", "poems", f"books/{book}", *options)
        run("ingest", "poems", options[-1])
        keep(name, ["works", "rank", "rank --works"], options[-1])


def record_pictures():
    start_afresh()
    run("palette", "add", "gold", "golden", "#c9a227", "--palette", "metals")
    with pytest.MonkeyPatch.context() as patch, serving(patch) as service:

        def answer(path, query):
            if path == "/commons":
                word = query["gsrsearch"].split()[0]
                shades = [*SHADES, "#c9a227"]
                chosen = [] if word == "although" else [shades[ord(letter) % 12] for letter in (word * 4)[:4]]
                return service.commons_page([f"/thumb/{shade[1:]}/{n % 2}" for n, shade in enumerate(chosen)])
            return None

        service.answer = answer
        options = ["--contact", "you@example.org", "--min-pictures", "2", "--wildtype-size", "10"]
        run("ingest", "images", "lilac", "ember", "although", "--lexicon", "seen", "--palette", "metals", *options)
    shutil.copy(next((WORK / "home/pictures").glob("??/*")), WORK / "picture.png")
    questions = ["palette show metals", "measure picture.png --palette metals", "word lilac ember --lexicon seen"]
    questions += ["pictures lilac --lexicon seen", "palette wildtype --lexicon seen"]
    keep("pictures", questions, "home", "picture.png")


def record_namers():
    for style in ("plain", "inventive"):
        run("namer", "train", "paints.csv", "--out", f"{style}.npz", "--style", style, "--steps", "200", command=NARROW)
    questions = [f"name #b03a28 #3a6090 --count 2 --model {style}.npz" for style in ("plain", "inventive")]
    keep("namers", questions, "plain.npz", "inventive.npz")


def record_examples(released):
    for page in [released / "README.md", *released.glob("docs/*.md")]:
        if blocks := re.findall(r"^```(?:sh|python)\n.*?^```\n", page.read_text(), re.DOTALL | re.MULTILINE):
            (FOLDER / "examples" / f"{page.stem}.txt").write_text("\n".join(blocks))


def main():
    for folder in (WORK, STORED, FOLDER / "examples"):
        shutil.rmtree(folder, ignore_errors=True)
    (FOLDER / "examples").mkdir()
    shutil.copytree(FOLDER / "inputs", WORK)
    for variable in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[variable]
    os.environ["VERSEHUE_HOME"] = str(WORK / "home")
    default = open_lexicon("default")
    words = [line.split(",")[0] for line in (WORK / "colors.csv").read_text().splitlines()]
    entries = default.lookup([*words, "go", "leave", "rise", "fall", "wind", "morning", "garden"]).values()
    write_lexicon(WORK / "shipped/default.lexicon", "default", default.colors, entries, {})
    try:
        record_books()
        record_pictures()
        record_namers()
    finally:
        run("db", "stop")
    record_examples(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
