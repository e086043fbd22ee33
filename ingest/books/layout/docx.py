"""Word documents as Word shows them: tracked changes accepted, hidden text hidden, styles inherited."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import docx
from lxml import etree
from lxml.etree import _Element as Element

from versehue.errors import VersehueError
from versehue.ingest.books.limits import open_zip, parse_xml, read_member, unpacking
from versehue.ingest.books.mending import encoded_once
from versehue.ingest.books.split.blocks import BOLD, LARGER, Block, Layout, to_blocks

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # what Word wraps a locked document in
_SIGNS = {f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}noBreakHyphen": "-"}
_NEW_PAGE = 3  # blank lines
_BODY_LEVEL = 9

Properties = dict[str, str]


def read_docx(raw: bytes, name: str) -> Layout:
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
    # The document's properties name its typist, not its poet, so they are not used.
    return Layout(_blocks(list(_paragraphs(document.element.body, document.styles.element))))


def _paragraphs(body: Element, sheet: Element) -> Iterator[tuple[Properties, list[tuple[str, Properties]]]]:
    """Each paragraph's properties, and the text and properties of each run that shows."""
    styles = {style.get(f"{_W}styleId"): style for style in sheet.iterfind(f"{_W}style")}
    normal = next((key for key, s in styles.items() if s.get(f"{_W}default") and s.get(f"{_W}type") == "paragraph"), "")

    @cache
    def inherited(key: str) -> Properties:
        found: Properties = {}
        met = set()
        while key in styles and key not in met:
            met.add(key)
            own = _properties(styles[key], styles[key].find(f"{_W}pPr"), styles[key].find(f"{_W}rPr"))
            if level := re.fullmatch(r"heading ([1-9])|title", own.get("name", "").lower()):
                own["outlineLvl"] = str(int(level[1] or 0) - 1)
            found, key = own | found, own.get("basedOn", "")
        return found

    defaults = _properties(sheet.find(f"{_W}docDefaults/{_W}rPrDefault/{_W}rPr"))
    for paragraph in body.iter(f"{_W}p"):
        own = _properties(paragraph.find(f"{_W}pPr"))
        style = defaults | inherited(own.get("pStyle", normal)) | own
        runs, is_hidden = [], False
        for run in _runs(paragraph):
            own = _properties(run.find(f"{_W}rPr"))
            look = style | inherited(own.get("rStyle", "")) | own
            if _is_on(look, "vanish"):
                is_hidden = True
            else:
                runs.append(("".join(map(_text, run)), look))
        if runs or not (is_hidden or paragraph.find(f"{_W}del") is not None):
            yield style, runs


def _properties(*holders: Element | None) -> Properties:
    children = (child for holder in holders if holder is not None for child in holder)
    return {
        str(child.tag).removeprefix(_W): child.get(f"{_W}val") or child.get(f"{_W}dropCap") or "" for child in children
    }


def _is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")


def _runs(paragraph: Element) -> Iterator[Element]:
    for run in paragraph.iter(f"{_W}r"):
        dropped = next(run.iterancestors(f"{_W}del", f"{_W}moveFrom", "{*}Fallback"), None) is not None
        if not dropped and next(run.iterancestors(f"{_W}p")) is paragraph:
            yield run


def _text(element: Element) -> str:
    if element.tag == f"{_W}t":
        return element.text or ""
    return "\f" if element.get(f"{_W}type") == "page" else _SIGNS.get(str(element.tag), "")


def _blocks(paragraphs: list[tuple[Properties, list[tuple[str, Properties]]]]) -> list[Block]:
    fonts = Counter(_font(look) for _, runs in paragraphs for text, look in runs if text.strip())
    usual = fonts.most_common(1)[0][0] if fonts else (0, False)
    blocks: list[Block] = []
    gap, initial = 0, ""
    for style, runs in paragraphs:
        text = initial + encoded_once("".join(text for text, _ in runs)).expandtabs(4)
        initial = text if style.get("framePr") in ("drop", "margin") else ""
        if initial:  # a drop cap is a paragraph of its own
            continue
        rank = _rank(style, text, [_font(look) for text, look in runs if text.strip()], usual)
        gap += _NEW_PAGE * _is_on(style, "pageBreakBefore")
        for number, page in enumerate(text.split("\f")):
            gap += _NEW_PAGE * bool(number)
            for block in to_blocks(page.split("\n"), gap + 1):
                block.rank, block.aside = rank, "contents" if style.get("name", "").lower().startswith("toc") else ""
                blocks.append(block)
                gap = 0
        gap += not text.strip()
    return blocks


def _rank(style: Properties, text: str, fonts: list[tuple[int, bool]], usual: tuple[int, bool]) -> int:
    """A heading is known by its outline level, or else by larger or bold type."""
    level = style.get("outlineLvl", "")
    if re.fullmatch(r"-1|\d", level) and int(level) != _BODY_LEVEL:
        return min(4, int(level) + 2)
    if not fonts or len(text) >= 100 or "\n" in text.strip():
        return 0
    return LARGER if min(fonts)[0] > 1.1 * usual[0] else BOLD if all(b for _, b in fonts) and not usual[1] else 0


def _font(look: Properties) -> tuple[int, bool]:
    """The size of type in half points, and whether it is bold."""
    size = look.get("sz", "")
    return int(size) if size.isdecimal() else 20, _is_on(look, "b")
