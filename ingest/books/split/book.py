"""Splits a book into poems. Every block ends as verse, as a title, or left out with a reason."""

import re
from collections import Counter
from itertools import groupby

from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.ingest.books.split import contents, frame, furniture, levels, matter, notes, numbering, spacing
from versehue.ingest.books.split.blocks import Block, Layout, kept, set_aside
from versehue.ingest.books.split.headings import find_headings
from versehue.ingest.books.split.looks import is_ornament, key
from versehue.ingest.books.split.openings import find_pieces
from versehue.ingest.books.split.poets import name_poets
from versehue.ingest.books.split.sections import Piece, remaining, to_sections
from versehue.ingest.books.split.text import poem_text
from versehue.ingest.books.split.trimming import trim
from versehue.records import Book, Poem


def split(layout: Layout) -> Reading:
    frame.remove_gutenberg(layout)
    layout.blocks = spacing.detach_headings(spacing.single_spaced(layout.blocks))
    notes.remove_notes(layout.blocks)
    entries = contents.remove_contents(layout.blocks)
    furniture.remove_furniture(layout.blocks)
    layout.bound |= bool(entries) or frame.has_imprint(layout)
    pieces = _find_poems(layout, entries or layout.bookmarks)

    first = pieces[0].title.blocks[0] if pieces and pieces[0].title else pieces[0].body[0] if pieces else None
    front = layout.blocks[: layout.blocks.index(first)] if first else layout.blocks
    set_aside(front, "title page")
    frame.read_title_page(layout, front)
    if name_poets(pieces, one_poet=layout.author not in ("", "Various")) or layout.author == "Various":
        layout.author = ""
    for piece in pieces:
        trim(piece.body, piece.author or layout.author)
    return _reading(layout, pieces)


def _find_poems(layout: Layout, entries: list[str]) -> list[Piece]:
    blocks = kept(layout.blocks)
    headings = find_headings(blocks)
    body = [block for block in blocks if block not in headings]
    entries_found = contents.mark_listed(entries, list(dict.fromkeys(headings.values())), body)
    sections = to_sections(layout.blocks, headings)
    matter.remove_apparatus(sections)
    matter.remove_title_pages(layout, sections)
    sections = remaining(sections)

    inner = levels.inner_headings(sections)
    style = levels.title_style(sections, inner, entries_found)
    if entries_found < 0.5:
        levels.vouch_for_groups(sections, style, inner)
    pieces = find_pieces(sections, style, inner)
    pieces = numbering.split_numbered(pieces, style, layout.bound)
    if len(pieces) == 1 and layout.bound:
        pieces = numbering.split_untitled(pieces[0])
    pieces = [piece for piece in pieces if not all(map(is_ornament, piece.body))]
    return matter.remove_strays(pieces)


def _reading(layout: Layout, pieces: list[Piece]) -> Reading:
    poems, left_out, doubts = [], [], []
    poem_of: dict[Block, int] = {}
    printed = Counter(key(piece.title.text) for piece in pieces if piece.title)
    for n, piece in enumerate(pieces):
        body = piece.body
        text, marks = poem_text(body)
        poem_of |= dict.fromkeys(body + (piece.title.blocks if piece.title else []), n)
        title = _title(piece, text, printed) if piece.title or len(pieces) > 1 else layout.title
        poems.append(Poem(piece.author or layout.author, title, text, layout.year))
        if marks:
            left_out.append(LeftOut("line numbers and footnote marks", " ".join(marks), n + 1))
        if piece.doubt:
            doubts.append(Doubt(n, piece.doubt))
    before = 0
    for reason, group in groupby(layout.blocks, lambda block: "" if block in poem_of else block.aside or "heading"):
        blocks = list(group)
        if reason:
            left_out.append(LeftOut(reason, "\n\n".join("\n".join(block.lines) for block in blocks), before))
        else:
            before = poem_of[blocks[-1]] + 1
    left_out.sort(key=lambda stretch: stretch.before)
    return Reading(Book(layout.title, layout.author, "", tuple(poems)), tuple(left_out), tuple(doubts))


def _title(piece: Piece, text: str, printed: Counter[tuple[str, ...]]) -> str:
    """An untitled poem goes by its first line, as does one whose number other poems share."""
    first_line = text.strip().partition("\n")[0].rstrip(" ,;:.—–-")[:100]
    if not piece.title:
        return first_line
    title = re.sub(r"(?<!\b[A-Za-z])(?<!\.)(?<!\b[Ee]tc)[.,:;]$", "", piece.title.text)
    if piece.title.name:
        return title
    number = title.rstrip(".")
    return number if printed[key(number)] == 1 else f"{number}. {first_line}"
