"""Prefaces, notes, indexes and advertisements, known by their headings."""

import re

from versehue.ingest.books.split.blocks import count_lines, set_aside
from versehue.ingest.books.split.headings import WIDE, Heading
from versehue.ingest.books.split.sections import Section
from versehue.ingest.books.split.typography import is_prose, is_verse, key, prose_share

_WHO = "author|editor|translator|publisher|printer|stationer|bookseller|transcriber"
_WHOSE = rf"(?:(?:the |an? )?(?:{_WHO})\S{{0,2}} |the |an? )?"
# These are never poems.
_BACK = {
    "index": r"(?:\w+ )?index(?:es)?(?: (?:of|to) .*)?|first lines|glossary|bibliography|errata",
    "notes": r"(?:explanatory |textual |biographical |general |end)?notes(?: (?:to|on) (?:the )?(?:poems|text))?",
    "advertisements": r"(?:(?:some |other |new |recent )?(?:books|works|volumes|poems) )?by the same (?:author|writer)"
    r"|(?:some |other |new )?(?:books|works) (?:by|published) .*|also by .*|advertisements|press (?:notices|opinions)"
    r"|(?:some )?opinions of .*(?:press|reviewers|critics)|(?:\w+ )?list of (?:new )?(?:books|publications).*",
    "transcriber's note": r"transcriber\S{0,2} (?:notes?|amendments|changes).*",
    "publisher's note": r"colophon|imprint|uncopyright|copyright|acknowledge?ments?"
    r"|about the (?:author|poet).*|(?:list of )?illustrations|(?:list of )?subscribers.*",
}
# These are poems when they are in verse.
_PROSE = {
    "preface": r"(?:\w+ )?(?:preface|introduction)\b.*|prefatory.*|introductory.*|fore ?word.*|advertisement.*"
    r"|to the reader|afterword|postscript|dedicat\w+.*|apology",
    "appendix": r"appendix(?: .*)?|appendices",
    "biography": r"life of .*|autobiography|(?:\w+ )?memoir.*|biograph.*|(?:\w+ )?sketch of .*|chronolog.*",
    "notes": r"(?:\w+ )?notes?(?: (?:on|to|by|for) .*)?|commentary.*",
}
_NEVER_VERSE, _PROSE_ONLY = (
    {kind: re.compile(f"{_WHOSE}(?:{words})") for kind, words in kinds.items()} for kinds in (_BACK, _PROSE)
)


def _kind(words: str, kinds: dict[str, re.Pattern[str]]) -> str:
    return next((kind for kind, pattern in kinds.items() if pattern.fullmatch(words)), "")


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
        section.announced = bool(opener)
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
    """The heading that names a section as apparatus, and its kind."""
    texts = [" ".join(key(heading.text)) for heading in section.headings]
    named = [
        (n, kind) for n, text in enumerate(texts) if (kind := _kind(text, _NEVER_VERSE) or _kind(text, _PROSE_ONLY))
    ]
    for n, kind in named[:3]:
        heading = section.headings[n]
        has_stanzas = any(len(block.lines) > 1 for block in section.body)
        if not has_stanzas or prose_share(section.body) >= 0.5 or section.follows == "closing words":
            return heading, kind
        # A list of books by the same poet, or a short note, may stand right above a poem's title.
        titled = any(other.listed or other.weight >= heading.weight for other in section.headings[n + 1 :])
        if _kind(texts[n], _NEVER_VERSE) and (kind == "index" or not (titled and is_verse(section.body))):
            return heading, kind
    return None, ""


def _continues(section: Section, weight: float, quoted: bool, at_the_back: bool) -> bool:
    """Whether a section belongs to the apparatus before it, whose heading has `weight`."""
    if section.follows == "contents":
        return False
    if at_the_back:
        return section.weight < weight or not section.listed
    if not section.headings:
        short = count_lines(section.body) < 30
        return quoted or (short and section.body[0].gap < WIDE) or not is_verse(section.body)
    if section.listed or section.weight >= weight:
        return False
    return quoted or not is_verse(section.body) or section.weight == 1
