"""Tables of contents: where they are, and which headings they name."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from versehue.ingest.books.split.blocks import Block, kept, set_aside
from versehue.ingest.books.split.headings import Heading
from versehue.ingest.books.split.typography import ROMAN, case_of, is_prose, key, label_of, plain

Key = tuple[str, ...]

_HEADING = re.compile(r"(?i)(?:the |table of |list of )?contents\b(?:\W*| of (?:the )?\w+ \w+\W*|\W+continued\W*)")
_PAGE = re.compile(r"(?:(?<=\S)[ .·…_]{2,}(?:\d{1,4}|[ivxl]{1,6})|(?<=\S) \d{1,3})[.]?$")
_NUMBERING = re.compile(rf"^(?:\d{{1,4}}[.):]?|{ROMAN}[.):]?)[ —–-]+(?=\S)")
_BEFORE_NEXT = re.compile(r"(?<=[^\s.,])[ .,]{1,80}\d{1,3}\.? +(?=\D)")
_BETWEEN_ENTRIES = re.compile(r"--|—|;| {3,}| [·•|/] ")
_ARTICLE = re.compile(r"(?i)^\W*(?:the|an?) (?=\w)|, (?:the|an?)\W*$")
_KEY_WORDS = 12


def _entry(line: str) -> Key:
    """The words of an entry or a heading. An alphabetical list moves the article: "Hymn, A"."""
    text = _NUMBERING.sub("", _PAGE.sub("", plain(line[:300])))
    return key(_ARTICLE.sub("", text) or line)[:_KEY_WORDS]


def remove_contents(blocks: list[Block]) -> list[str]:
    """Sets every table of contents aside, and gives their lines."""
    marked = [line for block in blocks if block.aside == "contents" for line in _lines(block)]
    blocks = kept(blocks)
    last_met = {_entry(block.lines[0]): n for n, block in enumerate(blocks)}
    last_met.pop((), None)
    lines: list[str] = []
    n = 0
    while n < len(blocks):
        block, end = blocks[n], n
        headed = _HEADING.fullmatch(plain(block.lines[0]))
        if headed or (len(block.lines) >= 4 and not lines and _is_bare_list(block, n, blocks, last_met)):
            end = _end_of_list(blocks, n, last_met)
            set_aside(blocks[n:end], "contents")
            lines += [line for block in blocks[n:end] for line in _lines(block)]
        n = max(end, n + 1)
    return [line for line in marked + lines if not _HEADING.fullmatch(plain(line))]


def _lines(block: Block) -> list[str]:
    """One for each entry, where entries with page numbers run together."""
    parted = _BEFORE_NEXT.split(block.text)
    return parted if len(parted) > max(2, 1.2 * len(block.lines)) else block.lines


def named_blocks(lines: list[str], blocks: list[Block]) -> set[Block]:
    """The lone lines that read like an entry, and are not the first line of verse under such a one."""
    entries = set(map(_entry, lines)) - {()}
    named = {block for block in blocks if entries and len(block.lines) == 1 and _entry(block.text) in entries}
    return named - {b for a, b in pairwise(blocks) if a in named and _entry(a.text) == _entry(b.text[:300])}


def _is_bare_list(block: Block, place: int, blocks: list[Block], last_met: dict[Key, int]) -> bool:
    """A list with no heading shows itself by naming short blocks that come later."""
    misses = 0
    for line in block.lines:
        later = last_met.get(_entry(line), 0)
        misses += later <= place or len(blocks[later].lines) > 2
        if misses > 0.25 * len(block.lines):
            return False
    return len(set(block.lines)) >= 4


def _end_of_list(blocks: list[Block], start: int, last_met: dict[Key, int]) -> int:
    end = start + 1
    while end < len(blocks) and (_lists(blocks[end], end, last_met) or _is_smudge(blocks[end : end + 3])):
        end += 1
    stop = end
    # The headings that open the text look like entries, but repeat one or never come again.
    listed = Counter(_entry(line) for block in blocks[start:end] for line in block.lines)
    for n in range(end - 1, max(start, end - 7), -1):
        block = blocks[n]
        if len(block.lines) > 3:
            break
        entry = _entry(block.lines[0])
        paged = bool(_PAGE.search(block.lines[-1])) and not label_of(plain(block.text))
        comes_later = listed[entry] == 1 and last_met.get(entry, 0) >= stop
        hugs = block.gap < 3 and not block.rank
        if paged + comes_later + hugs < 2 and (n + 1 == end or not hugs or listed[entry] > 1):
            end = n
    return end


def _is_smudge(blocks: list[Block]) -> bool:
    """A few stray words, such as a page's heading, before entries go on."""
    paged = [_PAGE.search(block.lines[0][-100:]) for block in blocks[1:]]
    return len(blocks[0].lines) <= 3 and len(paged) == 2 and all(paged)


