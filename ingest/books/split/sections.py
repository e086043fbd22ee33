"""A book as a row of sections: the headings that stand together, and the text under them."""

from dataclasses import dataclass, field
from itertools import pairwise

from versehue.ingest.books.split.blocks import Block, kept
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.typography import Label, is_ornament


@dataclass(slots=True, eq=False)
class Section:
    headings: list[Heading] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)
    follows: str = ""  # "contents", "closing words" or other "apparatus", where that stands right above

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
    doubt: str = ""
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
    for block in blocks:
        last = sections[-1]
        if block.aside in ("contents", "closing words"):
            if last.headings or last.body:
                sections.append(Section())
            sections[-1].follows = block.aside
        elif block.aside:
            continue
        elif heading := headings.get(block):
            if last.body:
                sections.append(Section([heading]))
            elif heading not in last.headings[-1:]:
                last.headings.append(heading)
        elif is_ornament(block) and not last.body:
            block.aside = "ornament"
        elif last.body and (block.opens_poem or block.gap >= SPACED or is_ornament(last.body[-1])):
            sections.append(Section(body=[block]))
        else:
            last.body.append(block)
    for before, section in pairwise(sections):
        if not section.follows:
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
        if heading.weight >= limit or heading.listed or (heading.label and top < SPACED):
            break
        count += 1
    before.body += [block for heading in section.headings[:count] for block in heading.blocks]
    del section.headings[:count]
