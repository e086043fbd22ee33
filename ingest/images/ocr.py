"""Whether pictures show text."""

import math
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from versehue.color.pixels import on_white
from versehue.errors import VersehueError
from versehue.ingest.images.parallel import WORKERS, in_parallel
from versehue.ingest.tesseract import require_tesseract

# Tesseract finds stray marks in fur, leaves and brick, so only a confident word counts as text.
_LEAST_CONFIDENCE = 60
_WORD = re.compile(r"[^\W\d_]{3}")
_LONGEST_SIDE = 800
_LEAST_A_PROCESS = 20


def show_text(pictures: Iterable[Image.Image]) -> list[bool]:
    """Pictures share a Tesseract process, since starting one takes far longer than reading a picture."""
    require_tesseract("Finding text in pictures")
    with tempfile.TemporaryDirectory() as scratch:
        pages = []
        for number, picture in enumerate(pictures):
            page = on_white(picture).convert("L")
            page.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
            pages.append(Path(scratch, f"{number}.pgm"))
            page.save(pages[-1])
        share = max(_LEAST_A_PROCESS, math.ceil(len(pages) / WORKERS))
        batches = [pages[start : start + share] for start in range(0, len(pages), share)]
        return [verdict for verdicts in in_parallel(_read, batches) for verdict in verdicts]


def _read(pages: list[Path]) -> list[bool]:
    import pytesseract

    listing = pages[0].with_suffix(".txt")
    listing.write_text("".join(f"{path}\n" for path in pages), encoding="utf-8")
    try:
        table = pytesseract.run_and_get_output(str(listing), "tsv", "eng", "-c tessedit_create_tsv=1")
    except pytesseract.TesseractError as error:
        raise VersehueError(f"Tesseract failed ({error.message}). Install it again, with English.") from error
    rows = [line.split("\t") for line in table.splitlines()[1:]]
    with_text = {int(row[1]) for row in rows if float(row[10]) >= _LEAST_CONFIDENCE and _WORD.search(row[11])}
    return [number in with_text for number in range(1, len(pages) + 1)]
