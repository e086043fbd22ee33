"""Running heads and page numbers that OCR left in a text that no longer shows its pages."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise

from versehue.ingest.books.split.blocks import Block, kept, set_aside
from versehue.ingest.books.split.typography import case_of, key, label_of
from versehue.ingest.books.split.wording import COMMON_TITLE

RUNNING_HEAD = "running head or page number"
_LEFT_PAGE = re.compile(r"(\d{1,3}) +([^\d]{3,60})")
_RIGHT_PAGE = re.compile(r"([^\d]{3,60}) +(\d{1,3})")


def remove_running_heads(blocks: list[Block]) -> None:
    blocks = kept(blocks)
    lone = [block for block in blocks if len(block.lines) == 1 and not block.rank]
    _remove_numbered_heads([block for block in lone if case_of(block.text) != "sentence"])
    _remove_line_numbers([block for block in blocks if block.lines[0].strip().isdecimal()])
    _remove_repeated_titles(kept(blocks))
    if any(block.aside for block in blocks):  # wide spaces are then page breaks, and say nothing about verse
        for block in blocks:
            if case_of(block.lines[0]) == "sentence":
                block.gap = min(block.gap, 1)


def _remove_line_numbers(numbers: list[Block]) -> None:
    """Those that a table's own column holds."""
    fives = [block for block in numbers if re.fullmatch(r"(?:\d*[05] ?)+", block.text)]
    if len(fives) >= max(6, 0.9 * len(numbers)):
        set_aside(fives, "page and line numbers")


def _remove_numbered_heads(lone: list[Block]) -> None:
    """Left-hand pages have even numbers, which tells "12 POEMS" from a numbered title."""
    left = {block: match for block in lone if (match := _LEFT_PAGE.fullmatch(block.text))}
    if len(left) < 4 or sum(int(match[1]) % 2 == 0 for match in left.values()) < 0.85 * len(left):
        return
    words = Counter(key(match[2]) for match in left.values())
    for block in lone:
        text = block.text
        if block in left or _RIGHT_PAGE.fullmatch(text) or (text.isdecimal() and len(text) < 4) or words[key(text)] > 2:
            block.aside = RUNNING_HEAD
    # The number beside a head may be misread as a letter or two.
    heads = {key(block.text.strip("0123456789 ")) for block in lone if block.aside} - {()}
    for block in lone:
        said = key(block.text)
        is_misread = any(
            len(said[at]) < 3 and said[at] not in ("a", "to", "my", "on") and rest in heads
            for at, rest in ((0, said[1:]), (-1, said[:-1]))
            if rest
        )
        if is_misread:
            block.aside = RUNNING_HEAD


def _remove_repeated_titles(blocks: list[Block]) -> None:
    """Where many titles come twice in a row, the repeats are running heads."""
    titles = [
        (block, below)
        for block, below in pairwise(blocks)
        if len(block.lines) == 1 and not block.rank and block.text.isupper() and not label_of(block.text)
    ]
    runs: list[list[tuple[Block, Block]]] = []
    for title in titles:
        if runs and _same_title(runs[-1][0][0].text, title[0].text):
            runs[-1].append(title)
        else:
            runs.append([title])
    repeats = [run for run in runs if len(run) > 1 and not COMMON_TITLE.match(run[0][0].text)]
    if len({key(run[0][0].text) for run in repeats}) < max(3, len(runs) / 10):
        return
    for run in repeats:
        # A head may name the poem that starts further down its page, whose first word is in capitals.
        true = next((block for block, below in run if re.match(r"\W*[A-Z]{2}", below.text)), run[0][0])
        set_aside((block for block, _ in run if block is not true), RUNNING_HEAD)


def _same_title(one: str, other: str) -> bool:
    """Allows for a misread letter, and for a head that shortens its title."""
    short, long = sorted((" ".join(key(text[:100])) for text in (one, other)), key=len)
    if re.search(r"\b(?:\d{1,3}|[ivxl]+)$", long):  # "Sonnet 1" and "Sonnet 2"
        return short == long
    return (" " in short and short in long) or SequenceMatcher(None, short, long).ratio() >= 0.93
