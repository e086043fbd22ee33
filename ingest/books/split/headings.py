"""Finds the blocks that may be headings, and weighs how prominent each is."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from versehue.ingest.books.split.blocks import Block
from versehue.ingest.books.split.typography import Label, case_of, is_ornament, is_prose, label_of, person_in, plain
from versehue.ingest.books.split.wording import BARE_TITLE, OCCASION

# Weights: 1 to 2 with no more space than a stanza has, 2 to 4 by the blank lines above, and more if marked up.
SPACED, WIDE = 2.0, 4.0
_BY_CASE = {"upper": 1.6, "title": 1.3, "": 1.3, "sentence": 1.0}

_UNFINISHED = re.compile(r"(?i)(?:^|\s)(?:the|an?|of|on|to|or|and|in|for|from|at|by|with)[,:]?$|[,;]$")
_BROKEN_OFF = re.compile(r" (?:the|an?|of|on|to|and|in|for|from|at|by|with|her|his)$|\w-$")
_CONTINUES = re.compile(r"(?i)(?:or|and|on|of|to)[,:]?$|or[,:] |(?-i:or|and) ")
_LETTER_SPACED = re.compile(r"(?:\b[A-Z] ){3}[A-Z]\b")
_CLOSING = re.compile(r"(?i)(?:the end|finis|end of (?:the )?(?:\w+ ){0,3}(?:volume|vol|book|part|canto)\b.{0,12})\W*")


@dataclass(slots=True, eq=False)
class Heading:
    blocks: list[Block]
    text: str
    weight: float
    case: str
    label: Label | None
    listed: bool = False  # the contents or the markup vouch for it
    entry: int = -1  # its place in the contents, read in order
    likeness: int = 0  # to that entry, from 0 to 100

    @property
    def name(self) -> str:
        """Its words, without the number."""
        return self.label.name if self.label else self.text


def stanza_gap(blocks: list[Block]) -> int:
    """The blank lines that usually part two stanzas."""
    gaps = Counter(b.gap for a, b in pairwise(blocks) if len(a.lines) > 2 and len(b.lines) > 2 and b.gap)
    return 2 if gaps[2] > 4 * gaps[1] + 3 and gaps[2] >= max(gaps.values()) and _titled(blocks) else 1


def _titled(blocks: list[Block]) -> bool:
    return sum(len(block.lines) == 1 and block.gap > 2 for block in blocks) > 1


def find_headings(blocks: list[Block], named: set[Block]) -> dict[Block, Heading]:
    """The heading that each block belongs to. A title may run over several blocks.

    The blocks that the contents name are headings however they are written.
    """
    usual = stanza_gap(blocks)
    widest = max((block.gap for block in blocks), default=0)  # for the first block, which has no space above
    headings: dict[Block, Heading] = {}
    above: Heading | None = None
    for n, block in enumerate(blocks):
        below = blocks[n + 1] if n + 1 < len(blocks) else None
        heading = _heading(block, (block.gap if n else widest) - usual + 1, above, below, block in named)
        if heading and _closes(heading, below):
            block.aside, heading = "closing words", None
        if heading and above and _runs_on(above, heading):
            above.blocks.append(block)
            above.text = f"{above.text} {heading.text}"
            above.weight = max(above.weight, heading.weight)
            heading = above
        if heading:
            headings[block] = heading
        if not is_ornament(block):
            above = heading
    return headings


def _heading(block: Block, space: float, above: Heading | None, below: Block | None, named: bool) -> Heading | None:
    if len(block.lines) > 6 or is_ornament(block):
        return None
    text = plain(" ".join(map(_closed_up, block.lines)))
    if len(text) > 300:
        return None
    case, label = case_of(text), label_of(text)
    if (
        label
        and label.bare
        and label.name
        and len(block.lines) > 1
        and case_of(label.name) == "sentence"
        and not block.rank
    ):
        return None  # a numbered stanza
    weight = 11.0 - block.rank if block.rank else min(space, WIDE) if space >= SPACED else _BY_CASE[case]
    heading = Heading([block], text, weight, case, label, listed=block.opens_poem)
    if block.rank or named or (label and not label.name):
        return heading
    lines = len(block.lines)
    if case == "upper":
        return heading if lines <= 2 or space >= SPACED else None
    if case != "sentence" or (text.startswith("by ") and person_in(text[3:].partition("[")[0])):
        is_glossed = lines == 2 and block.lines[1].lstrip("_ ")[:1] in "[("
        fits = lines == 1 or is_glossed or (lines <= 3 and space >= SPACED and not is_prose(block))
        return heading if fits and (space >= SPACED or text[-1] not in ",;") else None
    return heading if below and _placed_as_title(heading, space, above, below) else None


def _closed_up(line: str) -> str:
    """ "T H E  M I L L" is "THE MILL"."""
    if _LETTER_SPACED.search(line):
        line = re.sub(r"(?<=\b[A-Z]) (?=(?:[A-Z]|AE|OE)\b)|(?<=\b[AO]E) (?=[A-Z]\b)", "", line)
    return " ".join(line.split())


def _placed_as_title(heading: Heading, space: float, above: Heading | None, below: Block) -> bool:
    """Written like a sentence, it is more likely a short stanza: only its place can make it a heading."""
    text, lines = heading.text, len(heading.blocks[0].lines)
    if text.lstrip("\"'“‘([")[:1].islower() or (text[-1] in ",;" and (space <= SPACED or lines > 1)):
        return False
    if above and above.name and above.case != "upper" and heading.weight < above.weight:
        return False
    if above and above.name and space > SPACED and len(below.lines) == 1:  # a poem of one line
        return False
    if lines > 1:
        runs_on = any(b.lstrip()[0].islower() or _BROKEN_OFF.search(a) for a, b in pairwise(heading.blocks[0].lines))
        wraps = runs_on and below.lines[-1].lstrip()[0].isupper()
        fits = lines <= 5 if wraps else lines == 2 and below.gap >= SPACED
        return (
            fits
            and space > SPACED
            and not (above and above.weight >= SPACED)
            and not is_prose(below)
            and (wraps or len(below.lines) > 2)
        )
    return len(text) <= 90 and (space >= SPACED or len(text.split()) <= 10 or bool(above and not above.name))


def _closes(heading: Heading, below: Block | None) -> bool:
    """ "The End" may also be a title."""
    if not _CLOSING.fullmatch(heading.text):
        return False
    return (
        below is None
        or len(below.lines) < 2
        or below.gap >= WIDE
        or is_prose(below)
        or heading.text[:3].lower() == "end"
    )


def _runs_on(above: Heading, heading: Heading) -> bool:
    if above.label or heading.label or len(above.blocks) > 5:
        return False
    if heading.weight >= WIDE and not heading.blocks[0].rank:
        return False
    unfinished = _UNFINISHED.search(above.text) and (heading.case == above.case or len(above.text) < 5)
    is_completed = (
        BARE_TITLE.fullmatch(above.text) and OCCASION.match(heading.text) and heading.text[:3].lower() != "by "
    )
    return bool(unfinished or is_completed or _CONTINUES.match(heading.text))
