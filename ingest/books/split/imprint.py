"""A book's title, poet and year, from the pages before its first poem."""

import re

from versehue.ingest.books.split.blocks import Block, Layout, kept
from versehue.ingest.books.split.typography import YEAR, is_poet, is_prose, key, person_in, plain

SEVERAL = "Various"
BYLINE = re.compile(r"(?i)by\b[:.]?\s*(.*)")
EDITED = re.compile(r"(?i)\b(?:edited|editor|compiled|selected|chosen|collected by|arranged|various)\b")
_SOMEONE_ELSES = re.compile(
    r"(?i)copyright|©|\b(?:print|publish|illustrat|decorat|drawing|picture|engrav|introduc|preface|foreword|memoir"
    r"|notes|translat|sold|music|entered|edited|compiled|selected|chosen|arranged)"
)
_ON_ONE_LINE = re.compile(r"(.{3,100}?),? (?:BY|[Bb]y) (.{3,50}?)(?:,? (?i:author of)\b.*)?")
_REISSUED = re.compile(
    r"(?i)\b(?:edited|with (?:an? )?(?:\w+ )?(?:memoir|life|notes)|notes by|the late"
    r"|reprint(?:ed)? (?:of|from)|facsimile)\b"
)
_COLLECTED = re.compile(r"(?i)\b(?:works|complete|collected|select(?:ed|ions?)?|(?:beauties|gems) (?:of|from))\b")
_FIRST_PRINTED = re.compile(
    r"(?i)\b(?:first|originally) (?:published|printed|issued|edition)\D{0,40}(\d{4})\b"
    r"|\b(\d{4})\W{1,3}(?:original|first)\W{1,3}edition|\bpublished in (\d{4})\b"
)
_IMPRINT = re.compile(r"(?i)copyright|©|published|printed|edition|act of congress|press\b|company|& co")
_LIFE = re.compile(r"(?i)\d{4}\)?\s*[-–—]+\s*\d{2,4}|\b[bd]\. ?\d{4}|\b(?:born|died)\b.{0,40}?\d{4}")
_DEATH = re.compile(r"\b1\d{3}\s*[-–—]+\s*(1\d{3})\b")
_DIGITAL = re.compile(r"(?i)gutenberg|e-?book|release date|posting date|updated|https?:|www\.")
_TITLE_PAGE = 40  # blocks
_LONGEST_NOTICE = 400  # characters


def read_title_page(layout: Layout, front: list[Block]) -> None:
    """Fills in what the file did not say."""
    page = _page(front)
    lines = [
        plain(line)
        for block in page
        for line in ([block.text] if block.rank or len(block.lines[0].strip()) < 4 else block.lines)
    ]
    if (
        not layout.author
        and lines
        and (both := _ON_ONE_LINE.fullmatch(lines[0]))
        and not _SOMEONE_ELSES.search(both[1])
    ):
        lines[:1] = [both[1], f"by {both[2]}"] if person_in(both[2]) else lines[:1]
    layout.author = layout.author or _author(lines)
    if EDITED.search(layout.author) or _is_editor(layout.author, lines):
        layout.author = SEVERAL
    if len(lines) > 1 and re.search(r"(?i)\b(?:and|or|of)[,:;]?$", lines[0]) and not BYLINE.match(lines[1]):
        lines[:2] = [" ".join(lines[:2])]
    titles = (
        line
        for line in lines[:2]
        if not line.isdecimal() and not BYLINE.match(line) and not set(key(line)) <= set(key(layout.author))
    )
    layout.title = layout.title or next(titles, "").rstrip(".,")


def is_byline(text: str) -> bool:
    byline = BYLINE.fullmatch(text)
    return bool(byline and person_in(byline[1]) and not byline[1].lower().startswith(("the ", "a ")))


def read_year(layout: Layout, front: list[Block], is_anthology: bool) -> int | None:
    """The year in which an editor or a later printer issued the poems is not theirs."""
    page = _page(front)
    notices = [block.text for block in front if block in page or block.aside == "transcriber's note"]
    stated = _earliest([match[0] for text in [layout.title, *notices] for match in _FIRST_PRINTED.finditer(text)])
    year = stated or layout.year or _imprint_year(page) or _advertised_year(layout) or _preface_year(front)
    if not year or is_anthology:
        return None
    is_stated = stated or (layout.year and not layout.bound)
    return year if is_stated or not _is_reissue(layout, front, page, year) else None


