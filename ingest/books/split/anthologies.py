"""What stands between an anthology's poems: its poets' lives, and their signatures."""

import re

from versehue.ingest.books.split.blocks import Block, count_lines, kept
from versehue.ingest.books.split.headings import SPACED, Heading
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.trimming import epigraph_size
from versehue.ingest.books.split.typography import is_prose, is_verse, key, person_in, plain

_FEWEST = 5
_LIFE_DATES = re.compile(r"\W*(?:[bd]\. ?\d{4}|\d{4}\?? ?[-–—]+ ?(?:\d{2,4})?)\W*")
_DEGREES = re.compile(r"(?:, (?:[A-Z]{1,2}\.){2,4}|, (?i:esq|jun)\.?)$")


def poets_with_dates(headings: list[Heading]) -> list[Heading]:
    """A name, and life dates under it, over a title."""
    for n in range(len(headings) - 2):
        if person_in(headings[n].text) and _LIFE_DATES.fullmatch(headings[n + 1].text):
            return headings[n : n + 2]
    return []


def lives(sections: list[Section]) -> dict[Section, str]:
    """The poet of each notice in prose, where the book opens with one and has many."""
    found = {}
    for section in sections:
        body = kept(section.body)
        if not body or not section.headings or section.headings[-1].weight < SPACED or not is_prose(body[0]):
            continue
        name = person_in(_DEGREES.sub("", section.headings[-1].text))
        if name and key(name)[-1] in key(body[0].text[:1000]):
            found[section] = name
    if len(found) < _FEWEST:
        return {}
    before = sections[: sections.index(next(iter(found)))]
    numbers = [n for n, section in enumerate(sections[:-1]) if section in found]
    head_poems = sum(bool(sections[n + 1].headings) and not is_verse(sections[n].body) for n in numbers)
    opens_book = sum(is_verse(kept(section.body)) for section in before) < _FEWEST
    return found if opens_book and head_poems > 0.7 * len(found) else {}


def parted_at_signatures(pieces: list[Piece]) -> list[Piece]:
    """Where most poems are signed, the verse after a signature is another poem, and another poet's."""
    signed = sum(_is_signature(piece.body[-1]) for piece in pieces)
    if signed < max(_FEWEST, len(pieces) / 2):
        return pieces
    return [part for piece in pieces for part in _parted(piece)]


def _is_signature(block: Block) -> bool:
    text = plain(block.text)
    return len(block.lines) == 1 and text[:1] in "-—–" and bool(person_in(text.partition(", tr")[0]))


def _parted(piece: Piece) -> list[Piece]:
    body = piece.body
    motto = epigraph_size(body) if count_lines(body[:1]) < 6 else 0
    cuts = [
        n
        for n in range(motto + 1, len(body))
        if _is_signature(body[n - 1]) and n > 1 and len(body[n].lines) > 1 and not is_prose(body[n])
    ]
    if not cuts or body[0].work:
        return [piece]
    first = piece.sections[0]
    piece.sections = [Section([*piece.above, piece.title] if piece.title else [], body[: cuts[0]], chance=first.chance)]
    parts = [piece]
    for start, end in zip(cuts, [*cuts[1:], len(body)], strict=True):
        body[start].opens_poem = True
        parts.append(Piece([Section(body=body[start:end], chance=1)]))
    return parts
