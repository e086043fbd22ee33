"""The keyed books in ../shared, scored by its own scorer."""

import runpy
from collections import Counter
from functools import cache
from statistics import mean

import pytest

from tests.support import program, shared
from versehue.ingest.books.layout.docx import read_docx
from versehue.ingest.books.layout.epub import read_epub
from versehue.ingest.books.layout.html import read_html
from versehue.ingest.books.layout.pdf import read_pdf
from versehue.ingest.books.layout.text import read_text
from versehue.ingest.books.reading import first_line
from versehue.ingest.lemmas.lemmatizer import Lemmatizer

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
    return Counter(Lemmatizer().count(poem.text))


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
