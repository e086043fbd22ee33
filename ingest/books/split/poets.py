"""Each poem's own poet in an anthology, and its own year in a collected edition."""

import re
from collections.abc import Callable

from versehue.ingest.books.split.blocks import Block, set_aside
from versehue.ingest.books.split.frame import BYLINE
from versehue.ingest.books.split.headings import SPACED
from versehue.ingest.books.split.levels import GENRE
from versehue.ingest.books.split.sections import Piece
from versehue.ingest.books.split.typography import key, person_in, plain

Credit = tuple[str, list[Block]]
_NONE: Credit = ("", [])
_DATED = re.compile(r"^\D{4,}[,.(\[] ?(1[4-9]\d\d|20[0-4]\d)[)\].]*$")
_SURELY_A_PERSON = re.compile(r"\b[A-Z]\.|\d{4}|^\W*(?:[-—–]|(?i:by|sir|lord|lady|anon))")


def name_poets(pieces: list[Piece], one_poet: bool) -> bool:
    """Gives the poems their poets, if the book names them in one of the usual places."""
    places: list[Callable[[Piece], Credit]] = [_under_title, _under_poem, _over_title]
    for place in places:
        credits = [place(piece) for piece in pieces]
        found = [(name, blocks) for name, blocks in credits if name]
        poets = {key(name) for name, _ in found}
        sure = sum(bool(_SURELY_A_PERSON.search(blocks[0].text)) for _, blocks in found)
        by_section = place is _over_title
        if len(poets) < 2 or (not by_section and len(found) < 0.6 * len(pieces)):
            continue
        # "Autumn Leaves" looks like a name too, so a book by one poet needs initials or dates as proof.
        if one_poet and (len(poets) < 3 or sure < 0.25 * len(found) or not any(name for name, _ in credits[:3])):
            continue
        poet = ""
        for piece, (name, blocks) in zip(pieces, credits, strict=True):
            poet = piece.author = name or (poet if by_section else "")
            set_aside(blocks, "poet's name")
        return True
    return False


def date_by_section(pieces: list[Piece]) -> None:
    """A section such as "Early Poems, 1862" dates its poems. A poet's life dates do not."""
    year = None
    for piece in pieces:
        weight = piece.title.weight if piece.title else 0
        for heading in piece.above:
            if heading.name and heading.weight >= max(weight, SPACED):
                dated = _DATED.search(heading.text)
                year = int(dated[1]) if dated else None
        piece.year = year


def sole_poet(pieces: list[Piece]) -> str:
    """The one name that signs the poems, or stands under their titles."""
    credits = [credit for piece in pieces for credit in (_under_title(piece), _under_poem(piece)) if credit[0]]
    credits = [(name, blocks) for name, blocks in credits if " " in name and _SURELY_A_PERSON.search(blocks[0].text)]
    bylines = [
        (name, blocks) for name, blocks in credits if re.match(r"(?i)\W*by |[-—–]|.*\d{4} ?[-–—]", blocks[0].text)
    ]
    if len({key(name) for name, _ in bylines}) != 1 or len(bylines) < len(pieces) / 2:
        return ""
    set_aside((block for _, blocks in bylines for block in blocks), "poet's name")
    return bylines[0][0]


def _under_title(piece: Piece) -> Credit:
    for n, block in enumerate(piece.body[:-1][:2]):
        text = plain(block.text)
        byline = BYLINE.fullmatch(text)
        if (byline or n == 0) and (name := person_in(byline[1] if byline else text)):
            return name, [block]
    return _NONE


def _under_poem(piece: Piece) -> Credit:
    for block in piece.body[1:][-2:][::-1]:
        text = plain(block.text)
        surname = re.fullmatch(r"[-—–]* ?([A-Z][\w'’]+)\.?", text)
        if name := person_in(text) or (surname[1] if surname else ""):
            return name, [block]
    return _NONE


def _over_title(piece: Piece) -> Credit:
    for heading in piece.above[::-1]:
        if (name := person_in(heading.text)) and not GENRE.search(name) and not heading.label:
            return name, heading.blocks
    return _NONE
