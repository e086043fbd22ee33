"""Each poem's own year in a collected edition."""

import re

from versehue.ingest.books.split.headings import SPACED
from versehue.ingest.books.split.sections import Piece

_YEAR = r"(1[4-9]\d\d|20[0-4]\d)"
_DATED = re.compile(rf"^\D{{4,}}[,.(\[] ?{_YEAR}[)\].]*$")
_ALONE = re.compile(rf"{_YEAR}\.?")


def date_by_section(pieces: list[Piece], of_book: int | None) -> None:
    """A section such as "Early Poems, 1862", or a row of years, dates its poems. A poet's life dates do not."""
    alone = [int(h.text[:4]) for piece in pieces for h in piece.above if _ALONE.fullmatch(h.text) and h.weight > SPACED]
    are_sections = 1 < len(alone) <= len(pieces) / 2 and alone == sorted(set(alone))
    year = None
    for piece in pieces:
        weight = piece.title.weight if piece.title else 0
        for heading in piece.above:
            if are_sections and (dated := _ALONE.fullmatch(heading.text)) and heading.weight > SPACED:
                year = int(dated[1])
            elif heading.name and heading.weight >= max(weight, SPACED) and not are_sections:
                dated = _DATED.search(heading.text)
                year = int(dated[1]) if dated else None
        piece.year = year or (None if are_sections else of_book)
