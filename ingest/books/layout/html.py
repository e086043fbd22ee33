"""HTML, laid out in lines much as a browser would. Nothing is fetched."""

import re
from dataclasses import dataclass, field

from lxml import etree

from versehue.errors import VersehueError
from versehue.ingest.books.limits import MAX_XML_DEPTH
from versehue.ingest.books.mending import decode_book, is_word
from versehue.ingest.books.split.blocks import BOLD, CAST, DIRECTION, LARGER, SPEAKER, Block, Layout
from versehue.ingest.books.split.text import EMPHASIS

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
    r"|totoc|toclink|headerlink|linenum\w*|pagenum\w*"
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
    "z3998:persona": SPEAKER,
    "z3998:dramatis-personae": CAST,
}
# By epub:type alone, since a class of such a name may hold a poem.
_MATTER = {
    **dict.fromkeys(["preface", "foreword", "introduction", "afterword"], "preface"),
    **dict.fromkeys(["dedication", "epigraph", "glossary", "index", "appendix", "bibliography"], ""),
    "preamble": "argument",
    "bridgehead": "note on the poem",
    "subtitle": "subtitle",
}
_NAVIGATION = re.compile(r"(?i)\W*(?:(?:(?:back|return|go) to )?(?:the )?(?:(?:table of )?contents|toc|top)|edit|)\W*")
_HIDDEN = re.compile(r"display: *none|visibility: *hidden")
_DROP_CAP = {"dropcap", "drop-cap", "drop", "initial", "firstletter"}
_INITIAL = re.compile(r"(?:(?:drop.?cap|letter|initial|illuminated|decorat\w+)\W+)*(\W?[A-Z])\W?", re.I)


@dataclass(slots=True)
class Page:
    """Collects blocks while a document is walked."""

    blocks: list[Block] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # page and line numbers, footnote marks
    directions: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)  # of the line being written
    gap: int = 0
    rank: int = 0
    aside: str = ""
    opens_poem: bool = False
    work: int = 0  # the marked poem that is being read
    works: int = 0
    style: str = ""
    targets: set[str] = field(default_factory=set)  # of the document's own links
    linked: bool = False
    pictured: set[int] = field(default_factory=set)  # the blocks that follow a picture
    initial: str = ""  # a pictured capital that waits for its word
    in_pre: bool = False
    line_ended: bool = False  # by the end of a line's element, which a <br> may only repeat

    def write(self, text: str | None) -> None:
        if self.initial and text and (word := re.match(r"\s*(\w+)", text)):
            text, self.initial = _with_initial(self.initial, word[1]) + text[word.end() :], ""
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
            marks = self.opens_poem, self.work, self.style, self.linked
            self.blocks.append(Block([line], self.gap, self.rank, self.aside, *marks))
            self.gap, self.opens_poem, self.linked = 0, False, False

    def end_paragraph(self) -> None:
        self.end_line()
        self.gap = max(self.gap, 1)

    def add(self, element: etree._Element) -> None:
        tag = element.tag if isinstance(element.tag, str) else "script"
        names = set()
        if attributes := element.attrib:
            values = (attributes.get(name, "") for name in ("class", "epub:type", "role"))
            names = {name.removeprefix("doc-") for name in " ".join(values).lower().split()}
            self.linked |= (attributes.get("id") or attributes.get("name")) in self.targets
            if "hidden" in attributes or _HIDDEN.search(attributes.get("style", "")):
                tag = "template"
        if marks := _marks(element, tag, names):
            self.marks += marks
        elif tag == "br":
            self.end_line(forced=not self.line_ended)
        elif tag == "hr":
            self.end_paragraph()
            self.gap += 1
        elif tag == "img":
            self.pictured.add(len(self.blocks))
            self.initial = initial[1] if (initial := _INITIAL.fullmatch(element.get("alt", ""))) else self.initial
        elif names & _DROP_CAP and _INITIAL.fullmatch(letter := "".join(element.itertext()).strip()) and tag != "span":
            self.initial = letter
        elif "z3998:stage-direction" in names and not self.aside:
            self.directions.append(" ".join("".join(element.itertext()).split()))
        elif tag not in _UNSEEN:
            self._add_content(element, tag, names)
        self.write(element.tail)

    def _add_content(self, element: etree._Element, tag: str, names: set[str]) -> None:
        outer = self.rank, self.aside, self.work, self.in_pre, self.style
        end = {"line": self.end_line, "paragraph": self.end_paragraph}.get(_display(element, tag, names))
        is_inline = tag in ("a", "span", "sup", "b", "i", *_RANKS) and "caption" not in names
        aside = "" if self.aside or is_inline else _aside(element, tag, names)
        if aside:
            self.end_paragraph()
            self.aside, end = aside, self.end_paragraph
        elif end:
            end()
        if end:
            margin = _MARGIN.search(element.get("style", ""))
            self.gap = max(self.gap, int(margin[1]) if margin else 0)
            self.style = f"{tag} {element.get('class', '')}"
        if _is_work(element, tag, names, self.work):
            self.works += 1
            self.work = self.works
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
        self.rank, self.aside, self.work, self.in_pre, self.style = outer

    def finish(self) -> list[Block]:
        self.end_paragraph()
        for block in (block for at in self.pictured for block in self.blocks[at : at + 1] if len(block.lines) > 2):
            block.gap = min(block.gap, 1)  # the space was the picture's
        marks = [Block([" ".join(self.marks)], aside="page and line numbers")] if self.marks else []
        return self.blocks + marks + ([Block(self.directions, aside=DIRECTION)] if self.directions else [])


