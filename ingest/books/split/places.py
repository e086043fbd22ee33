"""The places where a poem may start."""

from dataclasses import dataclass

from versehue.ingest.books.split.blocks import Block
from versehue.ingest.books.split.headings import Heading
from versehue.ingest.books.split.sections import Section


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """A heading, or the top of a section that has none. `number` is the section's."""

    section: Section
    number: int
    heading: Heading | None

    @property
    def block(self) -> Block:
        return self.heading.blocks[0] if self.heading else self.section.body[0]

    @property
    def text(self) -> str:
        return self.heading.text if self.heading else ""


def to_places(sections: list[Section]) -> list[Place]:
    return [
        Place(section, number, heading)
        for number, section in enumerate(sections)
        for heading in section.headings or (None,)
    ]
