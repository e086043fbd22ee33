"""Evens out how files use blank lines, so that a block is a stanza or a heading."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from versehue.ingest.books.split.blocks import Block, count_lines, indent_of, kept
from versehue.ingest.books.split.contents import Key, entry_key
from versehue.ingest.books.split.typography import ROMAN, YEAR, case_of, is_prose, key, label_of, person_in, plain

_PARAGRAPH = 200  # characters
_CAPITALIZED = re.compile(r"(?:[^\s\w]*+_?[A-Z\d]\S*+(?: ++(?:[a-z]{1,4} ++){0,3}+|$))++")


def single_spaced(blocks: list[Block], bookmarks: list[str]) -> list[Block]:
    """Joins the lines of a file that gives each a paragraph, or a blank line, of its own."""
    body = [block for block in kept(blocks) if not block.rank and (len(block.lines) > 1 or not is_prose(block))]
    if len(body) < 4 or sum(len(block.lines) == 1 for block in body) < 0.9 * len(body):
        return blocks
    sizes = [len(block.lines[0]) for block in kept(blocks)]
    if sum(size for size in sizes if size > _PARAGRAPH) > sum(sizes) / 2:
        return blocks  # the short ones are dialogue
    cues = Counter(word for block in body if (word := block.lines[0].split()[0])[-1] in ".:" and len(word) > 4)
    if sum(count for _, count in cues.most_common(4) if count > 2) > len(body) / 4:
        return blocks  # speeches
    between_lines = mode(block.gap for block in body)
    step = min((block.gap - between_lines for block in body[1:] if block.gap > between_lines), default=1)
    joined = blocks[:1]
    titles = set(map(key, bookmarks))
    for above, block in pairwise(blocks):
        apart = block.rank or above.rank or block.aside != above.aside or is_prose(block) or block.opens_poem
        # Without this, a title with no more space than a line has would vanish into the verse.
        titled = any(key(side.lines[-1]) in titles for side in (above, block)) if titles else False
        titled = titled or (block.text.isupper() and not above.lines[-1].isupper())
        if block.gap <= between_lines and not apart and not titled:
            joined[-1].lines += block.lines
        else:
            block.gap = max(1, (block.gap - between_lines) // step)
            joined.append(block)
    return joined


def detach_headings(blocks: list[Block]) -> list[Block]:
    """Gives a block of its own to a title or number that touches its verse."""
    set_off = [block for block in kept(blocks) if block.gap >= 2 and len(block.lines) > 2]
    outdented = sum(block.indent < min(map(indent_of, block.lines[1:])) for block in set_off)
    habit = max(sum(map(_starts_with_title, set_off)), outdented - 3) >= max(2, 0.6 * len(set_off))
    detached = []
    for block in blocks:
        for _ in range(0 if block.aside else 3):
            if not _starts_with_heading(block, habit):
                break
            heading, block = block.cut(1)
            block.rank = heading.rank
            detached.append(heading)
        if not block.aside and len(block.lines) > 2 and _stands_apart(*block.lines[-2:]):
            stanza, block = block.cut(-1)
            detached.append(stanza)
        detached.append(block)
    return detached


def _stands_apart(above: str, line: str) -> bool:
    """Whether a block's last line is the next poem's number, or a signature."""
    text = plain(line)
    signed = text[0] in "-—–" or indent_of(line) > indent_of(above) + 16
    return bool(re.fullmatch(rf"{ROMAN}\.", text) or (signed and above[-1] not in ",;" and person_in(text)))


def _starts_with_title(block: Block) -> bool:
    first, second = map(plain, block.lines[:2])
    if first[-1] in ",;":
        return False
    return case_of(first) in ("upper", "title") and case_of(second) != case_of(first)


def _starts_with_heading(block: Block, habit: bool) -> bool:
    if len(block.lines) < 2 or len(block.lines[0].strip()) > 70:
        return False
    first = plain(block.lines[0])
    if re.fullmatch(r"(?i)(?:table of )?contents\W*", first):
        return True
    if (label := label_of(first)) and not label.name:
        return first != "I" or len(block.lines) > 3 or case_of(block.lines[1]) != "sentence" or bool(block.rank)
    if label and first.isupper() and block.gap > 1 and not block.rank and is_prose(block):
        return True  # a chapter
    if len(block.lines) == 2 and first.isupper() and first.endswith(".") and YEAR.search(block.lines[1]):
        return not block.lines[1].isupper()  # a title, and when it was written
    if block.rank or len(block.lines) < 3 or is_prose(block):
        return False
    capitals = first.isupper() and len(first) > 2 and first[-1] not in ",;!"
    return (capitals and _starts_with_title(block)) or (habit and block.gap >= 2 and first[-1] not in ",;")


def detach_titles(blocks: list[Block], entries: set[Key]) -> list[Block]:
    """Gives a block of its own to each line within the verse that is listed or written like a title.

    No space is added, so the verse is unchanged where the line proves to be none.
    """
    lines = count_lines(kept(blocks))
    is_crowded = sum(len(block.lines) for block in kept(blocks) if len(block.lines) > 30) > lines / 3
    detached = []
    for block in blocks:
        places = [] if block.aside or block.rank or len(block.lines) < 3 else _title_lines(block, entries, is_crowded)
        edges = sorted({edge for place in places for edge in (place, place + 1)} - {0, len(block.lines)})
        if not edges:
            detached.append(block)
            continue
        detached.append(replace(block, lines=block.lines[: edges[0]]))
        detached += [Block(block.lines[a:b], 0, work=block.work) for a, b in pairwise([*edges, len(block.lines)])]
    return detached


def _title_lines(block: Block, entries: set[Key], is_crowded: bool) -> list[int]:
    lines = block.lines
    places = []
    is_anywhere = is_crowded or not block.gap
    for n in range(len(lines)) if is_anywhere else (0, len(lines) - 1) if entries or block.gap > 1 else ():
        line = lines[n].strip()
        if len(line) > 70 or line[-1] in ",;" or (n and lines[n - 1][-1] in ",;"):
            continue
        below = lines[n + 1] if n + 1 < len(lines) else "a"
        is_listed = bool(entries) and entry_key(line) in entries
        if _CAPITALIZED.fullmatch(line):
            is_set_off = is_anywhere or (n == 0 and block.gap > 1)
            is_alone = n - 1 in places or not _CAPITALIZED.fullmatch(below.strip())
            if is_listed or (is_set_off and is_alone) or (is_crowded and line.isupper() and not below.isupper()):
                places.append(n)
        elif is_listed and len(line.split()) < len(below.split()):
            places.append(n)
    return places if places and not is_prose(block) else []
