"""Novels and other prose: known by their paragraphs, and divided into chapters."""

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from statistics import median

from versehue.ingest.books.split import wording
from versehue.ingest.books.split.blocks import Block, Layout, kept, set_aside
from versehue.ingest.books.split.headings import SPACED, Heading
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import case_of, is_prose, is_verse, key

_CHAPTER = re.compile(
    r"(?i)\W*(?:chap(?:ter|\.)|letter|stave) *(?:the )?(?:\d+|[ivxlc]+\b|(?:twen|thir|for|fif)ty"
    r"|\w+(?:st|nd|rd|th|teen)\b|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)
_VOLUME = re.compile(r"(?i)\W*(?:\w+ ){0,2}(?:vol(?:ume|\.)|book|part)\b(?!['’])")
_SHORTEST_CHAPTER = 2500  # characters, at the median; prose poems are shorter
_SPEECH_MARKS = "\"“‘'"


def is_prose_book(layout: Layout, sections: list[Section]) -> bool:
    """Long stretches of paragraphs with next to no verse. A poet's prose memoir or notes still leave verse."""
    blocks = [block for section in sections for block in section.body]
    prose = sum(len(line) for block in blocks if is_prose(block) for line in block.lines)
    if prose < 3 * _SHORTEST_CHAPTER / 2:
        return False
    stanzas = (block for block in blocks if len(block.lines) > 2 and not is_prose(block) and _in_capitals(block))
    verse = sum(len(line) for block in stanzas for line in block.lines)
    if any(block.work for block in blocks) or verse > prose / 8:
        return False
    if sum(_is_chapter(heading) for section in sections for heading in section.headings) > 1:
        return True
    if wording.COLLECTED.search(layout.title) and (verse > prose / 50 or wording.GROUP.search(layout.title)):
        return False
    starts = _starts(sections)
    # Prose poems are short, or have no dialogue and some verse among them.
    has_dialogue = sum(block.lines[0].lstrip()[0] in _SPEECH_MARKS for block in blocks) > len(blocks) / 8
    is_long = median(_sizes(sections, starts) or [prose]) > _SHORTEST_CHAPTER
    return is_long and verse < prose / (20 if has_dialogue else 200)


def _in_capitals(block: Block) -> bool:
    return sum(line.lstrip(" _\"“‘'")[:1].isupper() for line in block.lines) > 0.8 * len(block.lines)


def _is_chapter(heading: Heading) -> bool:
    return bool(_CHAPTER.match(heading.text)) and (heading.case != "sentence" or len(heading.text) < 100)


def _is_volume(heading: Heading) -> bool:
    return bool(_VOLUME.match(heading.text)) and (heading.case != "sentence" or len(key(heading.text)) < 4)


def chapters(sections: list[Section]) -> list[Piece]:
    starts = _starts(sections)
    pieces: list[Piece] = []
    volume, volumes, is_open = "", {}, False
    for section in sections:
        volume = next((h.text for h in reversed(section.headings) if _is_volume(h)), volume)
        is_matter = section.announced and any(block.aside for block in section.body[:1])
        is_open = is_open and section.follows != "closing words" and not is_matter
        if title := starts.get(section):
            pieces.append(Piece([section], _with_name(section, title)))
            volumes[pieces[-1]], is_open = volume, True
        elif is_open:
            pieces[-1].sections.append(section)
    for block in (block for piece in pieces for section in piece.sections for block in section.blocks):
        block.aside = ""
    for piece in pieces:
        within = [s for s in piece.sections[1:] if s.weight >= SPACED and s.names and is_verse(s.body)]
        if len(within) > 4:
            piece.doubts.append(f"{len(within)} headings within it stand over verse, and may be poems")
    titles = {piece: piece.title for piece in pieces if piece.title}
    starts_again = len({key(title.text) for title in titles.values()}) < len(titles)
    story = ""
    for piece, title in titles.items():
        is_numbered = bool(title.label) or _is_chapter(title)
        story = story if is_numbered else title.text
        whole = (story if _is_volume(title) else volumes[piece]) if starts_again and is_numbered else ""
        title.text = ", ".join(filter(None, [whole.rstrip("."), re.sub(r"(?<=\b[IVXLC])\.$", "", title.text)]))
        title.label = None
    return pieces or [Piece([section for section in sections if kept(section.body)])]


def _starts(sections: list[Section]) -> dict[Section, Heading]:
    """The headings called chapters, or else the kind that cuts most of the text into pieces of a chapter's size."""
    kinds: dict[Hashable, dict[Section, Heading]] = defaultdict(dict)
    for section in sections:
        for heading in section.headings:
            if _is_chapter(heading):
                kinds["chapter"][section] = heading
            elif section.announced or (
                heading.text[0] in _SPEECH_MARKS and not heading.listed and not heading.blocks[0].rank
            ):
                continue
            elif heading.label and heading.label.bare:
                kinds[heading.label.series, bool(heading.name), heading.blocks[0].rank].setdefault(section, heading)
            elif heading.weight >= SPACED or heading.case == "upper":
                kinds[
                    min(heading.weight, 3) if not heading.blocks[0].rank else heading.weight, heading.case == "upper"
                ].setdefault(section, heading)
            if heading.entry >= 0 and not section.announced:
                kinds["listed"].setdefault(section, heading)
    whole = sum(map(_size, sections))

    def fit(kind: Hashable) -> tuple[bool, bool, float]:
        sizes = _sizes(sections, kinds[kind])
        is_whole = len(sizes) > 1 and sum(sizes) > 0.6 * whole and max(sizes) < 0.75 * whole
        return (
            is_whole,
            kind == "chapter",
            (kind == "listed") + len(sizes) * min(1, median(sizes) / _SHORTEST_CHAPTER) ** 2 * (1 + (kind == "listed")),
        )

    best = max(kinds, key=fit, default=None)
    if best is None or not (fit(best)[0] or best == "chapter"):
        return {}
    found = dict(kinds[best])
    for others in (
        kinds.values() if best == "listed" else ()
    ):  # a chapter that the contents misprint is set like the rest
        found |= others if len(others.keys() & found.keys()) > 0.8 * len(others) else {}
    level = median(heading.weight for heading in found.values())
    for section in sections:
        for heading in section.names:
            if wording.FRAMING.match(heading.text) and not section.announced and heading.weight >= min(level, 3):
                found.setdefault(section, heading)
    in_order = {section: found[section] for section in sections if section in found}
    # Contents that were not known for such, and title pages, have headings with little under them.
    least = median(sizes := _sizes(sections, in_order)) / 30
    return {s: heading for (s, heading), size in zip(in_order.items(), sizes, strict=True) if size > least}


def _size(section: Section) -> int:
    return sum(len(line) for block in section.body for line in block.lines)


def _sizes(sections: list[Section], starts: dict[Section, Heading]) -> list[int]:
    places = [n for n, section in enumerate(sections) if section in starts]
    return [sum(map(_size, sections[a:b])) for a, b in pairwise([*places, len(sections)])]


def _with_name(section: Section, title: Heading) -> Heading:
    """ "Chapter I" and the name under it are one title."""
    above = section.headings[: section.headings.index(title)]
    if (
        above
        and above[-1].label
        and above[-1].label.bare
        and not above[-1].name
        and not title.label
        and not _is_chapter(title)
    ):
        title = above[-1]
    for name in section.headings[section.headings.index(title) + 1 :][:1]:
        is_bare = len(key(title.text)) <= 3 and (_is_chapter(title) or title.label) and not (title.label and title.name)
        if is_bare and (name.case in ("upper", "title") or name.blocks[0].rank or name.listed) and section.body:
            title.blocks += name.blocks
            title.text = f"{title.text.rstrip('.:')}. {name.text}"
            section.headings.remove(name)
    return title


def trim_motto(body: list[Block]) -> None:
    """The verse over a chapter is another writer's."""
    if len(body) > 3 and len(body[0].lines) > 1 and not is_prose(body[0]) and _in_capitals(body[0]):
        is_source = len(body[1].lines) == 1 and case_of(body[1].text) in ("upper", "title")
        set_aside(body[: 1 + is_source], "epigraph")
