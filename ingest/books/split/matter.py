"""What in a book is not poetry: the title page, prefaces, notes, indexes and advertisements."""

import re
from itertools import accumulate, takewhile

from versehue.ingest.books.split.blocks import Block, Layout, kept, set_aside
from versehue.ingest.books.split.frame import BYLINE, EDITED
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.looks import YEAR, case_of, is_prose, is_verse, key, person_in, prose_share
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.trimming import epigraph_size

_WHOSE = r"(?:(?:the |an? )?(?:author|editor|translator|publisher|transcriber)\S{0,2} |the |an? )?"
# These are never poems.
_BACK = {
    "index": r"(?:\w+ )?index(?:es)?(?: (?:of|to) .*)?|first lines|glossary|bibliography|errata",
    "notes": r"(?:explanatory |textual |biographical |general |end)?notes(?: (?:to|on) (?:the )?(?:poems|text))?",
    "advertisements": r"(?:(?:some |other |new |recent )?(?:books|works|volumes|poems) )?by the same (?:author|writer)"
    r"|(?:some |other |new )?(?:books|works) (?:by|published) .*|also by .*|advertisements|press (?:notices|opinions)"
    r"|(?:some )?opinions of .*(?:press|reviewers|critics)|(?:\w+ )?list of (?:new )?(?:books|publications).*",
    "transcriber's note": r"transcriber\S{0,2} (?:notes?|amendments|changes).*",
    "publisher's note": r"colophon|imprint|uncopyright|copyright|acknowledge?ments?"
    r"|about the (?:author|poet).*|(?:list of )?illustrations",
}
# These are poems when they are in verse.
_PROSE = {
    "preface": r"(?:\w+ )?(?:preface|introduction)\b.*|prefatory.*|introductory.*|fore ?word.*|advertisement.*"
    r"|to the reader|afterword|postscript|dedicat\w+.*|apology",
    "appendix": r"appendix(?: .*)?|appendices",
    "biography": r"life of .*|(?:\w+ )?memoir.*|biograph.*|(?:\w+ )?sketch of .*|chronolog.*",
    "notes": r"(?:\w+ )?notes?(?: (?:on|to|by|for) .*)?|commentary.*",
}
_IMPRINT = re.compile(
    r"(?i)^\W*(?:copyright|©|all rights reserved|printed (?:in|by|for|at)|published (?:by|in|\w+,? \d)|author of"
    r"|entered,? according|first (?:published|edition|printing)|set up and electrotyped)"
    r"|(?-i:^[^a-z]{0,80}(?:\bPRESS[:,] |\bPRINTERS?[,.]|(?:AND|&) CO\b)[^a-z]{0,80}$)"
)


def _kind(heading: Heading, kinds: dict[str, str]) -> str:
    text = " ".join(key(heading.text))
    return next((kind for kind, words in kinds.items() if re.fullmatch(f"(?i){_WHOSE}(?:{words})", text)), "")


def remove_apparatus(sections: list[Section]) -> None:
    """Sets aside the sections that announce themselves as something other than poetry."""
    announced = [_announced(section) for section in sections]
    # Verse within an essay or a note is a quotation, and is known by the prose that resumes after it.
    resumes = [
        bool(not kind and section.body and is_prose(section.body[0]))
        for section, (_, kind) in zip(sections, announced, strict=True)
    ]
    reason, weight, poems = "", 0.0, 0
    for n, (section, (opener, kind)) in enumerate(zip(sections, announced, strict=True)):
        blocks = section.blocks
        if opener:
            if not (reason in _BACK and opener.weight < weight):
                reason, weight = kind, opener.weight
            above = section.headings[: section.headings.index(opener)]
            if len(above) == 1 and not above[0].label and poems and kind in ("preface", "notes"):
                blocks = blocks[len(above[0].blocks) :]  # a title, then the poem's own introduction
            else:
                set_aside(Section(above).blocks, "heading" if poems else "title page")
        elif reason:
            quoted = any(resumes[n + 1 : n + 2]) or any(map(is_prose, section.body[1:]))
            at_the_back = reason in ("index", "advertisements") and poems > 2 and n > len(sections) / 2
            if not _continues(section, weight, quoted, at_the_back):
                reason, section.follows = "", section.follows or "apparatus"
        if reason:
            set_aside(blocks, reason)
        else:
            poems += is_verse(section.body)


def _announced(section: Section) -> tuple[Heading | None, str]:
    for n, heading in enumerate(section.headings):
        back = _kind(heading, _BACK)
        if kind := back or _kind(heading, _PROSE):
            has_stanzas = any(len(block.lines) > 1 for block in section.body)
            if not has_stanzas or prose_share(section.body) >= 0.5 or section.follows == "closing words":
                return heading, kind
            # A list of books by the same poet, or a short note, may stand right above a poem's title.
            titled = any(other.listed or other.weight >= heading.weight for other in section.headings[n + 1 : n + 30])
            if back and not (titled and is_verse(section.body) and back != "index"):
                return heading, kind
    return None, ""


