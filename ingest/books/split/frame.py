"""What surrounds a book: Project Gutenberg's header and license, and the facts on the title page."""

import re

from versehue.ingest.books.split.blocks import Block, Layout, kept, set_aside
from versehue.ingest.books.split.typography import YEAR, is_prose, key, person_in, plain

_START = re.compile(r"(?i)\*\*\* ?START OF (?:TH\w+ )?PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT")
_END = re.compile(r"(?i)\s*(?:\*\*\* ?)?END OF (?:TH\w+ )?(?:PROJECT GUTENBERG|THE PROJECT GUTENBERG)")
_BRAND = re.compile(r"(?i)^(?:the )?project gutenberg(?:'s| e-?(?:book|text)(?: of|,)) | \| project gutenberg$")
_FIELD = re.compile(r"\s*(Title|Authors?|Editors?|Compiler|Original publication): *(.*)")
_PRODUCER = re.compile(
    r"(?i)\W*(?:this )?(?:e-?(?:text|book) |file )?(?:was |has been )?"
    r"(?:produced|prepared|transcribed|scanned|digitized) (?:by|from|for|and)\b"
)
BYLINE = re.compile(r"(?i)by\b[:.]?\s*(.*)")
EDITED = re.compile(r"(?i)\b(?:edited|editor|compiled|selected|chosen|collected by|arranged|various)\b")
_FIRST_PRINTED = re.compile(
    r"(?i)\b(?:first|originally) (?:published|printed|issued|edition)\D{0,40}(\d{4})\b"
    r"|\b(\d{4})\W{1,3}(?:original|first)\W{1,3}edition|\bpublished in (\d{4})\b"
)
_IMPRINT = re.compile(r"(?i)copyright|©|published|printed|edition|act of congress|press\b|company|& co")
_NOT_A_DATE = re.compile(r"(?i)\d{4}\)?\s*[-–—]+\s*\d{2,4}|\b[bd]\. ?\d{4}|\b(?:born|died)\D{0,20}\d{4}")
_DIGITAL = re.compile(r"(?i)gutenberg|e-?book|release date|posting date|updated|https?:|www\.")


def remove_gutenberg(layout: Layout) -> None:
    """Sets the header and the license aside, and takes the header's facts, but never its dates."""
    blocks = layout.blocks = [part for block in layout.blocks for part in _cut_at_markers(block)]
    start = next((n + 1 for n, block in enumerate(blocks[:200]) if _START.search(block.lines[0])), 0)
    end = next((n for n in range(start, len(blocks)) if _END.match(blocks[n].lines[0])), len(blocks))
    set_aside(blocks[:start], "Project Gutenberg's header")
    set_aside(blocks[end:], "Project Gutenberg's license")
    layout.bound |= start > 0 or end < len(blocks)
    for block in blocks[start : start + 4]:
        if _PRODUCER.match(block.text) or "Project Gutenberg" in block.text:
            set_aside([block], "transcriber's note")
    fields = _fields(blocks[:start])
    title, _, author = _BRAND.sub("", " ".join(layout.title.split())).partition(", by ")
    layout.title = fields.get("Title", title)
    if layout.author.lower() in ("", "na", "unknown"):
        layout.author = author.rstrip(".")
    layout.author = fields.get("Author", "Various" if {"Editor", "Compiler"} & set(fields) else layout.author)
    if year := YEAR.search(fields.get("Original publication", "")):
        layout.year = int(year[1])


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
                fields[name] = "Various"
            else:
                name = ""
    return fields


def read_title_page(layout: Layout, front: list[Block]) -> None:
    """Fills in what the file did not say from the blocks before the first poem."""
    page = [block for block in front if block.aside in ("title page", "heading") and not is_prose(block)]
    lines = [plain(line) for block in page for line in ([block.text] if block.rank else block.lines)]
    layout.author = layout.author or _author(lines)
    if EDITED.search(layout.author):
        layout.author = "Various"
    titles = (line for line in lines[:2] if not BYLINE.match(line) and not set(key(line)) <= set(key(layout.author)))
    layout.title = layout.title or next(titles, "").rstrip(".,")
    layout.year = (
        _first_edition(layout, front)
        or layout.year
        or _imprint_year(page)
        or _advertised_year(layout)
        or _preface_year(front)
    )


def _author(lines: list[str]) -> str:
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        match = BYLINE.match(line)
        if match and not EDITED.search(before) and (name := person_in(match[1] or after)):
            return name
    # With no "by", a name with life dates, on its line or the next, is the poet's.
    for line, after in zip(lines[1:4], [*lines[2:], ""], strict=False):
        dated = re.search(r"\d{4}\W*$", line) or re.fullmatch(r"\W*\d{3,4}\s*[-–—]+\s*\d{2,4}\W*", after)
        if dated and (name := person_in(line)):
            return name
    return "Various" if any(EDITED.match(line) and "by" in key(line) for line in lines[:20]) else ""


def _first_edition(layout: Layout, front: list[Block]) -> int | None:
    notices = [block.text for block in front if block.aside in ("title page", "transcriber's note")]
    stated = [match[0] for text in [layout.title, *notices] for match in _FIRST_PRINTED.finditer(text)]
    return _earliest(stated)


def _imprint_year(page: list[Block]) -> int | None:
    dates = []
    for block in page:
        alone = any(re.fullmatch(r"\W*\d{4}\W*|.{0,30}, \d{4}\W*", line.strip()) for line in block.lines)
        if (alone or _IMPRINT.search(block.text)) and not _DIGITAL.search(block.text):
            dates.append(_NOT_A_DATE.sub("", block.text))
    return _earliest(dates)


def _advertised_year(layout: Layout) -> int | None:
    """A list of the poet's books may date this one."""
    if len(key(layout.title)) < 3:
        return None
    dated = re.compile(r"(?i)" + r"\W{1,3}".join(key(layout.title)[:20]) + r"\W{1,20}(\d{4})\b")
    lists = (block.text for block in layout.blocks if block.aside in ("advertisements", "publisher's note"))
    return _earliest([year for text in lists for year in dated.findall(text)])


def _preface_year(front: list[Block]) -> int | None:
    preface = [line for block in front if block.aside == "preface" for line in block.lines]
    return _earliest([line for line in preface[-2:] if len(line.split()) <= 6])


def _earliest(texts: list[str]) -> int | None:
    return min((int(year) for text in texts for year in YEAR.findall(text)), default=None)


def has_imprint(layout: Layout) -> bool:
    return any(re.search(r"(?i)^copyright|all rights reserved", b.text) for b in kept(layout.blocks[:12])[:-1])
