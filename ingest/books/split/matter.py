"""What in a book is not poetry: the title page, prefaces, notes, indexes and advertisements."""

import re

from versehue.ingest.books.split.blocks import Layout, kept, set_aside
from versehue.ingest.books.split.frame import BYLINE, EDITED
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.looks import case_of, is_prose, is_verse, key, person_in, prose_share
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.trimming import epigraph_size

_WHOSE = r"(?:(?:the |an? )?(?:author|editor|translator|publisher|transcriber)\S{0,2} |the |an? )?"
# These are never poems.
_BACK = {
    "index": r"(?:\w+ )?index(?:es)?(?: (?:of|to) .*)?|first lines|glossary|bibliography|list of illustrations",
    "appendix": r"appendix(?: \w{1,4}\b.*)?|appendices|errata",
    "notes": r"(?:explanatory |textual |biographical |general |end)?notes(?: (?:to|on) (?:the )?(?:poems|text))?",
    "advertisements": r"(?:(?:some |other |new |recent )?(?:books|works|volumes|poems) )?by the same (?:author|writer)"
    r"|(?:some |other |new )?(?:books|works) (?:by|published) .*|also by .*|advertisements|press (?:notices|opinions)"
    r"|(?:some )?opinions of .*(?:press|reviewers|critics)|(?:\w+ )?list of (?:new )?(?:books|publications).*",
    "transcriber's note": r"transcriber\S{0,2} (?:notes?|amendments|changes).*",
    "publisher's note": r"colophon|imprint|uncopyright|copyright|acknowledge?ments?"
    r"|about the (?:author|poet).*|illustrations",
}
# These are poems when they are in verse.
_PROSE = {
    "preface": r"(?:\w+ )?(?:preface|introduction)\b.*|prefatory.*|introductory.*|fore-?word.*|advertisement.*"
    r"|to the reader|afterword|postscript|dedicat\w+.*|argument|apology",
    "biography": r"life of .*|(?:\w+ )?memoir.*|biograph.*|(?:\w+ )?sketch of .*|chronolog.*",
    "notes": r"(?:\w+ )?notes?(?: (?:on|to|by|for) .*)?|commentary.*",
}
_IMPRINT = re.compile(
    r"(?i)^\W*(?:copyright|©|all rights reserved|printed (?:in|by|for|at)|published (?:by|in|\w+,? \d)|author of"
    r"|entered,? according|first (?:published|edition|printing)|set up and electrotyped)"
)


def _kind(heading: Heading, kinds: dict[str, str]) -> str:
    text = heading.text.strip(" .:[]()")
    return next((kind for kind, words in kinds.items() if re.fullmatch(f"(?i){_WHOSE}(?:{words})", text)), "")


def remove_apparatus(sections: list[Section]) -> None:
    """Sets aside the sections that announce themselves as something other than poetry."""
    reason, weight, lasting = "", 0.0, False
    poems = 0
    for section in sections:
        opener, kind, is_back = _announced(section, first=poems < 2)
        blocks = section.blocks
        if opener and not (reason and lasting and opener.weight < weight):
            # What follows notes or an index under lesser headings belongs to them.
            reason, weight, lasting = kind, opener.weight, is_back and poems > 2
            above = section.headings[: section.headings.index(opener)]
            if len(above) == 1 and not above[0].label and poems and not is_back:
                blocks = blocks[len(above[0].blocks) :]  # a title, then the poem's own introduction
            else:
                set_aside(Section(above).blocks, "heading" if poems else "title page")
        elif reason and not opener and not _continues(section, reason, weight, lasting):
            reason = ""
        if reason:
            set_aside(blocks, reason)
        else:
            poems += is_verse(section.body)


def _announced(section: Section, first: bool) -> tuple[Heading | None, str, bool]:
    in_prose = None
    for n, heading in enumerate(section.headings):
        later = section.headings[n + 1 :]
        back = _kind(heading, _BACK)
        kind = back or _kind(heading, _PROSE)
        if not kind:
            continue
        if in_prose is None:
            has_stanzas = any(len(block.lines) > 1 for block in section.body)
            in_prose = prose_share(section.body) >= 0.5 or not has_stanzas or section.follows == "closing words"
        # A list of books by the same poet, or a short note, may stand right before the first poem.
        outranked = any(other.listed or other.weight >= heading.weight for other in later)
        if in_prose or (back and not (outranked and (first or back == "transcriber's note"))):
            return heading, kind, bool(back)
    return None, "", False


def _continues(section: Section, reason: str, weight: float, lasting: bool) -> bool:
    if section.follows == "contents":
        return False
    if not section.headings:
        return lasting or section.body[0].gap < WIDE or not is_verse(section.body)
    lesser = section.weight < weight
    if lasting and weight >= SPACED:
        if reason in ("appendix", "index", "advertisements") and (lesser or not section.listed):
            return lesser or reason != "appendix"
        return (lesser and not section.listed) or not is_verse(section.body)
    if section.listed or not lesser:
        return False
    quoted = section.weight < SPACED <= weight and not section.label and section.headings[0].case != "upper"
    return quoted or not is_verse(section.body)


def remove_title_pages(layout: Layout, sections: list[Section]) -> None:
    """Sets aside title pages, and what little precedes a table of contents."""
    sizes = [sum(len(block.lines) for block in kept(section.body)) for section in sections]
    start = next((n for n, section in enumerate(sections) if section.follows == "contents"), 0)
    if sum(sizes[:start]) < min(max(60, sum(sizes) / 20), sum(sizes) / 2):
        for section in sections[:start]:
            set_aside(section.blocks, "title page")
    for section in sections:
        _remove_credits(layout, section, alone=section is sections[-1])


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
