import json
import re
import shlex

import pytest

from tests.ingest.books.shelves import GATE, RECORDS, jsonl, save
from tests.ingest.books.typesetting import gutenberg

TEI = """<TEI><text><front><p>A preface.</p></front><body>
<lg type="poem"><head>One</head><l>red</l></lg><l>a stray line</l></body></text></TEI>"""


def test_a_dry_run_needs_no_server(cli, tmp_path, home):
    rows = cli.json("ingest", "poems", save(tmp_path / "Gates.jsonl", jsonl()), "--dry-run", "--year", 1913)
    assert rows[0] == {
        "author": "Poet A",
        "collection": "Gates",
        "title": "The Gate",
        "first_line": "The red gate leans upon the wall,",
        "lines": 4,
        "year": 1913,
        "doubt": "",
        "genre": "verse",
    }
    assert not home.exists()


def test_a_dry_run_shows_what_is_left_out_and_in_doubt(cli, tmp_path):
    path = save(tmp_path / "b.xml", TEI)
    table = cli("ingest", "poems", path, "--dry-run", "--author", "Poet A", "--collection", "Gates").stdout
    _, left_out, sure, doubted = table.splitlines()
    assert left_out.split() == ["[left", "out:", "front", "matter]", "1", "A", "preface."]
    assert sure.split() == ["Poet", "A", "Gates", "One", "1", "red"]
    assert "[?]" in doubted
    done = cli("ingest", "poems", path, "--dry-run", "--format", "json")
    assert [bool(row["doubt"]) for row in json.loads(done.stdout)] == [False, True]
    assert "A preface." in done.stderr


@pytest.mark.parametrize("form", ["json", "csv"])
def test_a_listing_is_not_taken_for_poems(cli, tmp_path, form):
    listing = cli("ingest", "poems", save(tmp_path / "p.jsonl", jsonl()), "--dry-run", "--format", form).stdout
    assert "--save" in cli.error("ingest", "poems", save(tmp_path / f"listing.{form}", listing))


def test_a_bad_request_gives_one_line_and_starts_no_server(cli, tmp_path, home):
    assert "no file or folder" in cli.error("ingest", "poems", tmp_path / "missing.txt")
    assert "is empty" in cli.error("ingest", "poems", empty := save(tmp_path / "empty.txt", ""))
    assert "Did you mean 'text'" in cli.error("ingest", "poems", empty, "--column", "txet=Verse")
    assert "ROLE=HEADING" in cli.error("ingest", "poems", empty, "--column", "Verse")
    assert not home.exists()


def test_the_rest_of_a_folder_loads_and_a_corrected_draft_replaces_it(cli, study, tmp_path):
    good = save(tmp_path / "f" / "Gates.jsonl", jsonl([{**RECORDS[0], "text": GATE + "\nPRINTED"}, RECORDS[1]]))
    save(tmp_path / "f" / "broken.json", "{")
    done = cli("ingest", "poems", tmp_path / "f", status=1)
    assert "broken.json" in done.stderr
    assert done.stdout.splitlines()[1].split() == ["Poet", "A", "Gates", "1", "0", "0"]

    cli("ingest", "poems", good, "--dry-run", "--save", draft := tmp_path / "draft.txt")
    save(draft, draft.read_text().replace("PRINTED", "@@ left out: imprint\nPRINTED"))
    assert [(row["title"], row["lines"]) for row in cli.json("ingest", "poems", draft)] == [
        ("The Gate", 4),
        ("Harbor", 4),
    ]
    assert len(study.works()) == 2


def test_saved_counts_load_like_the_text(cli, study, tmp_path):
    path, counts = save(tmp_path / "Gates.jsonl", jsonl()), tmp_path / "counts.jsonl.gz"
    assert cli("ingest", "poems", path, "--save-counts", counts).stdout == ""
    from_counts, from_text = (
        [(row["author"], row["collection"], row["title"], row["tokens"]) for row in cli.json("ingest", "poems", file)]
        for file in (counts, path)
    )
    assert from_counts == from_text
    assert len(study.works()) == 2


def test_loading_prints_each_doubt_with_commands_that_mend_it(cli, study, tmp_path):
    done = cli("ingest", "poems", save(tmp_path / "my book.xml", TEI), "--author", "Poet A")
    assert "Check 'a stray line': these lines are not marked as a poem" in done.stderr
    saving, loading = (shlex.split(command) for command in re.findall("run: versehue (.*)", done.stderr))
    cli(*saving)
    draft = tmp_path / "my book.draft.txt"
    save(draft, draft.read_text().replace("@@ poem: a stray line", "@@ left out: stray"))
    cli(*loading)
    assert study.works()[["author", "title"]].values.tolist() == [["Poet A", "One"]]


def test_a_wrong_genre_is_overruled_by_the_command_that_is_printed(cli, study, tmp_path):
    novel = save(tmp_path / "novel.txt", gutenberg("|||||".join(f"CHAPTER {n}" + "||%" * 12 for n in (1, 2))))
    done = cli("ingest", "poems", novel)
    assert "2 chapter(s) of prose" in done.stderr
    cli(*shlex.split(re.findall("run: versehue (.*)", done.stderr)[0]))
    assert set(study.works()["genre"]) == {"verse"}
    assert "Did you mean 'prose'" in cli.error("ingest", "poems", novel, "--genre", "prosa")
