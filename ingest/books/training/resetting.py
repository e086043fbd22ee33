"""A keyed book as another printer, a typist or a scanner might have left it.

Project Gutenberg's books are set much alike, and few are long poems or numbered sequences.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from statistics import median

from versehue.ingest.books.split import wording
from versehue.ingest.books.split.blocks import Block, Layout, count_lines, kept
from versehue.ingest.books.split.listing import Entry
from versehue.ingest.books.split.typography import is_prose, label_of, plain

_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LYRIC = 70  # lines
_LONG_POEM = 300


@dataclass(slots=True)
class Copy:
    """`starts` holds the first block of each poem."""

    layout: Layout
    entries: list[Entry]
    starts: set[Block]

    def copied(self, blocks: list[Block] | None = None) -> "Copy":
        twins = {block: replace(block) for block in blocks or self.layout.blocks}
        starts = {twin for block, twin in twins.items() if block in self.starts}
        return Copy(replace(self.layout, blocks=list(twins.values())), [*map(replace, self.entries)], starts)

    @property
    def poems(self) -> list[list[Block]]:
        """All but the last, whose end is not known."""
        blocks = kept(self.layout.blocks)
        return [blocks[a:b] for a, b in pairwise(n for n, block in enumerate(blocks) if block in self.starts)]


def resettings(book: Copy, random: Random) -> Iterator[Copy]:
    poems = book.poems
    copies = [book.copied() for _ in range(3)]
    if len(poems) > 8:
        size = random.choice([2, 3, 4, 6, 8])
        first = random.randrange(len(poems) - size)
        copies.append(_excerpt(book, poems[first : first + size], "", random))
    if len(poems) > 8 and median(map(count_lines, poems)) < _LYRIC and not any(label_of(p[0].text) for p in poems):
        copies.append(_numbered(book.copied(), random))
    long = [poem for poem in poems if count_lines(poem) > _LONG_POEM and sum(map(_is_heading, poem)) > 3]
    for poem in random.sample(long, min(2, len(long))):
        if not wording.GROUP.search(poem[0].text):
            copies.append(_excerpt(book, [poem], plain(poem[0].text), random))
    for n, copy in enumerate(copies):
        for way in random.sample(
            [_without_contents, _respaced, _carelessly_spaced, _in_small_letters, _crowded], 2 - bool(n)
        ):
            way(copy, random)
        yield copy


def roman(number: int) -> str:
    return "C" * (number // 100) + _TENS[number // 10 % 10] + _ONES[number % 10]


def _is_heading(block: Block) -> bool:
    return bool(block.rank) or (len(block.lines) < 3 and (block.gap > 1 or block.text.isupper()))


def _excerpt(book: Copy, poems: list[list[Block]], title: str, random: Random) -> Copy:
    """A few poems in a file, or one long poem as a book."""
    copy = book.copied([block for poem in poems for block in poem])
    _without_contents(copy, random)
    copy.layout.title, copy.layout.subtitle, copy.layout.bound = title, "", bool(title) or random.random() < 0.5
    return copy


def _numbered(copy: Copy, random: Random) -> Copy:
    """Numbers over the titles, before them, or in the place of most or all."""
    way, is_roman = random.choice(["over", "before", "most", "all"]), random.random() < 0.75
    if way in ("most", "all"):
        _without_contents(copy, random)
    blocks, number = [], 0
    for block, below in pairwise([*copy.layout.blocks, Block(["-"])]):
        if block in copy.starts and len(block.lines) < 3:
            number += 1
            numeral = roman(number) if is_roman else str(number)
            if way == "before":
                block.lines = [f"{numeral}. {block.text}"]
            elif way == "over" or (way == "most" and random.random() < 0.25) or _is_heading(below) or is_prose(below):
                blocks.append(replace(block, lines=[numeral]))
                block.gap = 1
            else:
                block.lines = [numeral]
        blocks.append(block)
    copy.layout.blocks = blocks
    return copy


def _without_contents(copy: Copy, random: Random) -> None:
    copy.entries.clear()
    copy.layout.blocks = [block for block in copy.layout.blocks if block.aside != "contents"]
    for block in copy.layout.blocks:
        block.linked = False
    if random.random() < 0.3:
        copy.layout.title = copy.layout.subtitle = ""


def _respaced(copy: Copy, random: Random) -> None:
    """The same space above every heading, and no markup."""
    space = random.choice([1, 1, 2, 3])
    for block in kept(copy.layout.blocks):
        block.gap = space if _is_heading(block) else min(block.gap, 1)
        block.rank, block.style, block.linked = 0, "", False


def _carelessly_spaced(copy: Copy, random: Random) -> None:
    for block in kept(copy.layout.blocks):
        if _is_heading(block) and random.random() < 0.15:
            block.gap, block.rank = random.choice([1, 2, 3]), 0


def _crowded(copy: Copy, random: Random) -> None:
    """As digital libraries give a book: no space but under a title, and often no contents."""
    if random.random() < 0.6:
        _without_contents(copy, random)
    blocks: list[Block] = []
    is_text = False
    for above, block in pairwise([Block(["-"], aside="top"), *copy.layout.blocks]):
        is_heading = _is_heading(block) or block in copy.starts or bool(label_of(block.text))
        if is_text and not is_heading and not block.aside and not is_prose(block):
            blocks[-1].lines = blocks[-1].lines + block.lines
            continue
        block.gap, block.rank, block.style, block.linked = int(above in copy.starts), 0, "", False
        is_text = not is_heading and not block.aside and not is_prose(block)
        blocks.append(block)
    copy.layout.blocks = blocks


def _in_small_letters(copy: Copy, random: Random) -> None:
    recase = random.choice([str.title, str.lower])
    for block in kept(copy.layout.blocks):
        if len(block.lines) < 3 and block.text.isupper():
            first, *rest = block.text.split()
            words = [(first, str.title), *((word, recase) for word in rest)]
            block.lines = [" ".join(case(word) if word.strip("IVXLC.") else word for word, case in words)]
