"""Tables of contents: where they begin and end."""

import re
from collections import Counter
from itertools import islice, pairwise, takewhile

from versehue.ingest.books.split.blocks import Block, indent_of, kept, set_aside
from versehue.ingest.books.split.typography import ROMAN, case_of, is_prose, key, label_of, plain

Key = tuple[str, ...]

_HEADING = re.compile(r"(?i)(?:the |table of |list of )?contents\b(?:\W*| of (?:the )?\w+ \w+\W*|\W+continued\W*)")
PAGE = re.compile(r"(?:(?<=\S)[ .·…_]{2,}(?:\d{1,4}|[ivxl]{1,6})|(?<=\S) \d{1,3}|(?<=[A-Za-z.,?!\"”'])\d{1,3})[.]?$")
_SET_OFF_PAGE = re.compile(r"[ .]{2}\d{1,4}$")
_NUMBERING = re.compile(rf"^(?:\d{{1,4}}[.):]?|{ROMAN}[.):]?)[ —–-]+(?=\S)")
_BEFORE_NEXT = re.compile(r"(?<=[^\s.,])[ .,]{1,80}\d{1,3}\.? +(?=\D)")
_BETWEEN_ENTRIES = re.compile(r"--|—|;| {3,}| [·•|/] ")
_ARTICLE = re.compile(r"(?i)^\W*(?:the|an?) (?=\w)|, (?:the|an?)\W*$")
_KEY_WORDS = 12


def entry_key(line: str) -> Key:
    """The words of an entry or a heading. An alphabetical list moves the article: "Hymn, A"."""
    text = _NUMBERING.sub("", PAGE.sub("", plain(line[:300])))
    return key(_ARTICLE.sub("", text) or line)[:_KEY_WORDS]


def remove_contents(blocks: list[Block]) -> list[str]:
    """Sets every table of contents aside, and gives their lines."""
    marked = [line for block in blocks if block.aside == "contents" for line in _lines(block)]
    blocks = kept(blocks)
    last_met = {entry_key(block.lines[0]): n for n, block in enumerate(blocks)}
    last_met.pop((), None)
    lines: list[str] = []
    n = 0
    while n < len(blocks):
        block, end = blocks[n], n
        headed = _HEADING.fullmatch(plain(block.lines[0]))
        bare = not lines and len(block.lines) >= 4 and _is_bare_list(block, n, blocks, last_met)
        if headed or bare or (not lines and n < len(blocks) / 3 and _is_paged_list(blocks[n : n + 8])):
            end = _end_of_list(blocks, n, last_met)
            set_aside(blocks[n:end], "contents")
            lines += [line for block in blocks[n:end] for line in _lines(block)]
        n = max(end, n + 1)
    return [line for line in marked + lines if not _HEADING.fullmatch(plain(line))]


def _lines(block: Block) -> list[str]:
    """One for each entry, where entries with page numbers run together."""
    parted = _BEFORE_NEXT.split(block.text)
    return parted if len(parted) > max(2, 1.2 * len(block.lines)) else block.lines


def named_blocks(entries: set[Key], blocks: list[Block]) -> set[Block]:
    """The lone lines that read like an entry, and are not the first line of verse under such a one."""
    named = {block for block in blocks if entries and len(block.lines) == 1 and entry_key(block.text) in entries}
    return named - {b for a, b in pairwise(blocks) if a in named and entry_key(a.text) == entry_key(b.text[:300])}


def _is_bare_list(block: Block, place: int, blocks: list[Block], last_met: dict[Key, int]) -> bool:
    """A list with no heading shows itself by naming short blocks that come later."""
    misses = 0
    for line in block.lines:
        later = last_met.get(entry_key(line), 0)
        misses += later <= place or len(blocks[later].lines) > 2
        if misses > 0.25 * len(block.lines):
            return False
    return len(set(block.lines)) >= 4


def _is_paged_list(blocks: list[Block]) -> bool:
    """Or by the page numbers that mount beside its lines."""
    lines = list(islice((line for block in blocks for line in block.lines), 8))
    pages = [int(match[0]) for line in takewhile(_ends_in_page, lines) if (match := re.search(r"\d{1,4}$", line))]
    return len(pages) == 8 and pages == sorted(pages) and pages[-1] - pages[0] > 3


def _ends_in_page(line: str) -> bool:
    return line[-1].isdecimal() and bool(PAGE.search(line[-100:]))


def _end_of_list(blocks: list[Block], start: int, last_met: dict[Key, int]) -> int:
    end = start + 1
    while end < len(blocks) and (_lists(blocks[end], end, last_met) or _is_smudge(blocks[end : end + 3])):
        end += 1
    stop = end
    # The headings that open the text look like entries, but repeat one or never come again.
    listed = Counter(entry_key(line) for block in blocks[start:end] for line in block.lines)
    for n in range(end - 1, max(start, end - 7), -1):
        block = blocks[n]
        if len(block.lines) > 3:
            break
        entry = entry_key(block.lines[0])
        paged = bool(PAGE.search(block.lines[-1])) and not label_of(plain(block.text))
        comes_later = listed[entry] == 1 and last_met.get(entry, 0) >= stop
        hugs = block.gap < 3 and not block.rank
        if paged + comes_later + hugs < 2 and (n + 1 == end or not hugs or listed[entry] > 1):
            end = n
    return end


def _is_smudge(blocks: list[Block]) -> bool:
    """A few stray words, such as a page's heading, before entries go on."""
    paged = [PAGE.search(block.lines[0][-100:]) for block in blocks[1:]]
    return len(blocks[0].lines) <= 3 and len(paged) == 2 and all(paged)


def _lists(block: Block, place: int, last_met: dict[Key, int]) -> bool:
    if len(block.lines) == 1 and len(block.text) <= 90:
        return True
    parts = _lines(block)
    if parts is block.lines and is_prose(block):
        parts = run_in_titles(block.text)
    sure = [bool(PAGE.search(part[-100:])) or last_met.get(entry_key(part), 0) > place for part in parts]
    titled = sum(is_sure or case_of(part) in ("upper", "title") for is_sure, part in zip(sure, parts, strict=True))
    # Entries may wrap, or have a summary under each.
    if len(parts) <= 6 and _SET_OFF_PAGE.search(parts[-1][-100:]) and _hangs(block):
        return True
    return titled > len(parts) / 2 or (len(parts) <= 2 and any(sure)) or sum(sure) >= max(2, len(parts) / 3)


def _hangs(block: Block) -> bool:
    """Each line after the first is indented, and one goes on in mid-sentence."""
    rest = block.lines[1:]
    return all(indent_of(line) > block.indent for line in rest) and any(line.lstrip()[0].islower() for line in rest)


def run_in_titles(line: str) -> list[str]:
    """The titles that share a line."""
    line = PAGE.sub("", line) if len(line) < 300 else line
    return [piece for piece in _BETWEEN_ENTRIES.split(line.strip()) if piece.strip()]


def detach_lists(blocks: list[Block]) -> list[Block]:
    """Gives a block of its own to a list of titles and pages that touches other text."""
    detached: list[Block] = []
    for n, block in enumerate(blocks):
        paged = [at for at, line in enumerate(block.lines) if _ends_in_page(line)] if n < 60 and not block.aside else []
        if len(paged) > 7 and len(paged) > 0.7 * (paged[-1] - paged[0]) and not block.rank:
            top = next((at for at in range(paged[0]) if _HEADING.fullmatch(plain(block.lines[at]))), paged[0])
            detached += block.cut(top) if top else [block]
        else:
            detached.append(block)
    return detached
