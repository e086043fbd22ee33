"""Why a scholar should look at a book's split."""

from itertools import pairwise

from versehue.ingest.books.split import wording
from versehue.ingest.books.split.blocks import Block, Layout, count_lines
from versehue.ingest.books.split.listing import Entry
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import is_prose, is_verse, prose_share

_UNLIKELY, _LIKELY = 0.2, 0.7
_MANY_PARTS = 12
_LONG = 70  # lines
_GUESSES = ("front matter", "back matter", "title page", "notice", "heading", "advertisements", "contents", "")


def raise_doubts(pieces: list[Piece], sections: list[Section], entries: list[Entry], layout: Layout) -> None:
    """Those about the whole book go on the poem where they show most."""
    if not pieces:
        return
    has_titles = sum(bool(piece.title) for piece in pieces) > len(pieces) / 2
    listed = sum(bool(piece.title and _is_listed(piece)) for piece in pieces)
    has_contents = listed >= max(2, 0.8 * len(pieces))
    in_prose = {piece for piece in pieces if prose_share(piece.body) >= 0.7}
    for piece in pieces:
        if piece.sections[0].blocks[0].work:
            continue
        if has_titles and not piece.title and not piece.name and not piece.body[0].opens_poem:
            piece.doubts.append(
                "it has no title, and may be " + ("a motto" if piece is pieces[0] else "the end of the poem before it")
            )
        elif has_contents and piece.title and piece.title.name and not _is_listed(piece):
            piece.doubts.append("the contents do not list it")
        elif piece in in_prose and not _is_listed(piece) and len(in_prose) <= len(pieces) / 2:
            piece.doubts.append("it is in prose, and may be a note")
        elif piece.sections[0].chance < _LIKELY and len(pieces) > 1:
            piece.doubts.append(
                "it may be " + ("no poem of this book" if piece is pieces[0] else "a part of the poem before it")
            )
        piece.doubts += _within(piece, is_most=len(pieces) < 4)
    for piece, after in pairwise(pieces):
        piece.doubts = piece.doubts or _skipped(piece, after, entries)
    longest = max(pieces, key=lambda piece: count_lines(piece.body))
    longest.doubts += _missing(entries, len(pieces))
    if len(pieces) > 3 and layout.title and not wording.COLLECTED.search(f"{layout.title} {layout.subtitle}"):
        sizes = sorted(count_lines(piece.body) for piece in pieces)
        if sizes[len(sizes) // 4] > _LONG:
            pieces[1].doubts.append(f"the book's {len(pieces)} long poems may be the parts of one")
    pieces[0].doubts += _left_out(pieces, sections, layout.blocks)


def _is_listed(piece: Piece) -> bool:
    return any(heading.listed or heading.entry >= 0 for heading in piece.sections[0].headings)


def _within(piece: Piece, is_most: bool) -> list[str]:
    parts = [section for section in piece.sections[1:] if section.body and not section.body[0].aside]
    if maybe := [section for section in parts if section.chance > _UNLIKELY]:
        likeliest = max(maybe, key=lambda section: section.chance)
        more = f" (and {len(maybe) - 1} more)" if len(maybe) > 1 else ""
        return [f"another poem may start within it, at {likeliest.blocks[0].text[:60]!r}{more}"]
    numbered = [s for s in parts if s.label and s.label.bare and len(s.body) > 1]
    if len(numbered) >= _MANY_PARTS and is_most:
        return [f"its {len(numbered)} numbered parts may be poems"]
    alike = [
        s
        for s in parts
        if piece.title
        and not s.label
        and any(h.weight >= piece.title.weight and h.case == piece.title.case != "sentence" for h in s.names)
    ]
    if len(alike) >= _MANY_PARTS / 2:
        return [f"{len(alike)} headings within it, such as {alike[0].blocks[0].text[:60]!r}, are set like its title"]
    named = [section for section in parts if any(heading.entry >= 0 for heading in section.names)]
    return [f"the contents list {len(named)} of its parts, which may be poems"] if len(named) >= 3 else []


def _skipped(piece: Piece, after: Piece, entries: list[Entry]) -> list[str]:
    """An entry between two poems' own names a poem that may be hidden in the first."""
    here, there = (max((heading.entry for heading in p.sections[0].headings), default=-1) for p in (piece, after))
    between = entries[here + 1 : there] if 0 <= here < there and entries[here].paged else []
    lost = [entry for entry in between if not entry.found and entry.paged and entry.names_something]
    return [f"the contents list {lost[0].line.strip()[:50]!r} after it, which was not found"] if lost else []


def _missing(entries: list[Entry], poems: int) -> list[str]:
    titles = [entry for entry in entries if entry.names_something]
    missing = [entry for entry in titles if not entry.found]
    if len(missing) < max(3, len(titles) / 8) or poems > 0.9 * len(titles):
        return []
    example = missing[0].line.strip()[:50]
    return [f"the contents list {len(titles)} titles and {poems} poem(s) were found, without {example!r}"]


def _left_out(pieces: list[Piece], sections: list[Section], blocks: list[Block]) -> list[str]:
    inside = {block for piece in pieces for block in piece.body}
    stanzas = [b for b in blocks if b not in inside and len(b.lines) > 2 and b.aside in _GUESSES and not is_prose(b)]
    lines = count_lines(block for block in stanzas if is_verse([block]) and not block.lines[0][-1].isdigit())
    if lines > max(30, count_lines(inside) / 15):
        return [f"{lines} lines that look like verse were left out of the book"]
    outside = (s for s in sections if s.chance > _UNLIKELY and s.body and inside.isdisjoint(s.body))
    return [f"{section.blocks[0].text[:60]!r} was left out of the book, and may be a poem" for section in outside][:1]
