"""Splits a book into poems. Every block ends as verse, as a title, or left out with a reason."""

import re
from collections import Counter
from itertools import groupby, takewhile

from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.ingest.books.split import (
    contents,
    frame,
    levels,
    notes,
    numbering,
    running_heads,
    single,
    spacing,
    trimming,
)
from versehue.ingest.books.split.apparatus import remove_apparatus
from versehue.ingest.books.split.blocks import Block, Layout, kept, set_aside
from versehue.ingest.books.split.doubts import raise_doubts
from versehue.ingest.books.split.headings import find_headings
from versehue.ingest.books.split.notices import remove_notices
from versehue.ingest.books.split.openings import find_pieces
from versehue.ingest.books.split.poets import date_by_section, name_poets, sole_poet
from versehue.ingest.books.split.sections import Piece, remaining, to_sections
from versehue.ingest.books.split.text import poem_text
from versehue.ingest.books.split.title_pages import remove_title_pages
from versehue.ingest.books.split.typography import is_ornament, key, label_of, prose_share
from versehue.records import Book, Poem


def split(layout: Layout) -> Reading:
    entries = _clear(layout)
    pieces = _find_poems(layout, entries or layout.bookmarks)
    _credit(layout, pieces)
    has_prose_poems = sum(prose_share(piece.body) >= 0.7 for piece in pieces) > len(pieces) / 50
    for piece in pieces:
        trimming.trim_arguments(piece.body)
        if len(pieces) > 1 and not has_prose_poems:
            trimming.trim_prose(piece.body)
        trimming.trim(piece.body, piece.author or layout.author)
    return _reading(layout, [piece for piece in pieces if any(map(_has_words, piece.body))])


def _clear(layout: Layout) -> list[str]:
    """Sets aside what is known without knowing the poems, and gives the lines of the contents."""
    frame.remove_gutenberg(layout)
    layout.blocks = spacing.detach_headings(spacing.single_spaced(layout.blocks, layout.bookmarks))
    notes.remove_notes(layout.blocks)
    entries = contents.remove_contents(layout.blocks)
    running_heads.remove_running_heads(layout.blocks)
    layout.bound |= bool(entries) or frame.has_imprint(layout)
    if not layout.bound:
        single.detach_title(layout.blocks)
    return entries


def _credit(layout: Layout, pieces: list[Piece]) -> None:
    starts = {block for piece in pieces[:1] for block in (piece.title.blocks if piece.title else piece.body)}
    front = list(takewhile(lambda block: block not in starts, layout.blocks))
    set_aside(front, "title page")
    frame.read_title_page(layout, front)
    date_by_section(pieces)
    if name_poets(pieces, one_poet=layout.author not in ("", "Various")) or layout.author == "Various":
        layout.author = ""
    elif not layout.author:
        layout.author = sole_poet(pieces)


def _find_poems(layout: Layout, entries: list[str]) -> list[Piece]:
    blocks = kept(layout.blocks)
    headings = find_headings(blocks, contents.named_blocks(entries, blocks))
    entries_found = contents.mark_listed(entries, layout.blocks, headings)
    sections = to_sections(layout.blocks, headings)
    remove_apparatus(sections)
    remove_title_pages(layout, sections)
    sections = remaining(sections)

    promoted = numbering.promote_numbered_titles(sections, layout.bound)
    inner = levels.inner_headings(sections, has_contents=entries_found >= 0.5)
    style = levels.title_style(sections, inner, entries_found)
    if entries_found < 0.5:
        levels.vouch_for_groups(sections, style, inner)
    pieces = find_pieces(sections, style, inner)
    if not promoted:
        pieces = numbering.split_numbered(pieces, style, layout.bound)
    if len(pieces) == 1 and layout.bound:
        pieces = numbering.split_untitled(pieces[0])
    pieces = [piece for piece in pieces if not all(map(is_ornament, piece.body))]
    if blocks and not layout.bound and not single.is_collection(pieces, headings.get(blocks[0])):
        return [single.one_poem(blocks)]
    pieces = remove_notices(pieces)
    raise_doubts(pieces, style)
    return pieces


def _has_words(block: Block) -> bool:
    return any(word.isalpha() for word in key(block.lines[0]) + key(block.lines[-1]))


def _reading(layout: Layout, pieces: list[Piece]) -> Reading:
    poems, left_out, doubts = [], [], []
    poem_of: dict[Block, int] = {}
    printed = Counter(key(piece.title.text) for piece in pieces if piece.title)
    for n, piece in enumerate(pieces):
        body = piece.body
        text, marks = poem_text(body)
        poem_of |= dict.fromkeys(body + (piece.title.blocks if piece.title else []), n)
        title = _title(piece, text, printed) if piece.title or len(pieces) > 1 else layout.title
        poems.append(Poem(piece.author or layout.author, title, text, piece.year or layout.year))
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
    title = re.sub(r"(?<!\b[A-Za-z])(?<!\.)(?<!\b[Ee]tc)[.,:;]$", "", piece.title.text).strip()
    label = label_of(piece.title.text)
    if not label or label.name:
        return title
    number = title.rstrip(".")
    return number if printed[key(number)] == 1 else f"{number}. {first_line}"
