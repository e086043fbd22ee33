"""Splits a book into works. Every block ends as a work's text, as a title, or left out with a reason."""

import re
from collections import Counter
from itertools import groupby, takewhile

from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.ingest.books.split import drama, imprint, prose, single, trimming, wording
from versehue.ingest.books.split.blocks import Block, Layout, set_aside
from versehue.ingest.books.split.dates import date_by_section
from versehue.ingest.books.split.doubts import raise_doubts
from versehue.ingest.books.split.listing import Entry
from versehue.ingest.books.split.outline import clear, outline
from versehue.ingest.books.split.pieces import to_pieces
from versehue.ingest.books.split.places import to_places
from versehue.ingest.books.split.poets import name_poets, sole_poet
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.text import poem_text
from versehue.ingest.books.split.typography import key, label_of, prose_share
from versehue.records import DRAMA, PROSE, VERSE, Book, Poem


def split(layout: Layout, genre: str | None = None) -> Reading:
    """`genre` overrules what the book looks like."""
    entries = clear(layout)
    sections = outline(layout, entries)
    asked = genre or layout.genre
    if asked in ("", DRAMA) and (pieces := drama.whole_plays(layout, sections, is_certain=bool(asked))):
        kind = DRAMA
    elif asked == PROSE or (not asked and prose.is_prose_book(layout, sections)):
        kind, pieces = PROSE, prose.chapters(sections)
    else:
        kind, pieces = VERSE, _find_poems(layout, entries, sections)
    for piece in pieces:
        piece.genre = DRAMA if kind == VERSE and not genre and drama.is_play(piece.body) else kind
    _credit(layout, pieces)
    if len(pieces) == 1 and not pieces[0].title:
        pieces[0].name = pieces[0].name if not layout.title else _as_printed(layout.title, sections)
    for piece in pieces if kind == PROSE else ():
        prose.trim_motto(piece.body)
    _trim(layout, [piece for piece in pieces if piece.genre == VERSE])
    return _reading(layout, [piece for piece in pieces if any(map(_has_words, piece.body))])


def _find_poems(layout: Layout, entries: list[Entry], sections: list[Section]) -> list[Piece]:
    blocks = [block for section in sections for block in section.blocks]
    if not blocks:
        return []
    if not layout.bound and sum(bool(section.headings) for section in sections) < 2:
        return [single.one_poem(blocks, layout.title)]
    # A folder of single poems is spared NumPy's import.
    from versehue.ingest.books.split.conventions import apply_conventions
    from versehue.ingest.books.split.features import describe
    from versehue.ingest.books.split.model import chances

    places = to_places(sections)
    described = describe(layout, entries, places)
    pieces = to_pieces(places, apply_conventions(described, chances(described)).tolist(), entries, layout)
    if not layout.bound and not single.is_collection(pieces, next(iter(sections[0].headings), None)):
        poem = single.one_poem(blocks, layout.title)
        if len(named := [piece.title.text for piece in pieces[1:] if piece.title and piece.title.name]) > 3:
            poem.doubts.append(f"{len(named)} lines within it, such as {named[0][:60]!r}, may be titles")
        return [poem]
    if len(pieces) == 1 and layout.title and not _is_own_title(pieces[0], layout):
        pieces[0].title = None
    raise_doubts(pieces, sections, entries, layout)
    return pieces


def _is_own_title(piece: Piece, layout: Layout) -> bool:
    """A book's only poem may start under the name of its first part, or of its argument."""
    title = piece.title
    if not title or title.label or wording.FRAMING.match(title.text) or wording.INNER.fullmatch(title.text):
        return False
    shared = {word for word in key(title.text) if len(word) > 3} & set(key(layout.title))
    return bool(shared) or not any(section.headings for section in piece.sections[1:])


def _as_printed(title: str, sections: list[Section]) -> str:
    """A catalog may shorten a word of the title, or add its author."""
    words = key(title)
    for heading in (heading for section in sections[:12] for heading in section.headings):
        printed = key(heading.text)
        if printed[: len(words)] == words:
            break
        if len(printed) > 2 and len({*printed} & {*words}) > 0.6 * len({*printed, *words}):
            return heading.text
    return title


def _credit(layout: Layout, pieces: list[Piece]) -> None:
    starts = {block for piece in pieces[:1] for block in (piece.title.blocks if piece.title else piece.body)}
    front = list(takewhile(lambda block: block not in starts, layout.blocks))
    set_aside(front, "title page")
    imprint.read_title_page(layout, front)
    poems = [piece for piece in pieces if piece.genre != PROSE]
    is_anthology = name_poets(poems, layout.author) or layout.author == imprint.SEVERAL
    layout.year = imprint.read_year(layout, front, is_anthology)
    layout.author = "" if is_anthology else layout.author or sole_poet(poems)
    date_by_section(pieces, layout.year)


def _trim(layout: Layout, poems: list[Piece]) -> None:
    has_prose_poems = sum(prose_share(piece.body) >= 0.7 for piece in poems) > len(poems) / 50
    for piece in poems:
        trimming.trim_arguments(piece.body)
        if (len(poems) > 1 or layout.bound) and not has_prose_poems:
            trimming.trim_prose(piece.body)
        trimming.trim(piece.body, piece.author or layout.author)


def _has_words(block: Block) -> bool:
    return any(word.isalpha() for word in key(block.lines[0]) + key(block.lines[-1]))


def _reading(layout: Layout, pieces: list[Piece]) -> Reading:
    poems, left_out, doubts = [], [], []
    poem_of: dict[Block, int] = {}
    printed = Counter(key(piece.title.text) for piece in pieces if piece.title)
    for n, piece in enumerate(pieces):
        body, taken = drama.spoken_only(piece.body) if piece.genre == DRAMA else (piece.body, {})
        text, marks = poem_text(body)
        poem_of |= dict.fromkeys(piece.body + (piece.title.blocks if piece.title else []), n)
        title = _title(piece, text, printed) if piece.title or piece.name or len(pieces) > 1 else ""
        poems.append(Poem(piece.author or layout.author, title, text, piece.year, genre=piece.genre))
        taken["line numbers and footnote marks"] = [" ".join(marks)] if marks else []
        left_out += [LeftOut(reason, "\n".join(lines), n + 1) for reason, lines in taken.items() if lines]
        doubts += [Doubt(n, reason) for reason in piece.doubts]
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
        return piece.name.rstrip(".") or first_line
    title = re.sub(r"(?<!\b[A-Za-z])(?<!\.)(?<!\b[Ee]tc)[.,:;]$", "", piece.title.text).strip()
    label = label_of(piece.title.text)
    if not label or label.name or piece.title.name:
        return title
    number = title.rstrip(".")
    return number if printed[key(number)] == 1 or piece.genre == PROSE else f"{number}. {first_line}"
