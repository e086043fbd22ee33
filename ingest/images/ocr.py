"""Whether pictures show text."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from versehue.color.pixels import on_white
from versehue.errors import VersehueError
from versehue.ingest.tesseract import require_tesseract

# Tesseract finds stray marks in fur, leaves and brick, so only a confident word counts as text.
_LEAST_CONFIDENCE = 60
_WORD = re.compile(r"[^\W\d_]{3}")
_LONGEST_SIDE = 800


def show_text(pictures: Iterable[Image.Image]) -> list[bool]:
    """All pictures share one Tesseract process, since starting it takes far longer than reading one."""
    require_tesseract("Finding text in pictures")
    import pytesseract

    with tempfile.TemporaryDirectory() as scratch, _one_thread():
        pages = []
        for number, picture in enumerate(pictures):
            page = on_white(picture).convert("L")
            page.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
            pages.append(Path(scratch, f"{number}.pgm"))
            page.save(pages[-1])
        listing = Path(scratch, "pages.txt")
        listing.write_text("".join(f"{path}\n" for path in pages), encoding="utf-8")
        try:
            table = pytesseract.run_and_get_output(str(listing), "tsv", "eng", "-c tessedit_create_tsv=1")
        except pytesseract.TesseractError as error:
            raise VersehueError(f"Tesseract failed ({error.message}). Install it again, with English.") from error
    rows = [line.split("\t") for line in table.splitlines()[1:]]
    with_text = {int(r[1]) for r in rows if float(r[10]) >= _LEAST_CONFIDENCE and _WORD.search(r[11])}
    return [number in with_text for number in range(1, len(pages) + 1)]


@contextmanager
def _one_thread() -> Iterator[None]:
    """Tesseract's threads slow it down on small pictures, and pytesseract takes no environment."""
    is_ours = "OMP_THREAD_LIMIT" not in os.environ
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    try:
        yield
    finally:
        if is_ours:
            del os.environ["OMP_THREAD_LIMIT"]
