"""Plain text, from Project Gutenberg, from OCR or from anywhere else."""

from versehue.files import decode
from versehue.ingest.books.layout.pages import Line, page_blocks
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import Layout, indent_of, to_blocks
from versehue.ingest.books.split.book import split


def read_text(raw: bytes, name: str) -> Reading:
    text = decode(raw, name).expandtabs(4)
    if text.count("\f") < 3:
        return split(Layout(to_blocks(text.splitlines())))
    # Text that was taken from a PDF keeps its pages.
    pages = [
        [
            Line(line.strip(), indent_of(line), len(line.rstrip()), row)
            for row, line in enumerate(page.splitlines(), 1)
            if line.strip()
        ]
        for page in text.split("\f")
    ]
    return split(Layout(page_blocks(pages)))
