"""Plain text, from Project Gutenberg, from OCR or from anywhere else."""

import re

from versehue.ingest.books.layout.columns import Line
from versehue.ingest.books.layout.pages import page_blocks
from versehue.ingest.books.mending import decode_book
from versehue.ingest.books.split.blocks import Layout, indent_of, to_blocks


def read_text(raw: bytes, name: str) -> Layout:
    text = decode_book(raw, name).expandtabs(4)
    if text.count("\f") < 3:
        return Layout(to_blocks(text.splitlines()))
    # Text that was taken from a PDF keeps its pages.
    pages = [[_line(text, row) for row, text in enumerate(p.splitlines(), 1) if text.strip()] for p in text.split("\f")]
    return Layout(page_blocks(pages))


def _line(text: str, row: int) -> Line:
    parts = tuple(Line(part[0], part.start(), part.end(), row) for part in re.finditer(r"\S+(?: {1,2}\S+)*", text))
    return Line(text.strip(), indent_of(text), len(text.rstrip()), row, parts=parts)
