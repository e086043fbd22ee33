"""From a poem's blocks to its text."""

import re
import textwrap

from versehue.ingest.books.mending import made_whole
from versehue.ingest.books.split.blocks import Block
from versehue.ingest.books.split.typography import NOTE_MARK, label_of

_AFTER = re.compile(r"[_\[(]?(\d{1,5})[\])]?")
_BEFORE = re.compile(r"\s*(\d{1,5})\.?\s+(?=\S)")
EMPHASIS = re.compile(r"(?<!_)_(?!_)")
_BROKEN = re.compile(r"([^\W\d_]{2,30})[-¬\xad]\n( *)([a-z]{2,30})(\S*) *")


def poem_text(body: list[Block]) -> tuple[str, list[str]]:
    """The verse, and the line numbers and footnote marks that were taken out of it."""
    lines = [line for block in body for line in ["", *block.lines][not block.gap :]]
    marks = _take_line_numbers(lines)
    text = "\n".join(lines)
    marks += NOTE_MARK.findall(text)
    text = EMPHASIS.sub("", NOTE_MARK.sub("", text))
    text = re.sub(r"(?i)\[(oe|ae)\]", r"\1", text)  # ligatures, as transcribers spell them
    if re.search(r"[-¬\xad]\n", text):
        text = _BROKEN.sub(_mended, text)
    return textwrap.dedent("\n".join(line.rstrip() for line in text.split("\n"))).strip("\n"), marks


def _take_line_numbers(lines: list[str]) -> list[str]:
    """Numbers in either margin that count the lines. "Aged 20" and "June, 1815" stay."""
    found: dict[int, tuple[str, str]] = {}
    set_off = set()
    for n, line in enumerate(lines):
        words, _, last = line.rpartition(" ")
        if (match := _AFTER.fullmatch(last)) and words.strip():
            found[n] = match[1], words
            if words.endswith(" "):
                set_off.add(n)
        elif match := _BEFORE.match(line):
            found[n] = match[1], " " * match.end() + line[match.end() :]
            if match[0].endswith("  "):
                set_off.add(n)
    found = {n: pair for n, pair in found.items() if not ((label := label_of(lines[n].strip())) and not label.name)}
    fives = {n for n, (number, _) in found.items() if int(number) % 5 == 0 and int(number) <= 2 * len(lines)}
    taken = sorted(
        (fives if len(fives) > 1 else fives & set_off) | (set_off & set(found) if len(set_off) > 1 else set())
    )
    for n in taken:
        lines[n] = found[n][1]
    return [found[n][0] for n in taken]


def _mended(match: re.Match[str]) -> str:
    """A word broken over a line end is made whole on the first line."""
    start, indent, end, rest = match.groups()
    line_is_done = match.string[match.end() : match.end() + 1] in ("\n", "")
    return made_whole(start, end) + rest + ("" if line_is_done else f"\n{indent}")
