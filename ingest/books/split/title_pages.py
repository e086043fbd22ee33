"""Title pages, with the imprints, dedications and mottoes around them."""

import re
from itertools import accumulate, pairwise, takewhile

from versehue.ingest.books.split.blocks import Block, Layout, count_lines, kept, set_aside
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.imprint import BYLINE, EDITED
from versehue.ingest.books.split.sections import Section
from versehue.ingest.books.split.typography import YEAR, case_of, is_poet, is_prose, is_verse, key, person_in

_IMPRINT = re.compile(
    r"(?i)^\W*(?:copyright|©|all rights reserved|printed (?:in|by|for|at)|published (?:by|in|\w+,? \d)|author of"
    r"|entered,? according|first (?:published|edition|printing)|set up and electrotyped)"
    r"|(?-i:^[^a-z]{0,80}(?:\bPRESS[:,] |\bPRINTERS?[,.]|(?:AND|&) CO\b)[^a-z]{0,80}$)"
)
_PUBLISHER = re.compile(r"(?i)\b(?:\d{4}|(?-i:M[DC][CLXVI]+)|press|company|co|ltd|publishers?)\W*$")
_LONGEST_MOTTO = 30  # lines


def remove_title_pages(layout: Layout, sections: list[Section]) -> None:
    _remove_before_contents(layout, sections)
    _remove_before_text(layout, sections)
    bylines = sum(_is_byline(layout, heading) for section in sections for heading in section.headings)
    for section in sections:
        set_aside(filter(_is_imprint, section.body), "title page")
        # A book may also print its poet's name under every title.
        if layout.bound and (bylines == 1 or not _titles_a_poem(layout, section)):
            _remove_credits(layout, section, is_last=section is sections[-1])


def _remove_before_contents(layout: Layout, sections: list[Section]) -> None:
    """What little precedes a table of contents or a preface, unless the contents list it."""
    sizes = [count_lines(kept(section.body)) for section in sections]
    limit, start = min(max(60, sum(sizes) / 20), sum(sizes) / 2), 0
    for n, (section, size) in enumerate(zip(sections, accumulate([0, *sizes]), strict=False)):
        prefaced = layout.bound and size < 40 and any(key(h.text)[:1] == ("preface",) for h in section.headings)
        if size < limit and (section.follows == "contents" or prefaced):
            start = n
    for section in sections[:start]:
        listed = any(heading.listed and key(heading.text) != key(layout.title) for heading in section.headings)
        if not (listed and is_verse(section.body)):
            set_aside(section.blocks, "title page")


def _remove_before_text(layout: Layout, sections: list[Section]) -> None:
    """Before the first stanza or paragraph, a date or a credit shows that all so far was a title page."""
    opening = list(takewhile(lambda s: not any(map(_is_running_text, kept(s.body))), sections[:-1]))
    opening = list(takewhile(lambda s: not s.listed or not kept(s.body), opening))
    blocks = [block for section in opening for block in kept(section.blocks)]
    if any(YEAR.search(b.text) or BYLINE.match(b.text) or EDITED.match(b.text) for b in blocks[1:]):
        layout.bound |= len(blocks) > 3
        set_aside(blocks if layout.bound else [], "title page")


def _is_running_text(block: Block) -> bool:
    return is_prose(block) or (len(block.lines) > 1 and case_of(block.text) == "sentence")


def _is_imprint(block: Block) -> bool:
    return bool(_IMPRINT.match(block.text)) and (is_prose(block) or not _is_running_text(block))


def _is_byline(layout: Layout, heading: Heading) -> bool:
    byline = BYLINE.fullmatch(heading.text)
    return byline is not None and is_poet(person_in(byline[1].partition("[")[0]), layout.author)


def _titles_a_poem(layout: Layout, section: Section) -> bool:
    """Whether the heading right above the poet's name shares no word with the book's title."""
    words = set(key(layout.title)) - {"the", "a", "of", "and"}
    return any(
        _is_byline(layout, below) and not _is_byline(layout, above) and words.isdisjoint(key(above.text))
        for above, below in pairwise(section.headings)
    )


def _remove_credits(layout: Layout, section: Section, is_last: bool) -> None:
    """A title page runs down to its last credit and its publisher; a motto under it is no poem."""
    end = 0
    for n, heading in enumerate(section.headings, 1):
        text = heading.text
        may_be_title = heading.listed or (n == len(section.headings) and len(heading.blocks[0].lines) == 1)
        credit = _IMPRINT.match(text) or (EDITED.match(text) and "by" in key(text)) or _is_byline(layout, heading)
        if credit or (0 < end > n - 7 and _PUBLISHER.search(text) and not may_be_title):
            end = n
    if not end:
        return
    if below := section.headings[end:]:
        titled = any(h.weight >= SPACED or h.label or h.listed or h.case == "upper" for h in below)
        has_poem = titled and any(len(block.lines) > 1 for block in section.body)
    else:
        has_poem = is_verse(section.body) and section.body[0].gap >= WIDE
    has_poem = has_poem or is_last or count_lines(section.body) >= _LONGEST_MOTTO
    set_aside(Section(section.headings[:end]).blocks if has_poem else section.blocks, "title page")
