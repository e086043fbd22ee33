"""Project Gutenberg's header and license."""

import re

from versehue.ingest.books.split.blocks import Block, Layout, set_aside
from versehue.ingest.books.split.imprint import SEVERAL
from versehue.ingest.books.split.typography import YEAR, person_in

_START = re.compile(
    r"(?i)\*\*\* ?START OF (?:TH\w+ )?PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT|\* +SMALL PRINT! FOR __"
)
_END = re.compile(r"(?i)\s*(?:\*\*\* ?)?END OF (?:TH\w+ )?(?:PROJECT GUTENBERG|THE PROJECT GUTENBERG|THIS ETEXT)")
_SMALL_PRINT = re.compile(r"(?i)\W*START\W+THE SMALL PRINT")
_OLD_HEADER = re.compile(r"(?i)project gutenberg|this file should be named|^(?:title|author|language|edition): ")
_BRAND = re.compile(r"(?i)^(?:the )?project gutenberg(?:'s| e-?(?:book|text)(?: of|,)?) | \| project gutenberg$")
_FIELD = re.compile(r"\s*(Title|Authors?|Editors?|Compiler|Original publication): *(.*)")
_PRODUCER = re.compile(
    r"(?i)\W*(?:this )?(?:e-?(?:text|book) |file )?(?:was |has been )?"
    r"(?:produced|prepared|transcribed|scanned|digitized) (?:by|from|for|and)\b"
)


def remove_gutenberg(layout: Layout) -> None:
    """Sets the header and the license aside, and takes the header's facts, but never its dates."""
    blocks = layout.blocks = [part for block in layout.blocks for part in _cut_at_markers(block)]
    start, end = _bounds(blocks)
    set_aside(blocks[:start], "Project Gutenberg's header")
    set_aside(blocks[end:], "Project Gutenberg's license")
    layout.bound |= start > 0 or end < len(blocks)
    for block in blocks[start : start + 4]:
        if _PRODUCER.match(block.text) or "Project Gutenberg" in block.text:
            set_aside([block], "transcriber's note")
    set_aside(
        (block for block in blocks if block.lines[0].startswith("<<THIS ELECTRONIC")), "Project Gutenberg's license"
    )
    fields = _fields(blocks[:start])
    branded = (line.strip("* ") for block in blocks[:1] for line in block.lines[:1] if _BRAND.match(line.strip("* ")))
    title, _, author = _BRAND.sub("", " ".join(next(branded, layout.title).split())).partition(", by ")
    layout.title = fields.get("Title", title)
    layout.subtitle = fields.get("Subtitle", "")
    if layout.author.lower() in ("", "na", "unknown"):
        layout.author = author.rstrip(".")
    layout.author = fields.get("Author", SEVERAL if {"Editor", "Compiler"} & set(fields) else layout.author)
    if year := YEAR.search(fields.get("Original publication", "")):
        layout.year = int(year[1])


def _bounds(blocks: list[Block]) -> tuple[int, int]:
    """The oldest files have no marker at the start, and some have their small print last."""
    ends = [n for n, block in enumerate(blocks) if _END.match(block.lines[0])]
    starts = [n + 1 for n, block in enumerate(blocks[:200]) if _START.search(block.lines[0])]
    if starts and not (ends and ends[0] < starts[0]) and starts[0] < len(blocks):
        return starts[0], next((n for n in ends if n >= starts[0]), len(blocks))
    end = ends[0] if ends else len(blocks)
    if starts:
        end = min([end, *(n for n, block in enumerate(blocks) if _SMALL_PRINT.match(block.lines[0]))])
    if not any(_BRAND.match(block.text.lstrip("* ")) for block in blocks[:3]):
        return 0, end
    header = [n + 1 for n, block in enumerate(blocks[: min(end, 60)]) if _OLD_HEADER.search(block.text)]
    return max(header, default=0), end


def _cut_at_markers(block: Block) -> list[Block]:
    """In some files the verse touches a marker."""
    for n, line in enumerate(block.lines):
        if "*" in line and (_START.search(line) or _END.match(line)):
            before, block = block.cut(n)
            closed = line.rstrip().endswith("*")
            return [part for part in (before, *(block.cut(1) if closed else [block])) if part.lines]
    return [block]


def _fields(header: list[Block]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for block in header:
        name = ""
        for line in block.lines:
            if match := _FIELD.match(line):
                name = match[1].removesuffix("s")
                fields[name] = match[2].strip()
            elif name == "Author" and line.startswith(" ") and person_in(line):
                fields[name] = SEVERAL
            elif name == "Title" and line.startswith(" "):
                fields["Subtitle"] = f"{fields.get('Subtitle', '')} {line.strip()}"
            else:
                name = ""
    return fields
