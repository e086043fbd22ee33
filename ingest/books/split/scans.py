"""What scanning and copying leave in a text: page markers, and lines of verse that were run together."""

import re
from itertools import groupby

from versehue.ingest.books.split.blocks import Block, kept
from versehue.ingest.books.split.running_heads import RUNNING_HEAD

_PAGE_MARKER = re.compile(
    r"(?i)\s*[\[{(]?(?:(?:page|pg?\.?) +(?:page )?\[?(?:\d{1,4}|[ivxlc]{1,7}|verso|unnumbered)|raster)[\]})]?"
)
_OPENERS = (
    "And|The|But|For|To|That|When|Where|With|Of|In|On|Or|Nor|As|If|A|My|Thy|Then|Which|While|From|We|He|She|It|So"
)
_LOST_BREAK = re.compile(rf"[a-z,] (?:{_OPENERS}) ")
_LINE_END = re.compile(rf"(?<=[,;:.!?—”\"]) +(?=[\"“‘’']?[A-Z])|(?<=[a-z]) +(?=(?:{_OPENERS}) [a-zI])")
_RUN_IN_TITLE = re.compile(
    r"\s*((?:[^\sa-z]+ +)*?[^\sa-z]*[A-Z]{2}[^\sa-z]*) +(?=\W*(?:[A-Z0]\W*\s+\W*)?\w?['’]?[a-z]|I I)"
)
_LONG = 120  # characters; no line of verse is longer


def remove_page_markers(blocks: list[Block]) -> list[Block]:
    """Digital libraries put "Page 12" on a line of its own, even within a stanza."""
    marked = {block for block in kept(blocks) if any(_is_marker(line) for line in block.lines)}
    if len(marked) < 3 and sum(_is_marker(line) for block in marked for line in block.lines) < 3:
        return blocks
    cut: list[Block] = []
    for block in blocks:
        if block not in marked:
            cut.append(block)
            continue
        gap, above = block.gap, ["", *block.lines]
        flags = (
            _is_marker(line) or (line.isdecimal() and up == "raster")
            for up, line in zip(above, block.lines, strict=False)
        )
        for is_marker, group in groupby(zip(flags, block.lines, strict=True), lambda pair: pair[0]):
            cut.append(Block([line for _, line in group], gap, block.rank, RUNNING_HEAD if is_marker else ""))
            gap = gap if is_marker else 0
    return cut


def _is_marker(line: str) -> bool:
    return len(line) < 24 and _PAGE_MARKER.fullmatch(line) is not None


def restore_lines(blocks: list[Block]) -> list[Block]:
    """Where each stanza or page became one line, the capitals still show where the lines began."""
    body = kept(blocks)
    long = {block: line for block in body if len(line := max(block.lines, key=len)) > _LONG}
    size = sum(map(len, long.values()))
    if size < 0.4 * sum(len(line) for block in body for line in block.lines):
        return blocks
    run_together = {
        block for block, line in long.items() if len(_LOST_BREAK.findall(line[:3000])) > len(line[:3000]) / 250
    }
    if sum(len(long[block]) for block in run_together) < 0.5 * size:
        return blocks
    restored: list[Block] = []
    for block in blocks:
        if block.aside or block.rank or (block in long and len(_LINE_END.findall(long[block])) < len(long[block]) / 90):
            restored.append(block)
            continue
        gap = block.gap
        for is_long, group in groupby(block.lines, lambda line: len(line) > _LONG / 2):
            for lines in [part for line in group for part in _parted(line)] if is_long else [list(group)]:
                restored.append(Block(lines, gap))
                gap = 0
    return restored


def _parted(line: str) -> list[list[str]]:
    title = _RUN_IN_TITLE.match(line[:200])
    verse = [part for part in _LINE_END.split(line[title.end() if title else 0 :].strip()) if part]
    return [[title[1]], verse] if title else [verse]
