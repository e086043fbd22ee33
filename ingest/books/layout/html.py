"""HTML, laid out in lines much as a browser would. Nothing is fetched."""

import re
from dataclasses import dataclass, field

from lxml import etree

from versehue.errors import VersehueError
from versehue.files import decode
from versehue.ingest.books.limits import MAX_XML_DEPTH
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import BOLD, LARGER, Block, Layout
from versehue.ingest.books.split.book import split

_UNSEEN = {"head", "script", "style", "svg", "template", "noscript", "button", "select"}
_PARAGRAPHS = {"p", "pre", "blockquote", "table", "ul", "ol", "dl", "section", "article", "header", "center"}
_LINES = {"div", "tr", "li", "dt", "dd"}
_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
_LINE_CLASS = re.compile(r"(?:verse-?|poem-?|poetry-?)?line\d*|l|i(?:n|ndent)?-?\d+\w?|verse")
_STANZA_CLASS = re.compile(r"stanza\w*|poem|poetry|lg|group|linegroup|strophe")
_MARGIN = re.compile(r"margin-top: *(\d)em")  # how blank lines survive a conversion from plain text
_TITLE_CLASS = re.compile(r"(?:poem-?_?)?(?:title|head|heading)|ph[1-4]")
_POEM_TYPES = {"z3998:poem", "z3998:song", "z3998:hymn"}
_INDENT_CLASS = re.compile(r"i(?:n|ndent)?-?(\d{1,2})")
_MARK_CLASS = re.compile(
    r"page-?(?:num|no|break)\w*|pb|line-?n(?:um|o)\w*|lnum|ln|fnanchor|noteref|sidenote|mw-editsection"
)
# By tag, class, id, role or epub:type.
_ASIDES = {
    "pg-header": "Project Gutenberg's header",
    "pg-footer": "Project Gutenberg's license",
    "nav": "navigation",
    **dict.fromkeys(["toc", "loi"], "contents"),
    **dict.fromkeys(["titlepage", "halftitlepage", "copyright-page"], "title page"),
    **dict.fromkeys(["imprint", "colophon", "acknowledgments"], "publisher's note"),
    **dict.fromkeys(["footnote", "footnotes", "endnote", "endnotes", "rearnotes"], "footnote"),
    **dict.fromkeys(["figcaption", "caption"], "illustration"),
    **dict.fromkeys(["transnote", "tnote"], "transcriber's note"),
}


@dataclass(slots=True)
class Page:
    """Collects blocks while a document is walked."""

    blocks: list[Block] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # page and line numbers, footnote marks
    pieces: list[str] = field(default_factory=list)  # of the line being written
    gap: int = 0
    rank: int = 0
    aside: str = ""
    opens_poem: bool = False
    in_poem: bool = False
    in_pre: bool = False
    line_ended: bool = False  # by the end of a line's element, which a <br> may only repeat

    def write(self, text: str | None) -> None:
        if text and self.in_pre:
            *lines, text = text.expandtabs(4).replace(" ", "\xa0").split("\n")
            for line in lines:
                self.pieces.append(line)
                self.end_line(forced=True)
        if text:
            self.pieces.append(text)

    def end_line(self, forced: bool = False) -> None:
        line = re.sub(r"[ \t\n\r]+", " ", "".join(self.pieces)).strip(" ").replace("\xa0", " ").rstrip()
        self.pieces.clear()
        self.line_ended = False
        last = self.blocks[-1] if self.blocks else None
        if not line.strip("_ "):
            self.gap += forced and not (last and self.rank and not self.gap)
        elif last and not self.gap and (last.rank, last.aside) == (self.rank, self.aside):
            last.lines.append(line)
        else:
            self.blocks.append(Block([line], self.gap, self.rank, self.aside, self.opens_poem))
            self.gap, self.opens_poem = 0, False

    def end_paragraph(self) -> None:
        self.end_line()
        self.gap = max(self.gap, 1)

    def add(self, element: etree._Element) -> None:
        tag = element.tag if isinstance(element.tag, str) else "script"
        names = set()
        if element.attrib:
            values = (element.get(name, "") for name in ("class", "epub:type", "role"))
            names = {name.removeprefix("doc-") for name in " ".join(values).lower().split()}
        if marks := _marks(element, tag, names):
            self.marks += marks
        elif tag == "br":
            self.end_line(forced=not self.line_ended)
        elif tag == "hr":
            self.end_paragraph()
            self.gap += 1
        elif tag == "img":
            initial = element.get("alt", "")  # a decorated capital
            self.write(initial if re.fullmatch(r"[\"“‘']?[A-Z]", initial) else "")
        elif tag not in _UNSEEN:
            self._add_content(element, tag, names)
        self.write(element.tail)

    def _add_content(self, element: etree._Element, tag: str, names: set[str]) -> None:
        outer = self.rank, self.aside, self.in_poem, self.in_pre
        end = {"line": self.end_line, "paragraph": self.end_paragraph}.get(_display(element, tag, names))
        aside = next((_ASIDES[name] for name in (tag, element.get("id"), *sorted(names)) if name in _ASIDES), "")
        if aside and not self.aside and tag not in ("a", "span", "sup", *_RANKS):
            self.end_paragraph()
            self.aside, end = aside, self.end_paragraph
        elif end:
            end()
        if end and (margin := _MARGIN.search(element.get("style", ""))):
            self.gap = max(self.gap, int(margin[1]))
        if names & _POEM_TYPES and tag not in ("body", "blockquote") and (tag == "article" or not self.in_poem):
            self.opens_poem = self.in_poem = True
        if self.opens_poem or not self.in_poem:  # within a marked poem, a heading is only a part's
            self.rank = _rank(element, tag, names) or self.rank
        self.in_pre |= tag == "pre"
        indent = next(filter(None, map(_INDENT_CLASS.fullmatch, names)), None)
        emphasis = "_" if tag in ("i", "em") else ""
        self.pieces.append("\xa0" * int(indent[1]) if indent else "\xa0\xa0" if tag == "td" else emphasis)
        self.write((element.text or "").removeprefix("\n" if tag == "pre" else ""))
        for child in element:
            self.add(child)
        self.pieces.append(emphasis)
        if end:
            end()
            self.line_ended = end == self.end_line
        self.rank, self.aside, self.in_poem, self.in_pre = outer

    def finish(self) -> list[Block]:
        self.end_paragraph()
        marks = [Block([" ".join(self.marks)], aside="page and line numbers")] if self.marks else []
        return self.blocks + marks


