"""PDF: its own text where it has some, and OCR for the pages that are only pictures."""

import ctypes
import hashlib
import math
import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from versehue.errors import VersehueError
from versehue.ingest.books.layout.pages import Line, page_blocks
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import Layout
from versehue.ingest.books.split.book import split

if TYPE_CHECKING:
    from PIL import Image

_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 4000  # pixels
_STAMP = 80  # characters: a library's stamp on a scanned page is not its text
# PDFium joins the lines at a hyphen that it takes for a break, and marks the place.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")


def read_pdf(raw: bytes, name: str) -> Reading:
    try:
        with pdfium.PdfDocument(raw) as document:
            return split(_layout(document, raw, name))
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
        pages = [[Line(line.text, line.left, line.right, line.baseline) for line in page] for page in pages]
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
    for match in _LINE.finditer(content):
        words = match[0].strip()
        if not words:
            continue
        start = match.start() + match[0].index(words)
        first, middle, last = (
            max(0, pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text, start + offset))
            for offset in (0, len(words[: len(words) // 2 + 1].rstrip()) - 1, len(words) - 1)
        )
        pdfium.raw.FPDFText_GetCharOrigin(text, middle, x, y)
        matrix = pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(text, middle, matrix)
        size = pdfium.raw.FPDFText_GetFontSize(text, middle) * math.hypot(matrix.c, matrix.d)
        words = re.sub("[\ufffe\x02]", "-", words)
        yield Line(words, text.get_charbox(first)[0], text.get_charbox(last)[2], height - y.value, size)


def _picture(document: pdfium.PdfDocument, number: int) -> "Image.Image":
    page = document[number]
    scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
    image: Image.Image = page.render(scale, grayscale=True).to_pil().copy()
    page.close()
    return image
