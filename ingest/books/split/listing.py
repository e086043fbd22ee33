"""Reconciles the contents with the body: which heading each entry names."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from versehue.ingest.books.split.blocks import Block, indent_of, kept
from versehue.ingest.books.split.contents import PAGE, Key, entry_key, run_in_titles
from versehue.ingest.books.split.headings import SPACED, Heading
from versehue.ingest.books.split.typography import case_of, label_of, plain

_MOST_NAMESAKES = 40
_OTHER_LIST = re.compile(
    r"(?i)\W*(?:(?:a )?list of )?(?:\w+ )?(?:illustrations|plates)\W*|index of (?:authors|poets)\W*"
)
_NO_TITLE = re.compile(r"(?i)\W*(?:page|pages|facing|continued|contents?)\W*")


@dataclass(slots=True, eq=False)
class Entry:
    """A line of the contents."""

    line: str
    words: Key
    found: bool = False

    @property
    def paged(self) -> bool:
        return bool(PAGE.search(self.line[-100:]))

    @property
    def indent(self) -> int:
        return indent_of(self.line)

    @property
    def names_something(self) -> bool:
        """Neither a bare number, nor the end of a wrapped entry, nor the head of a column."""
        text = PAGE.sub("", plain(self.line[:300]))
        label = label_of(text)
        return bool(label.name) if label else not (text[:1].islower() or _NO_TITLE.fullmatch(text) or not case_of(text))


def to_entries(lines: list[str]) -> list[Entry]:
    """A list of pictures, or of poets, may follow that of the poems."""
    end = next((n for n, line in enumerate(lines) if n > 2 and _OTHER_LIST.fullmatch(plain(line))), len(lines))
    return [Entry(line, words) for line in lines[:end] if (words := entry_key(line))]


def mark_listed(entries: list[Entry], blocks: list[Block], headings: dict[Block, Heading]) -> None:
    """Marks the headings, and the first lines of untitled poems, that the contents name.

    An entry names one heading: of several alike, the most prominent after the contents.
    """
    if not entries:
        return
    whole: dict[Key, list[Entry]] = defaultdict(list)
    begun: dict[Key, list[Entry]] = defaultdict(list)
    piece: dict[Key, list[Entry]] = defaultdict(list)
    for entry in reversed(entries):
        whole[entry.words].append(entry)
        for size in range(1, len(entry.words)):
            begun[entry.words[:size]].append(entry)
        parts = run_in_titles(entry.line)
        for part in parts if len(parts) > 1 else []:
            piece[entry_key(part)].append(entry)
    front = set(takewhile(lambda block: block.aside != "contents", blocks))
    in_order = [heading for heading in dict.fromkeys(headings.values()) if heading.name or not _is_number(heading)]
    keys = {heading: entry_key(heading.text) for heading in in_order}
    named = sorted(in_order, key=lambda heading: (heading.blocks[0] in front, -heading.weight))
    for heading in named:
        heading.listed |= _claim(whole[keys[heading]]) or _claim(whole[entry_key(heading.name)])
    for heading in named:
        words = keys[heading]
        if heading.listed:
            continue
        if piece[words]:  # one of several titles that share a line
            piece[words].pop().found = heading.listed = True
        elif heading.weight >= SPACED or heading.case == "upper":  # either printing may add a subtitle
            shorter = (_claim(whole[words[:size]]) for size in range(len(words) - 1, 0, -1))
            heading.listed = _claim(begun[words]) or any(shorter)
    _mark_first_lines(whole, kept(blocks), headings)
    _follow(entries, keys)


def _is_number(heading: Heading) -> bool:
    return bool(heading.label and heading.label.bare)


def _claim(candidates: list[Entry]) -> bool:
    while candidates and candidates[-1].found:
        candidates.pop()
    if candidates:
        candidates[-1].found = True
    return bool(candidates)


def _mark_first_lines(whole: dict[Key, list[Entry]], blocks: list[Block], headings: dict[Block, Heading]) -> None:
    starts = []
    for block in blocks:
        words = entry_key(block.lines[0]) if len(block.lines) > 1 and block not in headings else ()
        if any(_claim(whole.get(words[:size], [])) for size in range(len(words), 2, -1)):
            starts.append(block)
    # An index of first lines also names the titled poems, and their refrains, so it says nothing new.
    titled = {below for above, below in pairwise(blocks) if above in headings and headings[above].name}
    if len(titled.intersection(starts)) < len(starts) / 2:
        for block in starts:
            block.opens_poem = True


@dataclass(frozen=True, slots=True)
class _Chain:
    """The best way to match entries up to some heading."""

    worth: int = 0
    heading: Heading | None = None
    place: int = -1
    likeness: int = 0
    before: "_Chain | None" = None


def _follow(entries: list[Entry], keys: dict[Heading, Key]) -> None:
    """Matches entries and headings in their common order, which finds misprinted and shortened titles too."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        for word in set(entry.words):
            places[word].append(place)
    best = [_Chain()] * (len(entries) + 1)  # a Fenwick tree: the best chain that ends before each entry

    def best_before(place: int) -> _Chain:
        chain = _Chain()
        while place:
            chain = best[place] if best[place].worth > chain.worth else chain
            place &= place - 1
        return chain

    for heading, words in keys.items():
        rarest = sorted((places[word] for word in dict.fromkeys(words) if word in places), key=len)[:2]
        for place in sorted({p for found in rarest for p in islice(found, _MOST_NAMESAKES)}, reverse=True):
            if likeness := _likeness(words, entries[place].words):
                before = best_before(place)
                chain = _Chain(before.worth + likeness + int(2 * heading.weight), heading, place, likeness, before)
                place += 1
                while place < len(best):
                    best[place] = chain if chain.worth > best[place].worth else best[place]
                    place += place & -place
    link: _Chain | None = best_before(len(entries))
    while link and link.heading:
        link.heading.entry, link.heading.likeness, entries[link.place].found = link.place, link.likeness, True
        link = link.before


def _likeness(one: Key, other: Key) -> int:
    """From 0 to 100."""
    if one == other:
        return 100
    shared = 200 * sum(map(len, set(one) & set(other))) // (sum(map(len, set(one))) + sum(map(len, set(other))))
    if one[: len(other)] == other[: len(one)]:
        return max(60, min(shared, 95))
    return min(shared, 95) if shared >= 45 else 0