def _lists(block: Block, place: int, last_met: dict[Key, int]) -> bool:
    if len(block.lines) == 1 and len(block.text) <= 90:
        return True
    parts = _lines(block)
    if parts is block.lines and is_prose(block):
        parts = _pieces(block.text)
    sure = [bool(_PAGE.search(part[-100:])) or last_met.get(_entry(part), 0) > place for part in parts]
    titled = sum(is_sure or case_of(part) in ("upper", "title") for is_sure, part in zip(sure, parts, strict=True))
    # Entries may wrap, or have a summary under each.
    return titled > len(parts) / 2 or (len(parts) <= 2 and any(sure)) or sum(sure) >= max(2, len(parts) / 3)


def _pieces(line: str) -> list[str]:
    return [piece for piece in _BETWEEN_ENTRIES.split(line.strip()) if piece.strip()]


def mark_listed(lines: list[str], blocks: list[Block], headings: dict[Block, Heading]) -> float:
    """Marks the headings, and the first lines of untitled poems, that the contents name.

    An entry names one heading: of several alike, the most prominent after the contents.
    Gives the share of entries found.
    """
    entries = [(line, entry) for line in lines if (entry := _entry(line))]
    whole: dict[Key, list[int]] = defaultdict(list)
    begun: dict[Key, list[int]] = defaultdict(list)
    piece: dict[Key, list[int]] = defaultdict(list)
    for n, (line, entry) in reversed(list(enumerate(entries))):
        whole[entry].append(n)
        for size in range(1, len(entry)):
            begun[entry[:size]].append(n)
        parts = _pieces(_PAGE.sub("", line[:300]) if len(line) < 300 else line)
        for part in parts if len(parts) > 1 else []:
            piece[_entry(part)].append(n)
    found: set[int] = set()
    front = set(takewhile(lambda block: block.aside != "contents", blocks))
    blocks = kept(blocks)

    def claim(candidates: list[int]) -> bool:
        while candidates and candidates[-1] in found:
            candidates.pop()
        found.update(candidates[-1:])
        return bool(candidates)

    named = sorted(
        (h for h in dict.fromkeys(headings.values()) if h.name), key=lambda h: (h.blocks[0] in front, -h.weight)
    )
    for heading in named:
        heading.listed |= claim(whole[_entry(heading.text)]) or claim(whole[_entry(heading.name)])
    for heading in named:
        words = _entry(heading.text)
        if heading.listed:
            continue
        if piece[words]:  # one of several titles that share a line
            found.add(piece[words].pop())
            heading.listed = True
        elif heading.weight >= 2 or heading.case == "upper":  # either printing may add a subtitle
            shorter = (claim(whole[words[:size]]) for size in range(len(words) - 1, 0, -1))
            heading.listed = claim(begun[words]) or any(shorter)
    starts = []
    for block in blocks:
        words = _entry(block.lines[0]) if entries and len(block.lines) > 1 and block not in headings else ()
        if any(claim(whole[words[:size]]) for size in range(len(words), 2, -1)):
            starts.append(block)
    # An index of first lines also names the titled poems, and their refrains, so it says nothing new.
    titled = {below for above, below in pairwise(blocks) if above in headings and headings[above].name}
    if len(titled.intersection(starts)) < len(starts) / 2:
        for block in starts:
            block.opens_poem = True
    return len(found) / max(1, sum(_names_something(line) for line, _ in entries))


def _names_something(line: str) -> bool:
    """Neither a bare number, nor the end of a wrapped entry."""
    text = _PAGE.sub("", plain(line[:300]))
    label = label_of(text)
    return bool(label.name) if label else not text[:1].islower()
