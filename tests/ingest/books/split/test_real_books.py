"""The keyed books in ../shared, scored by its own scorer."""

import re
import runpy
from collections import Counter
from functools import cache
from statistics import mean

import pytest

from tests.ingest.books.typesetting import read_docx, read_epub, read_html, read_pdf, read_text
from tests.support import program, shared
from versehue.ingest.books.reading import first_line

READERS = {".txt": read_text, ".htm": read_html, ".epub": read_epub, ".pdf": read_pdf, ".docx": read_docx}


def files(pattern):
    return sorted(shared("data/corpora").glob(pattern))


@cache
def poems(path):
    return READERS[path.suffix](path.read_bytes(), path.name).book.poems


def f1(path):
    scorer = runpy.run_path(shared("tools/score_split.py"))
    key = scorer["read_key"](*files(f"keys/{path.stem}.*"))
    return scorer["f1"](key, [{"title": poem.title, "first_line": first_line(poem.text)} for poem in poems(path)])


def counts(poem):
    return Counter(re.findall(r"[^\W\d_]+", poem.text.lower().replace("œ", "oe")))


@pytest.mark.parametrize(("pattern", "books"), [("[bp]*/**/*.txt", 13), ("html/*", 11)])
def test_keyed_books(pattern, books):
    scores = {path.name: f1(path) for path in files(pattern)}
    assert len(scores) == books
    assert mean(scores.values()) >= 0.99, scores
    assert min(scores.values()) >= 0.98, scores


def test_the_papers_corpus():
    found = [poem for path in files("paper/**/*.*") for poem in poems(path)]
    assert Counter((poem.author.title(), poem.year) for poem in found) == {
        ("Amy Lowell", 1912): 69,
        ("Amy Lowell", 1914): 54,
        ("Amy Lowell", 1916): 26,
        ("Amy Lowell", 1918): 4,
        ("Georgia Douglas Johnson", None): 209,
    }
    assert all(f1(path) == 1 for path in files("paper/**/*.*"))
    assert not any(word in poem.text.lower() for poem in found for word in ("gutenberg", "ebook", "copyright"))


@pytest.mark.parametrize("book", ["can-", "dome-", "men-", "sword-", "poems-1820", "songs-of-"])
def test_text_and_html_give_the_same_word_counts(book):
    (text,), (html,) = files(f"[bp]*/**/{book}*.txt"), files(f"html/{book}*")
    assert [*map(counts, poems(text))] == [*map(counts, poems(html))]


def test_an_anthologys_poets():
    found = poems(*files("books/book-of-american-*"))
    assert len({poem.author for poem in found}) == 31
    assert {poem.author for poem in found if poem.title == "PAUL LAURENCE DUNBAR"} == {"James D. Corrothers"}


def test_pdf_and_docx_samples():
    assert f1(*files("formats/blake.pdf")) == 1
    found = [poems(*files(f"formats/{name}"))[0] for name in ("wordsworth.pdf", "frost-*.docx")]
    assert [(poem.author, poem.title) for poem in found] == [
        ("William Wordsworth", "Daffodils"),
        ("Robert Frost", "The Road Not Taken"),
    ]


def test_the_keats_scan(tmp_path, monkeypatch):
    program("tesseract")
    monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path))
    (scan,) = files("formats/keats-odes-scan.pdf")
    assert f1(scan) == 1
    proofread = [*map(counts, poems(*files("books/poems-1820.txt"))[3:12])]
    read = sum((counts(poem) & proof).total() for poem, proof in zip(poems(scan), proofread, strict=True))
    assert read >= 0.97 * sum(proof.total() for proof in proofread)


@pytest.mark.parametrize(("folder", "least"), [("drawn", 0.96), ("hard", 0.95)])
def test_books_that_the_model_was_not_trained_on(folder, least):
    scorer = runpy.run_path(shared("tools/score_split.py"))
    scores = {}
    for path in (path for path in files(f"{folder}/*/*") if path.stem != "key"):
        reading = READERS[path.suffix](path.read_bytes(), path.name)
        found = [{"title": poem.title, "first_line": first_line(poem.text)} for poem in reading.book.poems]
        scores[path.name] = scorer["f1"](scorer["read_key"](path.with_name("key.txt")), found)
        assert scores[path.name] >= 0.9 or reading.doubts, path.name
    assert mean(scores.values()) >= least, scores


def test_a_novel_and_dated_sections():
    chapters = poems(*files("formats/dorian-gray.txt"))
    assert [(work.genre, work.title) for work in chapters] == [("prose", f"CHAPTER {n}") for n in range(1, 21)]
    years = Counter(poem.year for poem in poems(*files("formats/burns.txt")))
    assert set(range(1781, 1797)) <= set(years)
    assert years[1780] == 5
    found = {poem.title for poem in poems(*files("formats/burns.txt"))}
    assert "The Twa Dogs" in found
    assert found.isdisjoint({"Caesar", "Luath", "Recitativo"})


def test_marked_sonnets_signed_poems_and_linked_titles():
    assert sum(poem.text.count("\n") in range(11, 15) for poem in poems(*files("hard/shakespeare/*.epub"))) >= 154
    poets = Counter(poem.author for poem in poems(*files("drawn/18909/*.htm")))
    assert (poets["Henry W. Longfellow"], poets["H.W. Longfellow"], poets[""]) == (10, 0, 32)
    assert poems(*files("drawn/23597/*.htm"))[0].title == "THE BROOK"