def _page(front: list[Block]) -> list[Block]:
    """What is quoted in a preface may look like a title page too."""
    end = next((n for n, block in enumerate(front) if block.aside in ("preface", "biography") and n > 3), len(front))
    page = [block for block in front[:end] if block.aside in ("title page", "heading")]
    return [block for block in page if len(block.text) < _LONGEST_NOTICE and "Small Print" not in block.text][
        :_TITLE_PAGE
    ]


def _author(lines: list[str]) -> str:
    lines = [line for line in lines if len(line) < 100]
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        match = BYLINE.match(line)
        if match and not _SOMEONE_ELSES.search(before) and (name := person_in(match[1] or after)):
            return name
    # With no "by", a name with life dates, on its line or the next, is the poet's.
    for line, after in zip(lines[1:4], [*lines[2:], ""], strict=False):
        dated = _LIFE.search(line) or re.fullmatch(r"\W*\d{3,4}\s*[-–—]+\s*\d{2,4}\W*", after)
        if dated and (name := person_in(re.sub(r" \(\D*\)", "", line))):
            return name
    return SEVERAL if any(EDITED.match(line) and "by" in key(line) for line in lines[:20]) else ""


def _is_editor(author: str, lines: list[str]) -> bool:
    """Catalogs file an anthology under whoever made it."""
    credits = re.findall(
        rf"(?i)\b(?:edited|compiled|selected|chosen)(?: and \w+|,? with an? \w+,?)? by:? (.{{1,{len(author) + 6}}})",
        " ".join(lines[:15]),
    )
    return (
        any(set(key(author)[-2:]) <= set(key(credit)) for credit in credits)
        and sum(is_poet(line, author) for line in lines[:15]) == 1
    )


def _is_reissue(layout: Layout, front: list[Block], page: list[Block], year: int) -> bool:
    text = " ".join(block.text for block in page)
    if (
        _REISSUED.search(text)
        or _COLLECTED.search(layout.title)
        or any(int(y) < year - 5 for y in _DEATH.findall(text))
    ):
        return True
    # An introduction that tells of the poet, and of years long past, is an editor's.
    essay = " ".join(block.text for block in front if block.aside in ("preface", "biography"))[:50_000]
    surname = "".join(key(layout.author.partition(",")[0])[-1:])
    return (
        bool(surname) and essay.lower().count(surname) > 2 and sum(int(y) < year - 30 for y in YEAR.findall(essay)) > 1
    )


def _imprint_year(page: list[Block]) -> int | None:
    dates = []
    for block in page:
        alone = any(re.fullmatch(r"\W*\d{4}\W*|.{0,30}, \d{4}\W*", line.strip()) for line in block.lines)
        is_notice = _IMPRINT.search(block.text) and not (
            is_prose(block) and not re.search("(?i)copyright|congress", block.text)
        )
        if (
            (alone or is_notice)
            and not _DIGITAL.search(block.text)
            and not re.search(r"(?i)\b(?:born|died)\b", block.text)
        ):
            dates.append(_LIFE.sub("", block.text))
    return _earliest(dates)


def _advertised_year(layout: Layout) -> int | None:
    """A list of the poet's books may date this one."""
    if len(key(layout.title)) < 3:
        return None
    dated = re.compile(r"(?i)" + r"\W{1,3}".join(key(layout.title)[:20]) + r"\W{1,20}(\d{4})\b")
    lists = (block.text for block in layout.blocks if block.aside in ("advertisements", "publisher's note"))
    return _earliest([year for text in lists for year in dated.findall(text)])


def _preface_year(front: list[Block]) -> int | None:
    """The date under a preface, on a line that no paragraph holds."""
    preface = [block for block in front if block.aside == "preface"]
    lines = [line for block in preface[-2:] if len(block.lines) < 4 for line in block.lines]
    return _earliest([line for line in lines if len(line.split()) <= 6 and not line.lstrip()[0].islower()])


def _earliest(texts: list[str]) -> int | None:
    return min((int(year) for text in texts for year in YEAR.findall(text)), default=None)


def has_imprint(blocks: list[Block]) -> bool:
    return any(re.search(r"(?i)^copyright|all rights reserved", block.text) for block in kept(blocks[:12])[:-1])
