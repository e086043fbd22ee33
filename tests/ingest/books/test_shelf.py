import gzip
import json
import tracemalloc

import pytest

from tests.ingest.books.shelves import (
    GATE,
    GERMAN,
    HARBOR,
    RECORDS,
    books,
    failure,
    jsonl,
    poems,
    readings,
    save,
    zipped,
)
from tests.support import shared
from versehue.ingest.books import formats, limits
from versehue.ingest.books.language import other_language
from versehue.ingest.books.reading import Failure, Reading
from versehue.ingest.books.shelf import read_books
from versehue.records import Book, Poem


def test_one_poem_a_file_makes_a_book_named_for_the_folder(tmp_path, capsys):
    folder = tmp_path / "Early Poems"
    save(folder / "10 Harbor.txt", HARBOR)
    save(folder / "9 Gate.txt", GATE)
    save(folder / "later" / "Harbor.txt", HARBOR)
    for other in (".DS_Store", "~$lock.docx", ".git/a.txt", "README.md", "cover.jpg", "reading.mp3"):
        save(folder / other, "no poem")
    found = books(folder, author="Poet A")
    assert [(book.title, book.source, len(book.poems)) for book in found] == [
        ("Early Poems", str(folder), 2),
        ("later", str(folder / "later"), 1),
    ]
    assert [(poem.title, poem.text) for poem in found[0].poems] == [("9 Gate", GATE), ("10 Harbor", HARBOR)]
    skipped = capsys.readouterr().err
    assert all(name in skipped for name in ("README.md", "cover.jpg", "reading.mp3"))
    assert "DS_Store" not in skipped


def test_a_file_given_alone_is_a_book_named_for_the_file(tmp_path):
    path = save(tmp_path / "To H. D.txt", GATE)
    (book,) = books(path, path, author="Poet A")
    assert (book.title, book.source, book.poems[0].title) == ("To H. D", str(path), "To H. D")


@pytest.mark.parametrize(("neighbors", "sizes"), [(4, [5]), (1, [2, 1])])
def test_a_file_in_parts_is_one_poem_only_among_single_poems(tmp_path, neighbors, sizes):
    for number in range(neighbors):
        save(tmp_path / "f" / f"{number}.txt", GATE)
    save(tmp_path / "f" / "parts.txt", f"THE GATE\n\n{GATE}\n\n\n\n\nINTERLUDE\n\n{HARBOR}\n")
    found = readings(tmp_path / "f")
    assert [len(reading.book.poems) for reading in found] == sizes
    assert HARBOR in found[0].book.poems[-1].text
    assert any("2 parts" in doubt.reason for doubt in found[0].doubts) == (neighbors == 4)


def test_single_poems_keep_their_poets(tmp_path):
    for number, record in enumerate([*RECORDS, {**RECORDS[0], "author": "POET A"}]):
        save(tmp_path / "f" / f"{number}.json", json.dumps(record))
    assert [(b.author, b.title, len(b.poems)) for b in books(tmp_path / "f")] == [
        ("Poet A", "f", 2),
        ("Poet B", "f", 1),
    ]


def test_a_folder_of_page_images_is_one_book_in_page_order(tmp_path, monkeypatch):
    def read_pages(files, name, genre):
        return Reading(Book("", "", "", (Poem("", "Pages", " ".join(file.base for file in files)),)))

    monkeypatch.setattr(formats, "read_pages", read_pages)
    for page in ("p10.PNG", "p9.png"):
        save(tmp_path / "scan" / page, "x")
    (book,) = books(tmp_path / "scan")
    assert (book.title, book.poems[0].text) == ("scan", "p9.png p10.PNG")


def test_a_saved_web_pages_pictures_are_no_scan(tmp_path):
    save(tmp_path / "f" / "gate.html", f"<h1>The Gate</h1><pre>{GATE}</pre>")
    for picture in ("gate_files/1.png", "gate_files/2.png", "gate_files/frame.html", "a.png", "b.png"):
        save(tmp_path / "f" / picture, "x")
    assert len(poems(tmp_path / "f")) == 1


def test_a_bad_file_is_named_and_the_rest_are_read(tmp_path):
    bad = {"a.csv": "", "b.doc": "x", "c.zip": "PK", "d.json": json.dumps({"text": GERMAN})}
    for name, content in {**bad, "e.jsonl": jsonl()}.items():
        save(tmp_path / "f" / name, content)
    (tmp_path / "f" / "loop").symlink_to(tmp_path / "f")
    found = list(read_books([tmp_path / "f"]))
    assert [type(outcome) for outcome in found] == [Failure] * 4 + [Reading] * 2
    assert all(name in outcome.message for name, outcome in zip(bad, found, strict=False))


def test_nothing_to_read(tmp_path):
    assert "no file or folder" in failure(tmp_path / "missing")
    assert "holds no books" in failure(tmp_path)
    assert "does not read .mp3" in failure(save(tmp_path / "a.mp3", "x"))


