"""What the splitter works on: a book as blocks of lines, whatever its format was."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

LARGER, BOLD = 5, 6  # the ranks of headings that only their type marks
SPEAKER, DIRECTION, CAST = "speaker", "stage direction", "cast list"


@dataclass(slots=True, eq=False)
class Block:
    """Lines with no blank line between them: a stanza, a paragraph, a heading."""

    lines: list[str]
    gap: int = 1  # blank lines above
    rank: int = 0  # 1 to 6 where the format marks a heading
    aside: str = ""  # why it is not verse, once that is known
    opens_poem: bool = False  # the format or the contents suggest that a poem starts here
    work: int = 0  # which poem it belongs to, counted from 1, where the markup says so
    style: str = ""  # the markup's own name for how it is set
    linked: bool = False  # a link leads here

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.lines).split())

    @property
    def indent(self) -> int:
        return indent_of(self.lines[0])

    def cut(self, line: int) -> tuple["Block", "Block"]:
        head, rest = self.lines[:line], self.lines[line:]
        return replace(self, lines=head), Block(rest, gap=0, aside=self.aside, work=self.work)


@dataclass(slots=True)
class Layout:
    """A book's blocks, and what its file says about it."""

    blocks: list[Block]
    title: str = ""
    author: str = ""
    year: int | None = None
    bookmarks: list[str] = field(default_factory=list)
    bound: bool = False  # surely a whole book, not the file of one poem
    subtitle: str = ""
    genre: str = ""  # where the markup says


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def kept(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if not block.aside]


def count_lines(blocks: Iterable[Block]) -> int:
    return sum(len(block.lines) for block in blocks)


def set_aside(blocks: Iterable[Block], reason: str) -> None:
    for block in blocks:
        block.aside = block.aside or reason


def to_blocks(lines: Iterable[str], gap: int = 0) -> list[Block]:
    """Lines grouped at the blank ones. `gap` blank lines come before the first."""
    blocks: list[Block] = []
    for line in lines:
        if not line.strip():
            gap += 1
        elif gap or not blocks:
            blocks.append(Block([line.rstrip()], gap))
            gap = 0
        else:
            blocks[-1].lines.append(line.rstrip())
    return blocks