def _continues(section: Section, weight: float, quoted: bool, at_the_back: bool) -> bool:
    """Whether a section belongs to the apparatus before it, whose heading has `weight`."""
    if section.follows == "contents":
        return False
    if at_the_back:
        return section.weight < weight or not section.listed
    if not section.headings:
        short = sum(len(block.lines) for block in section.body) < 30
        return quoted or (short and section.body[0].gap < WIDE) or not is_verse(section.body)
    if section.listed or section.weight >= weight:
        return False
    return quoted or not is_verse(section.body) or section.weight == 1


def remove_title_pages(layout: Layout, sections: list[Section]) -> None:
    """Sets aside title pages, and what little precedes a table of contents or a preface."""
    sizes = [sum(len(block.lines) for block in kept(section.body)) for section in sections]
    limit, start = min(max(60, sum(sizes) / 20), sum(sizes) / 2), 0
    for n, (section, size) in enumerate(zip(sections, accumulate([0, *sizes]), strict=False)):
        prefaced = layout.bound and size < 40 and any(key(h.text)[:1] == ("preface",) for h in section.headings)
        if size < limit and (section.follows == "contents" or prefaced):
            start = n
    for section in sections[:start]:
        if not (section.listed and is_verse(section.body)):  # a dedication in verse
            set_aside(section.blocks, "title page")
    _remove_opening_pages(layout, sections)
    for section in sections:
        _remove_credits(layout, section, alone=section is sections[-1])


def _remove_opening_pages(layout: Layout, sections: list[Section]) -> None:
    """Before the first stanza or paragraph, a date or a credit shows that all so far was a title page."""
    opening = list(takewhile(lambda s: not any(map(_is_running_text, kept(s.body))), sections[:-1]))
    opening = list(takewhile(lambda s: not s.listed or not kept(s.body), opening))
    blocks = [block for section in opening for block in kept(section.blocks)]
    if any(YEAR.search(b.text) or BYLINE.match(b.text) or EDITED.match(b.text) for b in blocks[1:]):
        layout.bound |= len(blocks) > 3
        set_aside(blocks if layout.bound else [], "title page")


def _is_running_text(block: Block) -> bool:
    return is_prose(block) or (len(block.lines) > 1 and case_of(block.text) == "sentence")


def _remove_credits(layout: Layout, section: Section, alone: bool) -> None:
    """A title page runs down to its last credit or imprint; an epigraph under it is no poem."""
    credits = [n for n, heading in enumerate(section.headings) if _is_credit(layout, heading)]
    for block in section.body:
        if _IMPRINT.match(block.text) and (
            len(block.lines) == 1 or case_of(block.text) != "sentence" or is_prose(block)
        ):
            set_aside([block], "title page")
    if not credits or not layout.bound:
        return
    below = section.headings[credits[-1] + 1 :]
    lines = sum(len(block.lines) for block in section.body)
    titled = any(h.weight >= SPACED or h.label or h.listed or h.case == "upper" for h in below)
    has_stanzas = any(len(block.lines) > 1 for block in section.body)
    if not alone and lines < 30 and not (titled and has_stanzas):
        set_aside(section.blocks, "title page")
    else:
        set_aside(Section(section.headings[: credits[-1] + 1]).blocks, "title page")


def _is_credit(layout: Layout, heading: Heading) -> bool:
    text = heading.text
    if _IMPRINT.match(text) or (EDITED.match(text) and "by" in key(text)):
        return True
    surname = key(layout.author.partition(",")[0])[-1:]
    byline = BYLINE.fullmatch(text)
    return bool(byline and surname and surname[0] in key(byline[1]) and person_in(byline[1].partition("[")[0]))


def remove_strays(pieces: list[Piece]) -> list[Piece]:
    """The pieces without what only stood where a poem might: a notice, a motto, an essay at either end."""
    sizes = [sum(len(block.lines) for block in piece.body) for piece in pieces]
    closed = max((n for n, piece in enumerate(pieces) if piece.sections[0].follows == "closing words"), default=0)
    if not closed or sum(sizes[closed:]) > sum(sizes) / 5 or any(p.sections[0].listed for p in pieces[closed:]):
        closed = len(pieces)
    in_verse = [is_verse(piece.body) for piece in pieces[:closed]]
    first, last = 0, closed - 1
    if sum(in_verse) > closed / 2:
        first, last = in_verse.index(True), last - in_verse[::-1].index(True)
    has_prose_poems = not all(in_verse[first:last])
    has_titles = sum(bool(piece.title) for piece in pieces) > len(pieces) / 2
    remaining: list[Piece] = []
    for n, piece in enumerate(pieces):
        vouched = piece.title and piece.title.listed and has_prose_poems
        motto = len(pieces) > 1 and epigraph_size(piece.body) == len(piece.body) and not vouched
        notice = has_titles and not piece.title and n < closed and not in_verse[n]
        if n < closed and (first <= n <= last or vouched) and not motto and not notice:
            remaining.append(piece)
        else:
            reason = "epigraph" if motto else "back matter" if n > last else "notice" if remaining else "front matter"
            set_aside((block for section in piece.sections for block in section.blocks), reason)
    return remaining
