"""Model-written verse, and a short way to set it as a book."""

import itertools
import re
import textwrap

from versehue.ingest.books.layout import docx, epub, html, markdown, ocr, pdf, text
from versehue.ingest.books.split.book import split

_WHO = ["miller", "heron", "sailor", "widow", "tinker", "sparrow", "shepherd"]
_DOES = ["waits beside", "sings above", "walks around", "dreams about", "looks across"]
_WHAT = [
    "scarlet gate",
    "yellow field",
    "silver weir",
    "purple hill",
    "narrow lane",
    "frozen pond",
    "empty barn",
    "green door",
    "broken wall",
]
LINES = [f"The {who} {does} the {what}," for does, what, who in itertools.product(_DOES, _WHAT, _WHO)]
PROSE = textwrap.fill(
    "These pages were put together during one wet winter at the wish of a few friends, and the writer has "
    "not had the heart to refuse them, though it is plain how little here deserves to be kept, and how much "
    "a wiser person would have burned long ago.",
    70,
)
HEADER = """The Project Gutenberg eBook of Wayside Rhymes

Title: Wayside Rhymes

Author: {author}

Release date: May 1, 2005 [eBook #1]

*** START OF THE PROJECT GUTENBERG EBOOK WAYSIDE RHYMES ***
"""
LICENSE = """

*** END OF THE PROJECT GUTENBERG EBOOK WAYSIDE RHYMES ***

Here the terms of use are set out at length,
And none of it is verse.
"""


def _splitting(reader):
    return lambda raw, name, genre=None: split(reader(raw, name), genre)


read_text, read_html, read_epub = map(_splitting, [text.read_text, html.read_html, epub.read_epub])
read_markdown, read_docx = map(_splitting, [markdown.read_markdown, docx.read_docx])
read_pdf, read_pages = map(_splitting, [pdf.read_pdf, ocr.read_pages])


def stanza(number, lines=4):
    return "\n".join(LINES[(17 * number + line) % len(LINES)] for line in range(lines))[:-1] + "."


def fill(plan):
    """In `plan`, | ends a line, @ is a new quatrain (@6 has six lines), and % is a paragraph of prose."""
    numbers = itertools.count()
    text = re.sub(r"@(\d*)", lambda match: stanza(next(numbers), int(match[1] or 4)), plan)
    return text.replace("%", PROSE).replace("|", "\n")


def gutenberg(plan, author="Poet Alpha"):
    return HEADER.format(author=author) + "\n\n\n\n" + fill(plan) + LICENSE


def read_book(plan, author="Poet Alpha"):
    return read_text(gutenberg(plan, author).encode(), "book.txt")


def read_plain(plan):
    return read_text(fill(plan).encode(), "file.txt")


def titles(reading):
    return [poem.title for poem in reading.book.poems]


def left_out(reading, reason):
    return "\n".join(stretch.text for stretch in reading.left_out if stretch.reason == reason)


def roman(number):
    return "X" * (number // 10) + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][number % 10]
