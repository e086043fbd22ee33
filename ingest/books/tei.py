"""Poems in TEI, found by their markup: `type="poem"` where an edition says so, else by heads and lines."""

import html.entities
import io
import re
from dataclasses import dataclass, field, replace

from lxml.etree import _Element as Element

from versehue.errors import VersehueError
from versehue.ingest.books.limits import parse_xml
from versehue.ingest.books.mending import encoded_once
from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.ingest.books.tei_header import Setting, read_header, within
from versehue.ingest.books.tei_text import NOT_TEXT, block_lines, ignore, inline_text, settle_revisions
from versehue.records import DRAMA, PROSE, VERSE, Book, Poem
from versehue.tables import text_stream

_POEM_TYPES = re.compile(r"(prose.?)?poem|sonnet|ode|song|ballad|hymn|elegy|epigram|epitaph|lyric|haiku")
_GROUP_TYPES = re.compile(r"cluster|collection|poems|group|volume|anthology|.*sequence|cycle")
_PART_TYPES = re.compile(r"part|canto|stanza|verse.?paragraph|strophe|refrain|chorus|fit")
_PROSE_TYPES = ("preface", "essay", "introduction", "notes")
_PART_HEAD = re.compile(r"\W*((part|canto|book|fit|section)\b.*|\d+|[ivxlc]+)\W*", re.I)
_DIVISION = re.compile(r"div\d?|lg\d?")
_AROUND_VERSE = {
    **dict.fromkeys(["head", "label", "trailer"], "heading"),
    "speaker": "speaker",
    **dict.fromkeys(["epigraph", "argument", "opener", "closer", "dateline", "signed", "bibl"], "epigraph or dateline"),
    **dict.fromkeys(["byline", "docAuthor"], "byline"),
    "castList": "cast list",
    "titlePage": "title page",
    **NOT_TEXT,
}


@dataclass(slots=True)
class _Finds:
    poems: list[Poem] = field(default_factory=list)
    left_out: list[tuple[str, int, list[str]]] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    chapters: frozenset[Element] = frozenset()

    def leave(self, reason: str, element: Element) -> None:
        text = "\n".join(filter(None, block_lines(element)))
        if not text:
            return
        if not self.left_out or self.left_out[-1][:2] != (reason, len(self.poems)):
            self.left_out.append((reason, len(self.poems), []))
        self.left_out[-1][2].append(text)


def read_tei(raw: bytes, name: str) -> Reading:
    root = _parse(raw, name)
    finds = _Finds()
    about = read_header(root, Setting())
    _search(root, about, finds)
    if chapters := _chapters(root, finds):
        finds = _Finds(chapters=chapters)
        _search(root, about, finds)
    if not finds.poems:
        raise VersehueError(f'{name} marks no poems. Mark them with <l> or type="poem", or save it as plain text.')
    authors = {poem.author for poem in finds.poems}
    book = Book(about.title, authors.pop() if len(authors) == 1 else "", "", tuple(finds.poems))
    left_out = (LeftOut(reason, "\n".join(texts), before) for reason, before, texts in finds.left_out)
    return Reading(book, tuple(left_out), tuple(finds.doubts))


def _parse(raw: bytes, name: str) -> Element:
    # Editors re-save a file without mending its declaration, so the declaration is not trusted.
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", encoded_once(text_stream(io.BytesIO(raw), name).read()), count=1)
    if "<!DOCTYPE" in text:
        # Older editions take &mdash; and the like from a DTD, which is never fetched.
        text = re.sub(r"&(\w+;)", _spell_entity, text)
    root = parse_xml(text.encode(), name)
    for element in root.iter("{*}*"):
        element.tag = str(element.tag).rpartition("}")[2]
    if root.tag not in ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2"):
        raise VersehueError(f"{name} is XML but not TEI: its root is <{root.tag!s}>. Give it as TEI, HTML or CSV.")
    settle_revisions(root)
    return root


def _spell_entity(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in html.entities.html5.get(match[1], "")) or match[0]


def _search(parent: Element, setting: Setting, finds: _Finds) -> None:
    loose: list[Element] = []
    in_prose = parent.find("p") is not None
    for child in parent:
        tag = str(child.tag)
        if _is_stanza(child) and not setting.matter:
            if in_prose or finds.chapters:
                finds.leave("verse quoted in prose", child)
            else:
                loose.append(child)
            continue
        if loose and (tag not in NOT_TEXT and tag not in ("pb", "lb", "milestone")):
            _take_loose(loose, setting, finds)
        if tag in ("TEI", "TEI.2"):
            _search(child, read_header(child, setting), finds)
        elif tag in _AROUND_VERSE:
            finds.leave(_AROUND_VERSE[tag], child)
        elif tag == "lg" and _kind(parent) in _PROSE_TYPES and not _heading(child):
            finds.leave("verse quoted in prose", child)
        elif child in finds.chapters:
            _take(list(child), _heading(child), within(child, setting), finds, PROSE)
        elif finds.chapters and tag == "lg":
            finds.leave("verse quoted in prose", child)
        elif _is_play(child) and not setting.matter:
            _take(list(child), _heading(child) or setting.title, within(child, setting), finds, DRAMA)
        elif _is_poem(child, setting) and not finds.chapters:
            _take(list(child), _heading(child), within(child, setting), finds)
        elif tag in ("front", "back"):
            _search(child, replace(setting, matter=f"{tag} matter"), finds)
        elif tag in ("text", "group", "body", "teiCorpus", "floatingText") or _DIVISION.fullmatch(tag):
            section = "" if _is_book_title(child, setting) else _heading(child)
            _search(child, replace(within(child, setting), section=section or setting.section), finds)
        elif tag not in ("teiHeader", "facsimile", "standOff"):
            finds.leave(setting.matter or "prose", child)
    if loose:
        _take_loose(loose, setting, finds)


