import gzip
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.books.shelves import GATE, HARBOR, RECORDS, books, failure, jsonl, poems, readings, save
from versehue.errors import VersehueError
from versehue.ingest.books.counts import write_counts
from versehue.ingest.books.draft import read_draft, write_draft
from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.records import Book, Poem

BOOK = Book(
    "Gates",
    "",
    "/books/gates.txt",
    (Poem("Poet A", "The Gate: A Song", GATE, 1913, {"venue": "The Quill"}), Poem("Poet B", "Harbor", HARBOR)),
)
READING = Reading(BOOK, (LeftOut("preface", "To a friend", 0), LeftOut("index", "Gate, 1", 2)), (Doubt(1, "short"),))


@pytest.fixture
def draft(tmp_path):
    write_draft([READING], tmp_path / "draft.txt")
    return tmp_path / "draft.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_draft_comes_back_as_it_was(draft, encoding):
    assert "@@ doubt: short" in draft.read_text()
    draft.write_text(draft.read_text(), encoding, newline="\r\n")
    assert readings(draft) == [replace(READING, doubts=())]


def test_a_draft_of_version_1_is_verse(draft):
    save(draft, draft.read_text().replace("draft: 2", "draft: 1").replace("@@ genre: verse\n", ""))
    assert readings(draft) == [replace(READING, doubts=())]


def test_a_draft_keeps_each_works_genre(tmp_path):
    works = tuple(Poem("Poet A", "T", GATE, None, {"genre": "Idyl"}, genre=g) for g in ("prose", "drama", "prose"))
    write_draft([Reading(replace(BOOK, poems=works))], tmp_path / "d.txt")
    assert tuple(poems(tmp_path / "d.txt")) == works


@pytest.mark.parametrize(
    ("cells", "genre", "fields"),
    [
        ({"Genre": "Prose"}, "prose", {}),
        ({"genre": "Sonnet"}, "verse", {"genre": "Sonnet"}),
        ({"genre": "Masque", "work_genre": "drama"}, "drama", {"genre": "Masque"}),
    ],
)
def test_a_rows_genre_is_the_works_or_else_a_field(tmp_path, cells, genre, fields):
    record = {**RECORDS[0], **cells}
    table = ",".join(record) + "\n" + ",".join(f'"{cell}"' for cell in record.values())
    for path in (save(tmp_path / "p.jsonl", jsonl([record])), save(tmp_path / "p.csv", table)):
        assert [(poem.genre, poem.fields) for poem in poems(path)] == [(genre, fields)]


def test_a_draft_can_be_corrected(draft):
    text = draft.read_text().replace("@@ left out: preface", "@@ poem: Dedication\n@@ author: Poet A")
    save(draft, text.replace("\nThe ivy", "@@ Poem: Ivy\n@@ author: Poet C\nThe ivy"))
    assert [(poem.author, poem.title, poem.text.count("\n") + 1) for poem in poems(draft)] == [
        ("Poet A", "Dedication", 1),
        ("Poet A", "The Gate: A Song", 2),
        ("Poet C", "Ivy", 2),
        ("Poet B", "Harbor", 4),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("draft: 2", "draft: 3", "newer versehue"),
        ("@@ poem: Harbor", "@@ peom: Harbor", "Did you mean 'poem'"),
        ("@@ poem: Harbor\n", "", "'@@ author' stands below text"),
        (HARBOR, "", "'Harbor' has no text"),
        ("genre: verse", "genre: prosa", "Did you mean 'prose'"),
        ("year: 1913", "year: 13", "is no year"),
        ("@@ left out: preface", "", "Put '@@ poem: TITLE' above"),
    ],
)
def test_a_slip_in_a_draft_is_named(draft, old, new, message):
    assert message in failure(save(draft, draft.read_text().replace(old, new)))


def test_a_draft_beside_its_book_is_read_instead(tmp_path):
    original = save(tmp_path / "f" / "a.jsonl", jsonl())
    write_draft(readings(original), draft := tmp_path / "f" / "z.txt")
    save(draft, draft.read_text().replace("poem: Harbor", "poem: Port"))
    assert [poem.title for poem in poems(tmp_path / "f")] == ["The Gate", "Port"]


@given(st.lists(st.sampled_from(["red", "@@ poem: x", " \\@@", "@@", "", "  blue"])))
def test_text_that_looks_like_a_marker_stays_text(tmp_path_factory, lines):
    book = replace(BOOK, poems=(Poem("Poet A", "T", "\n".join(["@@ book: y", *lines, "end"])),))
    write_draft([Reading(book)], path := tmp_path_factory.mktemp("draft") / "d.txt")
    assert read_draft(path.read_bytes(), "d")[0].book == book


def test_counts_keep_all_but_the_text_and_repeat_byte_for_byte(tmp_path):
    first, second = tmp_path / "a.jsonl.gz", tmp_path / "b.jsonl.gz"
    assert write_counts([BOOK], first) == 2
    assert {book.title for book in books(first)} == {"Gates"}
    saved = poems(first)
    assert [replace(poem, counts=None) for poem in saved] == [replace(poem, text="") for poem in BOOK.poems]
    assert (saved[0].counts["red"], saved[1].counts["grey"]) == (1, 3)
    write_counts(books(first), second)
    assert first.read_bytes() == second.read_bytes()


def test_no_column_carries_the_text_into_counts(tmp_path):
    record = {**RECORDS[0], "first_line": "gate leans", "verse": "gate leans", "html": f"<p>{GATE}</p>"}
    write_counts(books(save(tmp_path / "p.jsonl", jsonl([record]))), tmp_path / "c.jsonl")
    assert "gate leans" not in (tmp_path / "c.jsonl").read_text()


def test_counts_of_a_newer_version_are_refused(tmp_path):
    write_counts([BOOK], path := tmp_path / "c.jsonl")
    assert "newer versehue" in failure(save(path, path.read_text().replace('"version":2', '"version":3')))


def test_saving_never_overwrites_a_book_or_corrections(tmp_path, draft):
    corpus = save(tmp_path / "p.jsonl.gz", gzip.compress(jsonl()))
    for write, items, path in ((write_counts, [BOOK], corpus), (write_draft, [READING], draft)):
        with pytest.raises(VersehueError, match="exists"):
            write(items, path)
    write_counts([BOOK], tmp_path / "c.jsonl")
    assert write_counts([], tmp_path / "c.jsonl") == 0
