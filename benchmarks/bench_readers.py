"""Each reader of books, on a small and a large input.

Tables are compared with pandas, which parses them but checks nothing, and scans with Tesseract run page by page.
No outside tool divides a book into poems, so the other readers have no baseline.
"""

import gzip
import json
import os
import re
import subprocess
import tempfile
import zipfile
from collections import Counter
from functools import partial
from html import escape
from pathlib import Path
from unittest import mock

import docx
import pandas as pd
import pypdfium2

from benchmarks.harness import SHARED, Report, timed
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books

CORPORA = SHARED / "corpora"
FORMATS = CORPORA / "formats"
EXCEL_CELL = 32_767
PANDAS = {
    "CSV": ("csv", lambda frame, path: frame.to_csv(path, index=False), partial(pd.read_csv, keep_default_na=False)),
    "XLSX": (
        "xlsx",
        lambda frame, path: frame.to_excel(path, index=False),
        partial(pd.read_excel, engine="calamine", keep_default_na=False),
    ),
    "JSON": ("json", lambda frame, path: frame.to_json(path, orient="records"), pd.read_json),
    "JSON Lines, gzip": (
        "jsonl.gz",
        lambda frame, path: frame.to_json(
            path, orient="records", lines=True, compression={"method": "gzip", "compresslevel": 1}
        ),
        partial(pd.read_json, lines=True),
    ),
}


def run(report: Report) -> None:
    with gzip.open(CORPORA / "large" / "poems.jsonl.gz") as lines:
        large = pd.DataFrame(map(json.loads, lines))
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, VERSEHUE_CACHE=scratch):
        folder = Path(scratch)
        for reader, paths in documents(large, folder).items():
            for path in paths:
                seconds, poems = timed(partial(read, path), repeats=2)
                report.add(f"Read {reader}", f"{len(poems):,} poem(s)", seconds)
        tables(report, large, folder)
        scans(report, folder)


def read(path):
    poems = []
    for outcome in read_books([path]):
        assert not isinstance(outcome, Failure), outcome.message
        poems += outcome.book.poems
    return poems


def documents(large, folder):
    """A small and a large file for each reader. Those that the shared corpora lack are made from its poems."""
    short = large[large.text.str.len().between(400, 1200) & ~large.text.str.contains("[\x00-\x08\x0b-\x1f]")]
    short = short[short.text.str.contains(" the ")]  # the corpus holds a few poems in other languages
    few, many = short[:10], short[:1000]
    blake = pypdfium2.PdfDocument(FORMATS / "blake.pdf")
    with pypdfium2.PdfDocument.new() as thick:
        for _ in range(20):
            thick.import_pages(blake)
        thick.save(folder / "thick.pdf")
    return {
        "plain text": [CORPORA / "books" / "sea-garden.txt", CORPORA / "books" / "leaves-of-grass.txt"],
        "HTML": [CORPORA / "html" / "sea-garden.htm", CORPORA / "html" / "leaves-of-grass.htm"],
        "EPUB": [epub(few, folder / "few.epub"), CORPORA / "paper" / "johnson-poetry.epub"],
        "Markdown": [markdown(few, folder / "few.md"), markdown(many, folder / "many.md")],
        "DOCX": [FORMATS / "frost-road-not-taken.docx", word(many[:300], folder / "many.docx")],
        "PDF with text": [FORMATS / "blake.pdf", folder / "thick.pdf"],
        "TEI": [tei(few, folder / "few.xml"), FORMATS / "whitman-leaves-1891.xml"],
        "zip, one poem a file": [singles(few, folder / "few.zip"), singles(many, folder / "many.zip")],
    }


def markdown(poems, path):
    path.write_text("".join(f"## {poem.title}\n\n{poem.text}\n\n" for poem in poems.itertuples()), "utf-8")
    return path


def word(poems, path):
    document = docx.Document()
    for poem in poems.itertuples():
        document.add_heading(poem.title, 2)
        for stanza in poem.text.split("\n\n"):
            document.add_paragraph(stanza)
    document.save(path)
    return path


def marked_up(poems, template, line):
    return "".join(
        template.format(escape(poem.title), "".join(map(line.format, escape(poem.text).split("\n"))))
        for poem in poems.itertuples()
    )


def tei(poems, path):
    body = marked_up(poems, '<lg type="poem"><head>{}</head>{}</lg>', "<l>{}</l>")
    path.write_text(f"<TEI><text><body>{body}</body></text></TEI>", "utf-8")
    return path


def epub(poems, path):
    body = marked_up(poems, "<h2>{}</h2><p>{}</p>", "{}<br/>")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/epub+zip")
        archive.writestr(
            "META-INF/container.xml",
            '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        )
        archive.writestr(
            "book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf"><metadata/>'
            '<manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="a"/></spine></package>',
        )
        archive.writestr("a.xhtml", f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>')
    return path


def singles(poems, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, poem in enumerate(poems.itertuples()):
            archive.writestr(f"{number}.txt", f"{poem.title}\n\n{poem.text}")
    return path


def tables(report, large, folder):
    for reader, (suffix, write, parse) in PANDAS.items():
        fits = large.text.str.len().lt(EXCEL_CELL) & ~large.text.str.contains("^=|[\x00-\x08\x0b-\x1f]")
        whole = large[fits][::4] if suffix == "xlsx" else large
        for frame in (whole[:100], whole):
            write(frame, path := folder / f"{len(frame)}.{suffix}")
            seconds, poems = timed(partial(read, path), repeats=2)
            their_seconds, books = timed(partial(by_author, parse, path), repeats=2)
            theirs = [poem["text"].strip() for book in books for poem in book]
            assert len(poems) == len(theirs)
            # versehue also mends entities, tags and twice-encoded letters.
            intact = Counter(text for text in theirs if text.isascii() and "&" not in text and "<" not in text)
            assert intact <= Counter(poem.text.strip() for poem in poems)
            report.add(f"Read {reader}", f"{len(poems):,} poems", seconds, "pandas, unchecked", their_seconds)


def by_author(parse, path):
    return [book.to_dict("records") for _, book in parse(path).groupby("author")]


def scans(report, folder):
    pages = sorted((FORMATS / "keats-pages").iterdir())
    for label, path, files in (("1 page", pages[1], pages[1:2]), (f"{len(pages)} pages", pages[0].parent, pages)):
        os.environ["VERSEHUE_CACHE"] = str(folder / label)
        seconds, poems = timed(partial(read, path))
        their_seconds, text = timed(lambda files=files: " ".join(map(tesseract, files)))
        ours = words(" ".join(poem.text for poem in poems))
        assert (ours & words(text)).total() > 0.9 * max(ours.total(), 0.9 * words(text).total())
        report.add("Read page images", label, seconds, "tesseract, page by page", their_seconds)
    for label in ("36 pages", "36 pages, read before"):
        report.add("Read a scanned PDF", label, timed(partial(read, FORMATS / "keats-odes-scan.pdf"))[0])


def tesseract(page):
    # One thread is Tesseract's own fastest setting.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    return subprocess.run(["tesseract", page, "-"], capture_output=True, text=True, check=True, env=environment).stdout


def words(text):
    return Counter(re.findall(r"[a-z]{3,}", text.casefold()))
