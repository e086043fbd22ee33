"""PDF: its own text where it has some, and OCR for the pages that are only pictures."""

import ctypes
import hashlib
import math
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from versehue.errors import VersehueError
from versehue.ingest.books.layout.columns import Line
from versehue.ingest.books.layout.pages import page_blocks
from versehue.ingest.books.split.blocks import Layout

if TYPE_CHECKING:
    from PIL import Image

_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 4000  # pixels
_STAMP = 80  # characters: a library's stamp on a scanned page is not its text
# PDFium joins the lines at a hyphen that it takes for a break, and marks the place.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")


def read_pdf(raw: bytes, name: str) -> Layout:
    try:
        with pdfium.PdfDocument(raw) as document:
            return _layout(document, raw, name)
    except pdfium.PdfiumError as error:
        if "password" in str(error) or "security" in str(error):
            raise VersehueError(f"{name} is encrypted. Save a copy without a password.") from error
        raise VersehueError(f"{name} is damaged or cut short. Copy or download it again.") from error


def _layout(document: pdfium.PdfDocument, raw: bytes, name: str) -> Layout:
    pages, pictured = [], []
    for number, page in enumerate(document):
        pages.append(list(_lines(page)))
        if _is_pictured(page):
            pictured.append(number)
        page.close()
    if len(pictured) > len(pages) / 2:  # the text over a scan is someone's OCR, whose type sizes are guesses
        pages = [
            [replace(line, size=0, parts=tuple(replace(part, size=0) for part in line.parts)) for line in page]
            for page in pages
        ]
    unread = [number for number in pictured if sum(len(line.text) for line in pages[number]) < _STAMP]
    # In a book with text, such pages are its cover, plates and blank leaves, unless they come in numbers.
    if len(unread) > len(pages) / 5:
        from versehue.ingest.books.layout.ocr import recognize

        digest = hashlib.sha256(raw).digest()
        scans = [(b"%b %d" % (digest, number), partial(_picture, document, number)) for number in unread]
        for number, lines in zip(unread, recognize(scans, name), strict=True):
            pages[number] = lines
    bookmarks = [bookmark.get_title() for bookmark in document.get_toc()]
    return Layout(page_blocks(pages), bookmarks=bookmarks)


def _is_pictured(page: pdfium.PdfPage) -> bool:
    area = 0.0
    for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        area += (right - left) * (top - bottom) if image.level == 0 else math.inf
    return bool(area > page.get_width() * page.get_height() / 4)


def _lines(page: pdfium.PdfPage) -> Iterator[Line]:
    text, height = page.get_textpage(), page.get_height()
    x, y = ctypes.c_double(), ctypes.c_double()
    content = text.get_text_range()

    def char(place: int) -> int:
        return int(max(0, pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text, place)))

    def line(start: int, words: str) -> Line:
        middle = char(start + len(words[: len(words) // 2 + 1].rstrip()) - 1)
        pdfium.raw.FPDFText_GetCharOrigin(text, middle, x, y)
        matrix = pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(text, middle, matrix)
        size = pdfium.raw.FPDFText_GetFontSize(text, middle) * math.hypot(matrix.c, matrix.d)
        left, right = text.get_charbox(char(start))[0], text.get_charbox(char(start + len(words) - 1))[2]
        return Line(re.sub("[\ufffe\x02]", "-", words), left, right, height - y.value, size)

    for match in _LINE.finditer(content):
        words = match[0].strip()
        if not words:
            continue
        start = match.start() + match[0].index(words)
        whole = line(start, words)
        pieces = [text.get_rect(n) for n in range(text.count_rects(char(start), len(words)))]
        if edges := [b[0] - 1 for a, b in pairwise(pieces) if b[0] - a[2] > whole.size]:
            starts = [start + word.start() for word in re.finditer(r"\S+", words)]
            columns = groupby(starts, lambda at: bisect(edges, text.get_charbox(char(at))[2]))
            cuts = [*(next(group) for _, group in columns), start + len(words)]
            whole = replace(whole, parts=tuple(line(a, content[a:b].rstrip()) for a, b in pairwise(cuts)))
        yield whole


def _picture(document: pdfium.PdfDocument, number: int) -> "Image.Image":
    page = document[number]
    scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
    image: Image.Image = page.render(scale, grayscale=True).to_pil().copy()
    page.close()
    return image
