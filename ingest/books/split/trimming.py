"""What stands above and below a poem's verse.

These rules look at the words alone, never at spacing or markup, so that every edition gives the same verse.
"""

import re
from itertools import takewhile
from statistics import median

from versehue.ingest.books.split.blocks import Block, set_aside
from versehue.ingest.books.split.typography import (
    YEAR,
    case_of,
    is_ornament,
    is_poet,
    is_prose,
    key,
    label_of,
    person_in,
    plain,
)

_DEDICATION = re.compile(r"(?i)(?:to|for|after|from|by|in memory of|in memoriam|tune|air)\b")
_OCCASION = re.compile(r"(?i)(?:written|composed|dedicated|inscribed|translated|suggested|imitated|addressed|tune)\b")
_CLOSED = re.compile(r"[\"”'’_][.,]?$")


def trim(body: list[Block], author: str) -> None:
    """Sets aside the subtitle, dedication and epigraph above the verse, and the signature below it."""
    has_named_parts = any(_is_name(block) for block in body[2:-1])
    start, dedicated = 0, False
    if len(body) > 1 and [block for block in body if len(block.lines) == 1 and label_of(block.text)] == body[:1]:
        body[0].aside, start = "subtitle", 1  # a number with no other after it
    while start < min(len(body) - 1, 6):
        size, reason = _prefix(body[start : start + 3], has_named_parts, dedicated)
        if not size or start + size >= len(body):
            break
        set_aside(body[start : start + size], reason)
        start, dedicated = start + size, reason == "dedication"
    for block in reversed(body[start + 1 :][-4:]):
        if is_ornament(block):
            block.aside = "ornament"
        elif _is_signature(block, author):
            block.aside = "signature or date"
        elif not block.aside:
            break


def trim_prose(body: list[Block]) -> None:
    """In a book without prose poems, prose above or below the verse is a note on it."""
    notes = [n for n, block in enumerate(body) if is_prose(block) and len(block.text.split()) > 20]
    if not notes:
        return
    stanzas = [n for n, block in enumerate(body) if len(block.lines) > 1 and not is_prose(block)]
    widths = [len(line.strip()) for n in stanzas for line in body[n].lines]
    # Among long lines of verse, one that was wrapped looks like prose.
    if stanzas and median(widths) < 55 and not any(map(is_prose, body[stanzas[0] : stanzas[-1]])):
        above = [n for n in notes if n < stanzas[0]]
        below = [n for n in notes if n > stanzas[-1]]
        if above:
            set_aside(body[: above[-1] + 1], "note on the poem")
        if below:
            set_aside(body[below[0] :], "note on the poem")


def trim_arguments(body: list[Block]) -> None:
    """The summaries in prose that open the books of an epic."""
    for n, block in enumerate(body):
        if len(block.lines) == 1 and key(block.text[:20]) in (("argument",), ("the", "argument")):
            summary = list(takewhile(is_prose, body[n + 1 : n + 10]))
            set_aside([block, *summary] if summary else [], "argument")


def _is_name(block: Block) -> bool:
    if len(block.lines) > 1:
        return False
    text = plain(block.text)
    return case_of(text) in ("upper", "title") and not label_of(text) and text[-1] not in '!?,;"”'


def _prefix(blocks: list[Block], has_named_parts: bool, dedicated: bool) -> tuple[int, str]:
    block = blocks[0]
    text = plain(block.text)
    words, case = len(text.split()), case_of(text)
    if label_of(text):
        return 0, ""
    if text[0] + text.rstrip(".")[-1:] in ("[]", "{}") or (
        re.fullmatch(r"\([^()]*\)\.?", text) and words <= 25 and (len(block.lines) == 1 or case != "sentence")
    ):
        return 1, "note on the poem"
    if size := epigraph_size(blocks):
        return size, "epigraph"
    if len(block.lines) == 1 and words <= 20:
        if (_DEDICATION.match(text) and case != "sentence") or (dedicated and re.match(r"(?i)(?:with|in) ", text)):
            return 1, "dedication"
        if _OCCASION.match(text) or (YEAR.search(text) and words <= 8):
            return 1, "note on the poem"
    subtitle = (case == "upper" and words <= 30 and len(block.lines) > 1) or (_is_name(block) and not has_named_parts)
    shouted = case == "upper" and case_of(blocks[1].text) == "upper" and len(blocks[1].lines) > 1
    return int(subtitle and not shouted), "subtitle"


def epigraph_size(blocks: list[Block]) -> int:
    """How many of the first blocks make a quotation and its source."""
    lines = [line.strip() for line in blocks[0].lines]
    if len(lines) > 14:
        return 0
    quoted = lines[0][0] in "\"“'‘_"
    if len(lines) > 1 and _is_source(lines[-1], quoted and bool(_CLOSED.search(lines[-2]))):
        return 1
    if quoted and re.search(r"[\"”'’_.] ?(?:--|—) ?_?[A-Z][\w.]*(?:,? [A-Z\d][\w.]*){0,4}[._]*$", lines[-1][-80:]):
        return 1
    closed = quoted and bool(_CLOSED.search(lines[-1]))
    return 2 if len(blocks) > 1 and len(blocks[1].lines) == 1 and _is_source(blocks[1].text, closed) else 0


def _is_source(line: str, after_quotation: bool) -> bool:
    text = plain(line)
    if len(text) > 70 or label_of(text) or text[-1] in "!?,;:" or text[0] in '"“':
        return False
    return (after_quotation or text[0] in "-—–") and case_of(text) in ("upper", "title")


def _is_signature(block: Block, author: str) -> bool:
    if len(block.lines) > 2:
        return False
    text = plain(block.text)
    if len(text) > 80:
        return False
    name = person_in(text)
    own = is_poet(name, author)
    dated = YEAR.search(text) and (case_of(text) != "sentence" or len(text.split()) <= 6)
    signed = name and (text[0] in "-—–" or re.search(r"\b[A-Z]\.", name))
    return bool(own or dated or signed or re.match(r"(?i)\W*(?:translated (?:by|from)|the end\W*$|finis\W*$)", text))