def _marks(element: etree._Element, tag: str, names: set[str]) -> list[str]:
    """The words of a page number, a line number or a footnote's mark."""
    is_mark = any(map(_MARK_CLASS.fullmatch, names))
    text = "".join(element.itertext()) if is_mark or tag == "sup" else ""
    return text.split() if (is_mark and len(text) < 200) or text.isdecimal() else []


def _rank(element: etree._Element, tag: str, names: set[str]) -> int:
    if tag not in ("p", "div") or len(element) > 3:
        return _RANKS.get(tag, 0)
    if any(map(_TITLE_CLASS.fullmatch, names)) and element.find("p") is None and element.find("div") is None:
        return LARGER
    bold = len(element) == 1 and element[0].tag in ("b", "strong") and len(element[0]) == 0
    return BOLD if bold and not f"{element.text or ''}{element[0].tail or ''}".strip() else 0


def _display(element: etree._Element, tag: str, names: set[str]) -> str:
    """Style sheets are not read, but the classes that transcribers give to lines and stanzas are well known."""
    if tag in _RANKS or any(map(_STANZA_CLASS.fullmatch, names)):
        return "paragraph"
    parent = element.getparent()
    if tag == "p" and parent is not None and parent.tag == "td" and len(parent) == 1 and element.find("br") is None:
        return ""
    in_stanza = tag == "p" and parent is not None and _STANZA_CLASS.search(parent.get("class", ""))
    if in_stanza or any(map(_LINE_CLASS.fullmatch, names)):
        holds_lines = any(child.tag in ("br", "div", "p") for child in element)
        if not holds_lines and (not in_stanza or len("".join(element.itertext())) < 200):
            return "line"
        if "verse" in names:
            return "paragraph"
    return "paragraph" if tag in _PARAGRAPHS else "line" if tag in _LINES else ""


def parse_html(text: str, name: str) -> etree._Element:
    # libxml2 would silently drop what follows the closing tags, and without huge_tree, a long <pre>.
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode() + b"<p></p>", parser)
    if root is None:
        raise VersehueError(f"{name} is damaged or cut short. Copy or download it again.")
    if root.xpath("/*" * (MAX_XML_DEPTH + 1)):
        raise VersehueError(f"{name} nests elements more than {MAX_XML_DEPTH} deep, which is the limit. Flatten it.")
    return root


def read_html(raw: bytes, name: str) -> Reading:
    root = parse_html(decode(raw, name), name)
    page = Page()
    page.add(root)
    meta = {tag.get("name", "").lower(): tag.get("content", "") for tag in root.iter("meta")}
    title = meta.get("dc.title") or root.findtext(".//title") or ""
    return split(Layout(page.finish(), title, meta.get("dc.creator") or meta.get("author", "")))