def _chapters(root: Element, finds: _Finds) -> frozenset[Element]:
    """The chapters of a book that marks no poems and is nearly all paragraphs."""
    divisions = [e for body in root.iter("body") for e in body.iter("{*}*") if _DIVISION.fullmatch(str(e.tag))]
    if any(map(_is_marked, divisions)) or any(poem.genre == DRAMA for poem in finds.poems):
        return frozenset()
    prose = sum(len(text) for body in root.iter("body") for p in body.iter("p") for text in p.itertext())
    if sum(len(poem.text) for poem in finds.poems) > prose / 8:
        return frozenset()
    divisions = [e for e in divisions if e.find("p") is not None and _kind(e) not in _PROSE_TYPES]
    marked = [e for e in divisions if _kind(e) == "chapter"]
    return frozenset(marked or (e for e in divisions if _heading(e)))


def _is_play(element: Element) -> bool:
    """What holds acts or scenes, or is called a play."""
    if element.tag != "body" and not _DIVISION.fullmatch(str(element.tag)):
        return False
    has_acts = any(_kind(child) in ("act", "scene") for child in element)
    return (has_acts or _kind(element) in ("play", "drama")) and element.find(".//sp") is not None


def _kind(element: Element) -> str:
    return element.get("type", "").casefold()


def _is_marked(element: Element) -> bool:
    return bool(_DIVISION.fullmatch(str(element.tag)) and _POEM_TYPES.fullmatch(_kind(element)))


def _is_stanza(element: Element) -> bool:
    if element.tag != "lg":
        return element.tag in ("l", "sp")
    return element.find("head") is None and not any(map(_is_marked, element.iter("lg")))


def _is_part(element: Element) -> bool:
    return bool(_PART_TYPES.fullmatch(_kind(element)) or _PART_HEAD.fullmatch(_heading(element)))


def _is_book_title(element: Element, setting: Setting) -> bool:
    return _heading(element).casefold() == setting.title.casefold()


def _is_poem(element: Element, setting: Setting) -> bool:
    if element.tag != "body" and not _DIVISION.fullmatch(str(element.tag)):
        return False
    inner = [child for child in element if _DIVISION.fullmatch(str(child.tag)) and not _is_stanza(child)]
    if _is_marked(element):
        titled = [child for child in inner if _kind(child) == "poem" and _heading(child) and not _is_part(child)]
        return len(titled) < 2
    if setting.matter or element.find(".//l") is None or _GROUP_TYPES.fullmatch(_kind(element)):
        return False
    if not inner:
        # An essay may quote a stanza; a poem may have a paragraph of argument.
        prose = sum(len(inline_text(paragraph, ignore)) for paragraph in element.iterfind("p"))
        verse = sum(len(inline_text(line, ignore)) for line in element.iter("l")) if prose else 1
        return verse * 3 > prose and any(map(_is_stanza, element))
    if any(map(_is_marked, inner)):
        # A wrapper that holds the title of the one poem inside it.
        return len(inner) == 1 and element.find("p") is None and not _heading(inner[0])
    if _heading(element) and any(map(_is_stanza, element)) and all(part.tag == "lg" for part in inner):
        return True  # stanzas, and then an envoi or a chorus
    # Numbered parts under a title are one poem, unless that title is the book's.
    is_titled = bool(_heading(element)) and not _is_book_title(element, setting)
    return all(_PART_TYPES.fullmatch(_kind(part)) or (is_titled and _is_part(part)) for part in inner)


def _heading(element: Element) -> str:
    head = element.find("head")
    if head is not None and head.find("bibl") is not None and head.find("title") is not None:
        head = head.find("title")
    # A closing full stop is the printer's, unless it follows an initial.
    return "" if head is None else re.sub(r"(?<=\w\w)\.$|,$", "", inline_text(head, ignore))


def _take_loose(loose: list[Element], setting: Setting, finds: _Finds) -> None:
    """Stanzas that lie beside poems, in no poem of their own."""
    if _take(loose, "", setting, finds):
        finds.doubts.append(Doubt(len(finds.poems) - 1, "these lines are not marked as a poem"))
    loose.clear()


def _take(children: list[Element], title: str, setting: Setting, finds: _Finds, genre: str = VERSE) -> bool:
    head = next((child for child in children if child.tag == "head"), None)
    has_lines = any(next(child.iter("l"), None) is not None for child in children if child.tag not in _AROUND_VERSE)
    has_lines = has_lines and genre == VERSE
    lines: list[str] = []
    for child in children:
        if child is not head:
            _collect(child, lines, has_lines, finds)
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if text:
        fields = {"section": setting.section} if setting.section else {}
        finds.poems.append(Poem(setting.author, title, text, setting.year, fields, genre=genre))
    return bool(text)


def _collect(element: Element, lines: list[str], has_lines: bool, finds: _Finds) -> None:
    tag = str(element.tag)
    if tag in _AROUND_VERSE:
        finds.leave(_AROUND_VERSE[tag], element)
    elif tag == "l":
        lines.append(inline_text(element, finds.leave))
    elif _DIVISION.fullmatch(tag) or tag == "sp" or (element.find(".//l") is not None and (has_lines or tag != "p")):
        lines.append("")
        for child in element:
            _collect(child, lines, has_lines, finds)
        lines.append("")
    elif has_lines and tag != "ab":
        finds.leave("prose", element)
    elif text := inline_text(element, finds.leave, keep_breaks=True):
        lines += ["", text, ""]
