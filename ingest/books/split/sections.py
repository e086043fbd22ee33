"""A book as a row of sections: the headings that stand together, and the text under them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from versehue.ingest.books.split.blocks import LARGER, Block, kept
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading, stanza_gap
from versehue.ingest.books.split.typography import Label, is_ornament, key
from versehue.ingest.books.split.wording import COMMON_TITLE, INNER
from versehue.records import VERSE


@dataclass(slots=True, eq=False)
class Section:
    headings: list[Heading] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)
    follows: str = ""  # "contents", "closing words" or other "apparatus", where that stands right above
    announced: bool = False  # as a preface, notes or the like
    chance: float = 0  # that a poem starts here

    @property
    def weight(self) -> float:
        return max((heading.weight for heading in self.headings), default=0)

    @property
    def names(self) -> list[Heading]:
        return [heading for heading in self.headings if not heading.label]

    @property
    def label(self) -> Label | None:
        """Its number, if it starts with one."""
        return self.headings[0].label if self.headings else None

    @property
    def listed(self) -> bool:
        return any(heading.listed for heading in self.headings)

    @property
    def blocks(self) -> list[Block]:
        return [block for heading in self.headings for block in heading.blocks] + self.body


@dataclass(slots=True, eq=False)
class Piece:
    """A poem in the making: its sections, and the heading of the first that is its title."""

    sections: list[Section]
    title: Heading | None = None
    name: str = ""  # its title, where that stands apart from it
    doubts: list[str] = field(default_factory=list)
    genre: str = VERSE
    author: str = ""
    year: int | None = None

    @property
    def above(self) -> list[Heading]:
        """The headings before the title, such as the name of a section or of a poet."""
        headings = self.sections[0].headings
        return headings[: headings.index(self.title)] if self.title else []

    @property
    def body(self) -> list[Block]:
        """All that follows the title."""
        blocks = [block for section in self.sections for block in section.blocks]
        start = blocks.index(self.title.blocks[-1]) + 1 if self.title else 0
        return [block for block in blocks[start:] if not block.aside]


def to_sections(blocks: list[Block], headings: dict[Block, Heading]) -> list[Section]:
    """A section also starts where an untitled poem may: at a named first line, or after a wide space."""
    sections = [Section()]
    usual = stanza_gap(kept(blocks))
    for block in blocks:
        last = sections[-1]
        if block.aside in ("contents", "closing words"):
            if last.headings or last.body:
                sections.append(Section())
            sections[-1].follows = block.aside
        elif block.aside:
            continue
        elif heading := headings.get(block):
            if last.body or (last.headings and block.work != last.headings[-1].blocks[0].work):
                sections.append(Section([heading]))
            elif heading not in last.headings[-1:]:
                last.headings.append(heading)
        elif is_ornament(block) and not last.body:
            block.aside = "ornament"
        elif (last.body and (block.opens_poem or block.gap > usual or is_ornament(last.body[-1]))) or (
            (last.body or last.headings) and block.work != (last.body or last.headings[-1].blocks)[-1].work
        ):
            sections.append(Section(body=[block]))
        else:
            last.body.append(block)
    for before, section in pairwise(sections):
        if (
            not section.follows
            and section.blocks[:1]
            and before.blocks[-1:]
            and section.blocks[0].work == before.blocks[-1].work
        ):
            _return_last_lines(before, section)
    if len(sections) > 1 and not sections[-1].body and not sections[-1].follows and sections[-1].weight < WIDE:
        sections[-2].body += sections.pop().blocks
    return remaining(sections)


def remaining(sections: list[Section]) -> list[Section]:
    """Without what has been set aside."""
    closed = False
    for section in sections:
        section.headings = [heading for heading in section.headings if not heading.blocks[0].aside]
        section.body = kept(section.body)
        section.follows = "closing words" if closed else section.follows
        closed = section.follows == "closing words" and not (section.headings or section.body)
    return [section for section in sections if section.headings or section.body]


def _return_last_lines(before: Section, section: Section) -> None:
    """A short last stanza or a signature looks like a heading, but hugs the poem that it ends."""
    top = section.weight
    count = 0
    for heading in section.headings:
        spoken = heading.case != "upper" and heading.text[-1] in '.!?"”' and not heading.blocks[0].rank
        limit = top if spoken and not heading.label else min(top, SPACED)
        if heading.weight >= limit or heading.listed or heading.entry >= 0 or (heading.label and top < SPACED):
            break
        count += 1
    before.body += [block for heading in section.headings[:count] for block in heading.blocks]
    del section.headings[:count]


def without_voices(sections: list[Section]) -> list[Section]:
    """Speakers who take turns, and a chorus or an envoy that comes again and again, are text and no headings."""
    names = [heading for section in sections for heading in section.names]
    keys = [key(heading.text) for heading in names]
    repeats = Counter(keys)
    voices = set()
    for n, (heading, words) in enumerate(zip(names, keys, strict=True)):
        is_modest = heading.weight < WIDE or heading.blocks[0].rank >= LARGER
        takes_turns = len(words) < 4 and (
            keys[max(0, n - 4) : n + 5].count(words) > 2 or _is_cue(heading, names[n - 1])
        )
        speaks = (
            takes_turns
            and not (COMMON_TITLE.match(heading.text) or words[:1] in (("note",), ("notes",), ("dramatis",)))
            and words not in keys[max(0, n - 1) : n] + keys[n + 1 : n + 2]
        )
        if is_modest and not heading.listed and (speaks or (repeats[words] > 2 and INNER.fullmatch(heading.text))):
            voices.add(heading)
    joined: list[Section] = []
    for section in sections:
        if section.headings[-1:] and section.headings[-1] in voices:
            section.body[:0] = section.headings.pop().blocks
            if (
                joined
                and not section.headings
                and not section.follows
                and section.body[0].work == joined[-1].blocks[-1].work
            ):
                joined[-1].body += section.body
                continue
        joined.append(section)
    return joined


def _is_cue(heading: Heading, last: Heading) -> bool:
    return heading is not last and heading.text.endswith(":") and last.text.endswith(":")
