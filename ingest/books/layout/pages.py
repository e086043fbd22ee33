"""Printed pages: from lines and where they stand to blocks, without running heads and page numbers."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from versehue.ingest.books.layout.columns import Line, Page, in_reading_order
from versehue.ingest.books.split.blocks import Block
from versehue.ingest.books.split.headings import SPACED, WIDE
from versehue.ingest.books.split.running_heads import RUNNING_HEAD
from versehue.ingest.books.split.typography import case_of, key, label_of

_LARGER = 1.08
_FOLIO = re.compile(r"(?i)[\[(–—\- ]*(?:page )?(\d{1,4}|[ivxl]{1,6})(?: of \d+)?[\])–—\- ]*")
_BESIDE_FOLIO = re.compile(r"^(\d{1,4}) +\D+$|^\D+ +(\d{1,4})$")


def page_blocks(pages: list[Page]) -> list[Block]:
    pages = [*map(in_reading_order, pages)]
    lines = [line for page in pages for line in page]
    steps = [b.baseline - a.baseline for page in pages for a, b in pairwise(page) if b.baseline > a.baseline]
    pitch = sorted(steps)[len(steps) // 3] if steps else 1
    body_size = median([line.size for line in lines] or [0])
    larger = sorted({round(line.size) for line in lines if line.size > _LARGER * body_size}, reverse=True)
    furniture = _furniture(pages, body_size)
    blocks: list[Block] = []
    last: Block | None = None
    for page in pages:
        body = [line for line in page if line not in furniture]
        margin = min((line.left for line in body), default=0)
        blocks += [Block([line.text], aside=RUNNING_HEAD) for line in page if line in furniture]
        for above, line in zip([None, *body], body, strict=False):
            rank = min(6, larger.index(round(line.size)) + 1) if round(line.size) in larger else 0
            gap = _gap(above, line, pitch, last)
            if line is body[-1] and above:  # a signature, since no page ends with a title
                gap = min(gap, 1)
            letter = (line.right - line.left) / len(line.text)
            text = " " * min(40, round((line.left - margin) / max(letter, pitch / 4))) + line.text
            if (
                last
                and last.rank == rank
                and (not gap or (rank and above and line.baseline - above.baseline < 1.6 * line.size))
            ):
                last.lines.append(text)
            else:
                last = Block([text], gap, rank)
                blocks.append(last)
    return blocks


def _gap(above: Line | None, line: Line, pitch: float, last: Block | None) -> int:
    """In blank lines. Print sets a title off by a new page or by any clear space; that counts as wide."""
    case = case_of(line.text)
    titled = case in ("upper", "title") and not label_of(line.text) and line.text[-1] not in ",;"
    if above is None or line.baseline < above.baseline - pitch:
        ended = last is None or last.lines[-1].endswith(tuple('.!?"”’)0123456789'))
        if titled and (case == "upper" or (ended and line.text[-1] not in ".!?")):
            return int(WIDE)
        return int(ended or label_of(line.text) is not None)
    lines = (line.baseline - above.baseline) / pitch
    under_title = last is not None and len(last.lines) == 1 and last.gap >= WIDE
    if titled and lines >= 2.4:
        return int(SPACED if under_title else WIDE)
    return 0 if lines < 1.3 else 1


def _furniture(pages: list[Page], body_size: float) -> set[Line]:
    """The first and last lines of pages that count the pages or repeat."""
    found = {page[-1] for page in pages if page and _FOLIO.fullmatch(page[-1].text)}
    numbered_below = len(found) >= len(pages) / 2
    edges = [(n, line) for n, page in enumerate(pages) for line in {*page[:2], *page[-2:]} if line not in found]
    offsets = Counter(_folio(line) - n for n, line in edges if _folio(line))
    for n, line in edges:
        if _folio(line) and offsets[_folio(line) - n] >= max(2, min(4, len(pages) / 3)) and not numbered_below:
            found.add(line)
    if len(pages) == 1:
        found |= {
            line for line in pages[0][:1] if _folio(line) and case_of(line.text) == "upper" and line.text[0].isdigit()
        }
    for edge in (0, -1):
        rest = [[line for line in page if line not in found or _words(line)] for page in pages]
        found |= _repeated([page[edge] for page in rest if page], found, body_size)
    return found


def _repeated(lines: list[Line], numbered: set[Line], body_size: float) -> set[Line]:
    """Running heads, if the book has them: short lines that come again within a few pages, and their like."""
    words = [_words(line) if line in numbered else key(line.text) for line in lines]
    plain = [line.size <= _LARGER * body_size and len(line.text) < 80 for line in lines]
    heads = {
        line
        for n, line in enumerate(lines)
        if line in numbered
        or (plain[n] and words[max(0, n - 2) : n + 3].count(words[n]) > 1 and not label_of(line.text))
    }
    if len(heads) < max(2, 0.4 * len(lines)):
        return set()
    # The title on a poem's first page has the head's words, but stands lower.
    usual = median(line.baseline for line in heads)
    level = [line for n, line in enumerate(lines) if plain[n] and abs(line.baseline - usual) < 0.35 * usual]
    return {
        line
        for line in level
        if line in heads or _folio(line) or any(map(str.isupper, re.findall(r"\w{3,}", line.text)))
    }


def _folio(line: Line) -> int:
    match = _FOLIO.fullmatch(line.text) or (case_of(line.text) != "sentence" and _BESIDE_FOLIO.match(line.text))
    number = match[match.lastindex or 0] if match else ""
    return int(number) if number.isdecimal() else 0


def _words(line: Line) -> tuple[str, ...]:
    return () if _FOLIO.fullmatch(line.text) else tuple(word for word in key(line.text) if not word.isdigit())