def _with_initial(initial: str, word: str) -> str:
    """The picture's letter may start the word, be a word itself, or be in the text as well."""
    letter = initial[-1]
    if not letter.isupper() or (word[0] == letter and is_word(word) and not is_word(letter + word)):
        return word
    stands_alone = letter in "AIO" and is_word(word) and len(word) > 1 and not is_word(letter + word)
    return initial + " " * stands_alone + word


def _aside(element: etree._Element, tag: str, names: set[str]) -> str:
    if types := element.get("epub:type", "").split():
        kind = next((kind for kind in types if kind in _MATTER), "")
        # A prologue or a dedication that is marked as a poem is one.
        if kind and not (names & _POEM_TYPES and tag != "blockquote"):
            return _MATTER[kind] or kind
    is_figure = any(name.startswith(("fig", "illus")) for name in names) and element.find(".//img") is not None
    if is_figure and len("".join(element.itertext())) < 200 and next(element.iter("br", *_RANKS), None) is None:
        return "illustration"
    return next((_ASIDES[name] for name in (tag, element.get("id"), *sorted(names)) if name in _ASIDES), "")


def _is_work(element: etree._Element, tag: str, names: set[str], outer: int) -> bool:
    """An article that is or holds a poem; elsewhere the outermost poem."""
    if tag == "article" and not names & _POEM_TYPES:
        return any(_POEM_TYPES.intersection(part.get("epub:type", "").split()) for part in element.iter("section"))
    return bool(names & _POEM_TYPES) and (tag == "article" or (tag in ("section", "div") and not outer))


def _marks(element: etree._Element, tag: str, names: set[str]) -> list[str]:
    """The words of a page number, a line number, a footnote's mark or a link back to the contents."""
    if tag == "a" and element.get("href"):
        text = "".join(element.itertext())
        if _NAVIGATION.fullmatch(text[:40]) and not _is_whole_heading(element, text):
            return text.split()
    is_mark = any(map(_MARK_CLASS.fullmatch, names))
    text = "".join(element.itertext()) if is_mark or tag == "sup" else ""
    return text.split() if (is_mark and len(text) < 200) or text.isdecimal() else []


def _is_whole_heading(link: etree._Element, text: str) -> bool:
    return any("".join(heading.itertext()).strip() == text.strip() for heading in link.iterancestors(*_RANKS))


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


def text_of_html(cell: str) -> str:
    """The lines of a scrap of HTML. Where it marks none, its own line ends are the poem's."""
    page = Page(in_pre=not re.search(r"(?i)<(?:br|div)\b", cell))
    page.add(parse_html(cell, "A cell"))
    page.end_paragraph()
    stanzas = [block.lines for block in page.blocks]
    between = "\n\n" if any(len(lines) > 1 for lines in stanzas) else "\n"
    return EMPHASIS.sub("", between.join(map("\n".join, stanzas)))


def read_html(raw: bytes, name: str) -> Layout:
    root = parse_html(decode_book(raw, name), name)
    page = Page(targets={link.get("href", "")[1:] for link in root.iter("a")} - {""})
    page.add(root)
    meta = {tag.get("name", "").lower(): tag.get("content", "") for tag in root.iter("meta")}
    title = meta.get("dc.title") or root.findtext(".//title") or ""
    return Layout(page.finish(), title, meta.get("dc.creator") or meta.get("author", ""))
