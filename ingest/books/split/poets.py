"""Each poem's own poet in an anthology."""

import re
from collections import defaultdict
from collections.abc import Callable

from versehue.ingest.books.split.blocks import Block, kept, set_aside
from versehue.ingest.books.split.imprint import BYLINE, SEVERAL
from versehue.ingest.books.split.sections import Piece
from versehue.ingest.books.split.typography import is_prose, key, person_in, plain
from versehue.ingest.books.split.wording import GROUP

Credit = tuple[str, list[Block]]
_NONE: Credit = ("", [])
_SURELY_A_PERSON = re.compile(r"\b[A-Z]\.|\d{4}|^\W*(?:[-—–]|(?i:by|sir|lord|lady|anon))")
# A pen name, a date, or the paper that printed it.
_AFTER_NAME = re.compile(r" *\([^()]*\)\.?|\.? ?(?:--|—)\d{4}\.?$|,? (?i:in (?:the )?[\"“]|in the |in london ).*")
_TRANSLATED = re.compile(r"(?i)from the \w+ of (.{3,60}?)\.?(?: translat.*)?")
_NO_PERSON = re.compile(
    r"(?i)\b(?:part|song|sonnet|ballad|ode|hymn|chorus|magazine|journal|tribune|times|news|review)\b"
)


def name_poets(pieces: list[Piece], author: str) -> bool:
    """Gives the poems their poets, if the book names them in one of the usual places."""
    if any(piece.author for piece in pieces):  # from the poets' lives
        return True
    places: list[Callable[[Piece], Credit]] = [_under_title, _under_poem, _over_title]
    for place in places:
        credits = [place(piece) for piece in pieces]
        found = [(name, blocks) for name, blocks in credits if name]
        poets = {key(name) for name, _ in found}
        sure = sum(bool(_SURELY_A_PERSON.search(blocks[0].text)) for _, blocks in found)
        by_section = place is _over_title
        least = 0.3 if sure > max(5, 0.4 * len(found)) else 0.6
        if len(poets) < 2 or (not by_section and len(found) < least * len(pieces)):
            continue
        # "Autumn Leaves" looks like a name too, so a book by one poet needs initials or dates as proof.
        is_proved = len(poets) > 2 and sure >= 0.25 * len(found) and any(name for name, _ in credits[:3])
        if author not in ("", SEVERAL) and not is_proved:
            continue
        if place is _under_title and sum(bool(_under_poem(piece)[0]) for piece in pieces) > len(found):
            continue
        poet, in_full = "", _in_full([name for name, _ in found])
        for piece, (name, blocks) in zip(pieces, credits, strict=True):
            poet = piece.author = in_full.get(name, name) or (poet if by_section else "")
            set_aside(blocks, "poet's name")
        return True
    return False


def _in_full(names: list[str]) -> dict[str, str]:
    """One book's "H.W. Longfellow" is its "Henry W. Longfellow", unless the initials fit another of its poets too."""
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[*(word[0] for word in key(name)[:-1]), *key(name)[-1:]].append(name)
    in_full: dict[str, str] = {}
    for spellings in alike.values():
        fullest = max(spellings, key=lambda name: sum(map(len, key(name))))
        pairs = (pair for name in spellings for pair in zip(key(name), key(fullest), strict=True))
        if all(len(word) == 1 or word == full for word, full in pairs):
            in_full |= dict.fromkeys(spellings, fullest)
    return in_full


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


def _name_in(text: str) -> str:
    text = plain(text)
    if translated := _TRANSLATED.fullmatch(text):
        text = translated[1]
    name = person_in(text) or person_in(_AFTER_NAME.sub("", text))
    return "" if _NO_PERSON.search(name) else name


def _under_title(piece: Piece) -> Credit:
    for n, block in enumerate(piece.body[:-1][:4]):
        byline = BYLINE.fullmatch(plain(block.lines[0]))
        if byline and (name := _name_in(byline[1])) and len(block.lines) < 3:
            return name, [block]
        if (
            n == 0
            and len(block.lines) < 3
            and (name := _name_in(block.text) or (_name_in(block.lines[0]) if block.text.isupper() else ""))
        ):
            return name, [block]
    return _NONE


def _under_poem(piece: Piece) -> Credit:
    """A note may follow the name."""
    for block in [block for block in piece.body[1:][-6:] if len(block.lines) > 2 or len(block.text) < 120][::-1]:
        if len(block.lines) > 2 and not is_prose(block):
            break
        surname = re.fullmatch(r"[-—–]* ?([A-Z][\w'’]+)\.?", plain(block.text))
        first = block.lines[0] if len(block.lines) > 1 and plain(block.lines[1]).startswith("Translat") else block.text
        if name := _name_in(first) or (surname[1] if surname else ""):
            return name, [block]
    return _NONE


def _over_title(piece: Piece) -> Credit:
    for heading in piece.above[::-1]:
        is_half_title = piece.title and key(heading.text)[:3] == key(piece.title.text)[:3]
        if (name := person_in(heading.text)) and not GROUP.search(name) and not heading.label and not is_half_title:
            return name, heading.blocks
    return _NONE


def detach_bylines(blocks: list[Block]) -> list[Block]:
    """Parts the poet's name from the title that it shares a heading with."""
    headings = [b for b in kept(blocks) if 1 < len(b.lines) < 5 and (b.rank or b.gap > 1) and len(b.text) < 200]
    signed = {b for b in headings if (by := BYLINE.fullmatch(plain(b.lines[-1]))) and _name_in(by[1])}
    named = {b for b in headings if _name_in(b.lines[-1]) and not b.lines[-1].lstrip("_ ").startswith(("(", "["))}
    if (
        len(named) > max(8, 0.6 * len(headings))
        and sum(bool(_SURELY_A_PERSON.search(b.lines[-1])) for b in named) > len(named) / 4
    ):
        signed |= named
    return [part for block in blocks for part in (block.cut(-1) if block in signed else [block])]
