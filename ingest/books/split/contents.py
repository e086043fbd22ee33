"""Tables of contents: where they are, and which headings they name."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from versehue.ingest.books.split.blocks import Block, kept, set_aside
from versehue.ingest.books.split.headings import Heading
from versehue.ingest.books.split.looks import ROMAN, case_of, is_prose, key, label_of, plain

Key = tuple[str, ...]

_HEADING = re.compile(r"(?i)(?:the |table of |list of )?contents\b(?:\W*| of (?:the )?\w+ \w+\W*|\W+continued\W*)")
_PAGE = re.compile(r"(?:(?<=\S)[ .·…_]{2,}(?:\d{1,4}|[ivxl]{1,6})|(?<=\S) \d{1,3})[.]?$")
_NUMBERING = re.compile(rf"^(?:\d{{1,4}}[.):]?|{ROMAN}[.):])[ —–-]+(?=\S)")
_BEFORE_NEXT = re.compile(r"(?<=[^\s.,])[ .,]{1,80}\d{1,3}\.? +(?=\D)")
_BETWEEN_ENTRIES = re.compile(r"--|—|;| {3,}| [·•|/] ")
_KEY_WORDS = 12


def _entry(line: str) -> Key:
    return key(_NUMBERING.sub("", _PAGE.sub("", plain(line[:300]))) or line)[:_KEY_WORDS]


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
    entries = sum(
        bool(_PAGE.search(part[-100:])) or last_met.get(_entry(part), 0) > place or case_of(part) in ("upper", "title")
        for part in parts
    )
    return entries >= 0.5 * len(parts) and (
        len(parts) > len(block.lines) or entries > 0.5 * len(parts) or len(parts) == 2
    )


def _pieces(line: str) -> list[str]:
    return [piece for piece in _BETWEEN_ENTRIES.split(line.strip()) if piece.strip()]


def mark_listed(lines: list[str], headings: list[Heading], body: list[Block]) -> float:
    """Marks the headings, and the first lines of untitled poems, that the contents name.

    An entry names one heading: of several alike, the most prominent. Gives the share of entries found.
    """
    entries = [(line, entry) for line in lines if (entry := _entry(line))]
    whole: dict[Key, list[int]] = defaultdict(list)
    begun: dict[Key, list[int]] = defaultdict(list)
    piece: dict[Key, list[int]] = defaultdict(list)
    for n, (line, entry) in reversed(list(enumerate(entries))):
        whole[entry].append(n)
        for size in range(1, len(entry)):
            begun[entry[:size]].append(n)
        for part in _pieces(line):
            piece[_entry(part)].append(n)
    found: set[int] = set()

    def claim(candidates: list[int]) -> bool:
        while candidates and candidates[-1] in found:
            candidates.pop()
        found.update(candidates[-1:])
        return bool(candidates)

    named = sorted((h for h in headings if h.name), key=lambda heading: -heading.weight)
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
    for block in body:
        words = _entry(block.lines[0])
        if len(words) >= 4 and len(block.lines) > 1:
            shorter = (claim(whole[words[:size]]) for size in range(len(words), 3, -1))
            block.opens_poem |= any(shorter)
    named_entries = sum(not (label := label_of(_PAGE.sub("", plain(line)))) or bool(label.name) for line, _ in entries)
    return len(found) / max(1, named_entries)
