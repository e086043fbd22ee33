"""Word documents, with tracked changes accepted. Headings are known by style, or by larger or bold type."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import docx
from lxml import etree

from versehue.errors import VersehueError
from versehue.ingest.books.limits import open_zip, parse_xml, read_member, unpacking
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import BOLD, LARGER, Block, Layout, to_blocks
from versehue.ingest.books.split.book import split

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # what Word wraps a locked document in


def read_docx(raw: bytes, name: str) -> Reading:
    if raw.startswith(_OFFICE_CONTAINER):
        raise VersehueError(f"{name} is encrypted, or in Word's old format. Save it as DOCX without a password.")
    with open_zip(raw, name) as archive:
        members = [member for member in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", member)]
        parse_xml(read_member(archive, [*members, "word/document.xml"][0], name), name)  # for its limits
    try:
        with unpacking(name):
            document = docx.Document(io.BytesIO(raw))
    except (KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise VersehueError(f"{name} is not a whole Word document. Save it again as DOCX.") from error
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    # The document's properties name its typist, not its poet, so they are not used.
    return split(Layout(_blocks(document.element.body, styles)))


def _blocks(body: Any, styles: dict[str, str]) -> list[Block]:
    paragraphs = [(paragraph, list(_runs(paragraph))) for paragraph in body.iter(f"{_W}p")]
    looks = Counter(_look(run) for _, runs in paragraphs for run in runs if run.text.strip())
    size, bold = looks.most_common(1)[0][0] if looks else (0, False)
    blocks: list[Block] = []
    gap = 0
    for paragraph, runs in paragraphs:
        style = styles.get(paragraph.style, "")
        text = "".join(run.text for run in runs).expandtabs(4)
        shown = [_look(run) for run in runs if run.text.strip()]
        level = re.fullmatch(r"heading ([1-9])|title", style)
        rank = min(4, int(level[1] or 0) + 1) if level else 0
        if not rank and shown and len(text) < 100 and "\n" not in text.strip():
            rank = LARGER if min(shown)[0] > 1.1 * size else BOLD if all(b for _, b in shown) and not bold else 0
        gap += 3 * (paragraph.find(f".//{_W}pageBreakBefore") is not None)
        for block in to_blocks(text.split("\n"), gap + 1):
            block.rank, block.aside = rank, "contents" if style.startswith("toc") else ""
            blocks.append(block)
        gap = 0 if text.strip() else gap + 1
        gap += 3 * (paragraph.find(f".//{_W}br[@{_W}type='page']") is not None)
    return blocks


def _runs(paragraph: Any) -> Iterator[Any]:
    for run in paragraph.iter(f"{_W}r"):
        dropped = next(run.iterancestors(f"{_W}del", f"{_W}moveFrom", "{*}Fallback"), None) is not None
        if not dropped and next(run.iterancestors(f"{_W}p")) is paragraph:
            yield run


def _look(run: Any) -> tuple[int, bool]:
    """The size of type in half points, and whether it is bold."""
    size, bold = run.find(f"{_W}rPr/{_W}sz"), run.find(f"{_W}rPr/{_W}b")
    half_points = size.get(f"{_W}val", "") if size is not None else ""
    return int(half_points) if half_points.isdecimal() else 24, bold is not None and bold.get(f"{_W}val") not in (
        "0",
        "false",
    )
