"""Page images, read by Tesseract on every core. Each page is read once and then kept in the cache."""

import hashlib
import io
import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from lxml import etree
from PIL import Image, ImageOps

from versehue import settings
from versehue.color.pixels import on_white
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.ingest.books.layout.columns import Line, Page
from versehue.ingest.books.layout.pages import page_blocks
from versehue.ingest.books.split.blocks import Layout
from versehue.ingest.images.decoding import in_srgb
from versehue.ingest.tesseract import require_tesseract
from versehue.progress import track

MAX_PAGE_PIXELS = 80_000_000
# One block of text: Tesseract's own search for columns takes indented verse apart.
_OPTIONS = "--psm 6 -c tessedit_do_invert=0"
_CACHE_VERSION = 1  # of how pages are prepared

# What names a page in the cache, and how to get its picture if it is not there.
Scan = tuple[bytes, Callable[[], Image.Image]]


def read_pages(files: Sequence[bytes], name: str) -> Layout:
    scans = [scan for raw in files for scan in _frames(raw, name)]
    return Layout(page_blocks(recognize(scans, name)))


def _frames(raw: bytes, name: str) -> Iterator[Scan]:
    """A TIFF may hold a whole book."""

    def picture(frame: int, load: bool = True) -> Image.Image:
        try:
            image = Image.open(io.BytesIO(raw))
            image.seek(frame)
            if image.width * image.height > MAX_PAGE_PIXELS:
                raise Image.DecompressionBombError
            return on_white(in_srgb(ImageOps.exif_transpose(image))).convert("L") if load else image
        except Image.DecompressionBombError:
            limit = f"{MAX_PAGE_PIXELS // 10**6} million pixels"
            raise VersehueError(f"{name} has a page of more than {limit}, which is the limit. Shrink it.") from None
        except (OSError, SyntaxError, ValueError, EOFError) as error:
            raise VersehueError(f"{name} has a page image that is damaged or cut short. Save it again.") from error

    first = picture(0, load=False)
    digest = hashlib.sha256(raw).digest()
    for frame in range(getattr(first, "n_frames", 1) if first.format == "TIFF" else 1):
        yield b"%b %d" % (digest, frame), partial(picture, frame)


def recognize(scans: Sequence[Scan], name: str) -> list[Page]:
    import pytesseract

    require_tesseract(f"Reading the scan {name}")
    recipe = f"{_CACHE_VERSION} {pytesseract.get_tesseract_version()} {_OPTIONS}".encode()

    def read(image: Image.Image, path: Path) -> None:
        image.format = "PPM"  # handed over uncompressed
        try:
            hocr = pytesseract.image_to_pdf_or_hocr(image, "eng", _OPTIONS, extension="hocr")
        except pytesseract.TesseractError as error:
            raise VersehueError(f"Tesseract could not read {name}: {' '.join(error.message.split())}") from error
        with replacing(path) as scratch:
            scratch.write_bytes(hocr)

    paths = [settings.cache() / "ocr" / f"{hashlib.sha256(recipe + mark).hexdigest()}.hocr" for mark, _ in scans]
    unread = [(picture, path) for (_, picture), path in zip(scans, paths, strict=True) if not path.exists()]
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        running: deque[Future[None]] = deque()
        for picture, path in track(unread, f"Reading {name}", len(unread)):
            running.append(pool.submit(read, picture(), path))
            if len(running) > 2 * cores:  # so that few pictures are in memory at once
                running.popleft().result()
        for job in running:
            job.result()
    return [list(_lines(path.read_bytes())) for path in paths]


def _lines(hocr: bytes) -> Iterator[Line]:
    root = etree.fromstring(hocr, etree.HTMLParser(encoding="utf-8", no_network=True))
    for line in root.iterfind(".//p/span"):
        left, top, right, bottom = _numbers(line, "bbox")
        baseline = bottom + (_numbers(line, "baseline") or [0])[-1]
        parts: list[Line] = []
        for word in line:
            start, _, stop, _ = _numbers(word, "bbox")
            letters = "".join(word.itertext()).strip()
            if re.fullmatch(r"[cosuvwxz][A-Z]+\W*", letters):  # small capitals that look like small letters
                letters = letters.upper()
            if _numbers(word, "x_wconf")[0] < 50 and not re.search(r"\w", letters):
                continue
            if parts and start - parts[-1].right <= 1.5 * (bottom - top):
                parts[-1] = replace(parts[-1], text=f"{parts[-1].text} {letters}", right=stop)
            else:
                parts.append(Line(letters, start, stop, baseline))
        text = "   ".join(part.text for part in parts)
        confidence = max((_numbers(word, "x_wconf")[0] for word in line), default=0)
        # Rules, specks and pictures come out as a few letters that Tesseract itself doubts.
        if re.search(r"\w", text) and (confidence >= 40 or re.search(r"[A-Z]{3}|[a-z]{4}|^[\dIVX]+\.", text.strip())):
            yield Line(text, left, right, baseline, parts=tuple(parts))


def _numbers(element: etree._Element, field: str) -> list[float]:
    match = re.search(rf"{field} ([^;]*)", element.get("title", ""))
    return [float(number) for number in match[1].split()] if match else []