def test_archives_read_like_folders(tmp_path):
    inner = zipped({"p.jsonl.gz": gzip.compress(jsonl()), "__MACOSX/._p.jsonl": "x"})
    path = save(tmp_path / "all.zip", zipped({"../sub/inner.zip": inner}))
    found = books(path)
    assert [(book.title, book.poems[0].text) for book in found] == [("p", GATE), ("p", HARBOR)]
    assert found[0].source == f"{path}/sub/inner.zip/p.jsonl.gz"


def test_damaged_and_encrypted_archives(tmp_path):
    whole = zipped({"p.jsonl": jsonl()})
    locked = bytearray(whole)
    locked[whole.index(b"PK\x01\x02") + 8] |= 1
    assert "encrypted" in failure(save(tmp_path / "a.zip", bytes(locked)))
    assert "cut short" in failure(save(tmp_path / "b.zip", whole[:-30]))
    assert "cut short" in failure(save(tmp_path / "c.jsonl.gz", gzip.compress(jsonl())[:-10]))


@pytest.mark.usefixtures("capped")
def test_limit_of_nesting(tmp_path):
    def nested(depth):
        name, content = "p.jsonl", jsonl()
        for _ in range(depth):
            name, content = "p.zip", zipped({name: content})
        return save(tmp_path / name, content)

    assert poems(nested(limits.MAX_ARCHIVE_DEPTH))
    assert "archives deep" in failure(nested(limits.MAX_ARCHIVE_DEPTH + 1))


PADDED = jsonl() + b"\n" * 5000


@pytest.mark.parametrize(
    ("name", "content", "limit", "most"),
    [
        ("p.jsonl", PADDED, "MAX_FILE_BYTES", len(PADDED)),
        ("p.jsonl.gz", gzip.compress(PADDED), "MAX_FILE_BYTES", len(PADDED)),
        ("p.zip", zipped({"a.jsonl": PADDED, "b.jsonl": PADDED}), "MAX_FILE_BYTES", 2 * len(PADDED)),
        ("p.zip", zipped({"a.jsonl": PADDED, "b.jsonl": PADDED}), "MAX_ARCHIVE_FILES", 2),
        ("p.txt.gz", gzip.compress(GATE.encode() + b"\n" * 900), "MAX_DOCUMENT_BYTES", len(GATE) + 900),
    ],
    ids=["file", "gzip", "zip", "files", "document"],
)
@pytest.mark.usefixtures("capped")
def test_limits_of_size(tmp_path, monkeypatch, name, content, limit, most):
    path = save(tmp_path / name, content)
    monkeypatch.setattr(limits, limit, most)
    assert poems(path)
    monkeypatch.setattr(limits, limit, most - 1)
    assert "the limit" in failure(path)


@pytest.mark.usefixtures("capped")
def test_archives_within_an_archive_share_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", len(PADDED) * 3 // 2)
    inner = zipped({"p.jsonl": PADDED})
    *read, refused = read_books([save(tmp_path / "p.zip", zipped({"a.zip": inner, "b.zip": inner}))])
    assert len(read) == 2
    assert "the limit" in refused.message


def test_a_large_table_is_not_held_in_memory(tmp_path):
    records = [{"author": f"Poet {number % 40}", "title": "T", "text": GATE * 80} for number in range(800)]
    path = save(tmp_path / "p.jsonl.gz", gzip.compress(jsonl(records), 1))
    poems(save(tmp_path / "warm.jsonl", jsonl()))
    tracemalloc.start()
    count = sum(len(reading.book.poems) for reading in read_books([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 800
    assert peak < len(jsonl(records)) / 4


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "German"),
        ("La lune est rouge sur le toit, et je ne dors pas dans mon lit", "French"),
        ("La luna roja en el tejado, y yo sin sueño por los campos del sur", "Spanish"),
        ("Красная луна стоит над крышей", "Russian"),
        ("Punainen kuu yllä räystään, yö kääntyy, minä yhä hereillä", "Finnish"),
        ("De moon is red on de cabin do', En I ain't gwine sleep no mo'", None),
        ("The mune is reid abune the byre, an' I canna sleep ava", None),
        ("Loue bade me sit, and vnto me did giue a sweete and louely floure", None),
        ("Rose. Snow. Die, la la la.", None),
        ("red rose blue sky " * 50, None),
    ],
)
def test_language(text, language):
    assert other_language(text) == language


def test_a_foreign_book_is_refused_and_a_foreign_poem_doubted(tmp_path):
    german = save(tmp_path / "de.jsonl", jsonl([{"text": GERMAN}]))
    assert "not in English (it looks like German)" in failure(german)
    assert poems(german, check_language=False)
    (mixed,) = readings(save(tmp_path / "en.jsonl", jsonl({"text": text} for text in (GATE, GERMAN, HARBOR))))
    assert [doubt.poem for doubt in mixed.doubts] == [1]


def test_no_poet_of_the_large_corpus_is_refused_for_dialect():
    sizes = [len(reading.book.poems) for reading in read_books([shared("data/corpora/large/poems.jsonl.gz")])]
    assert (len(sizes), sum(sizes)) == (73, 17_354)
