"""The running text of a TEI element: one reading, and no notes."""

import re
from collections.abc import Callable

from lxml.etree import _Element as Element
from lxml.etree import strip_tags

from versehue.ingest.books.mending import is_word, made_whole

Leave = Callable[[str, Element], None]

NOT_TEXT = {
    **dict.fromkeys(["note", "noteGrp", "witDetail", "wit"], "note"),
    **dict.fromkeys(["del", "surplus", "rdg", "rdgGrp"], "other reading"),
    "stage": "stage direction",
    **dict.fromkeys(["fw", "figure", "figDesc", "desc", "metamark", "index"], "page matter"),
}
_PREFERRED = {"choice": ("corr", "reg", "expan"), "app": ("lem", "rdg")}
_NOTE_MARK = re.compile(r"[\W\d]*|\W*[a-z]\W*")
# Stand-ins, which XML cannot hold, for a break of the printed line, one inside a word, and illegible letters.
_BREAK, _JOIN, _LOST = "\0", "\1", "\2"
_GAP = "[…]"
_STROKE = "\u0304"  # over a vowel, for the n or m that follows it
_ID = "{http://www.w3.org/XML/1998/namespace}id"


def inline_text(element: Element, leave: Leave, keep_breaks: bool = False) -> str:
    text = " ".join(_gather(element, leave).split())
    if text.isprintable() and _STROKE not in text:
        return text
    text = re.sub(f"[-¬\u00ad]? ?{_JOIN}[ {_JOIN}]*", "", text)
    text = re.sub(rf"\b([^\W\d_]+)[-¬\u00ad] ?{_BREAK}[ {_BREAK}]*(\w+)", lambda m: made_whole(m[1], m[2]), text)
    # What is left of a word would be counted as another: "ink" for "pink".
    text = re.sub(rf"[\w'’{_LOST}{_STROKE}]+", _legible, text)
    return re.sub(f" ?{_BREAK}[ {_BREAK}]*", "\n" if keep_breaks else " ", text).strip()


def _legible(word: re.Match[str]) -> str:
    if _LOST in word[0]:
        return _GAP
    spellings = [word[0].replace(_STROKE, letter) for letter in "nm"] if _STROKE in word[0] else []
    return next(filter(is_word, spellings), [*spellings, word[0]][0])


def settle_revisions(root: Element) -> None:
    """Leaves the last state of the text: one reading where there are several, and what a revision restored."""
    for restored in root.iterfind(".//restore//del"):
        restored.tag = "seg"
    order = {element: n for n, element in enumerate(root.iter())} if root.find(".//delSpan") is not None else {}
    elements, anchors = list(order), {f"#{element.get(_ID)}": element for element in order}
    for start in root.iter("delSpan"):
        end = anchors.get(start.get("spanTo", ""), start)
        _delete(start, elements[order[start] + 1 : order[end]], end)
    for element in root.iter(*_PREFERRED):
        _choose(element)
    for element in root.iter("subst"):
        _close_up(element)
    # A stanza in an apparatus entry, or added later, is a stanza like any other.
    for element in root.iter("app", "lem", "add", "subst", "restore", "supplied"):
        if next(element.iter("l", "p"), None) is not None:
            element.tag = "settled"
    strip_tags(root, "settled")


def _choose(element: Element) -> None:
    """The editor's choice, or else the first. The other spellings of a word are not worth listing."""
    strip_tags(element, "rdgGrp")
    _close_up(element)
    preferred = (reading for tag in _PREFERRED[str(element.tag)] for reading in element if reading.tag == tag)
    chosen = next(preferred, next(iter(element), None))
    for reading in element:
        if reading is chosen:
            reading.tag = "lem"
        elif element.tag == "choice":
            reading.clear()


def _close_up(element: Element) -> None:
    """The space between alternatives is only the file's layout."""
    element.text = (element.text or "").strip()
    for child in element:
        child.tail = (child.tail or "").strip()


def _delete(start: Element, between: list[Element], end: Element) -> None:
    """Marks as deleted all from the empty element `start` up to `end`."""
    if end is start:
        return
    around_end = set(end.iterancestors())
    start.tag = "del"
    start.text = ""
    for element in between:
        element.tag = element.tag if element in around_end else "del"
    for element in (start, *start.iterancestors(), *between):
        if element not in around_end:
            start.text, element.tail = f"{start.text} {element.tail or ''}", " "
    for element in around_end.intersection(between):
        start.text, element.text = f"{start.text} {element.text or ''}", " "


def block_lines(element: Element) -> list[str]:
    """Each line, paragraph or row of something that is left out."""
    is_mixed = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
    if is_mixed or element.tag in ("l", "row"):
        return [inline_text(element, ignore, keep_breaks=True)]
    return [line for child in element for line in block_lines(child)]


def ignore(reason: str, element: Element) -> None:
    """A `Leave` for text that is itself no verse."""


def _gather(element: Element, leave: Leave) -> str:
    parts = [element.text or ""]
    for child in element:
        tag = str(child.tag)
        if tag in ("lb", "pb", "cb"):
            parts.append(_JOIN if child.get("break") == "no" else _BREAK if tag == "lb" or child.get("break") else "")
        elif tag in NOT_TEXT:
            leave(NOT_TEXT[tag], child)
        elif tag == "gap":
            extent = f"{child.get('extent', '')} {child.get('unit', '')}"
            parts.append(f" {_LOST} " if re.search("word|line|page|span", extent) else _LOST)
        elif tag == "l":  # verse within a paragraph
            parts.append(_BREAK + _gather(child, leave) + _BREAK)
        elif tag in ("space", "caesura"):
            parts.append(" ")
        elif tag == "g" and "EOL" in child.get("ref", ""):
            parts.append(_JOIN)
        else:
            text = _gather(child, leave)
            parts.append("" if tag == "ref" and _NOTE_MARK.fullmatch(text) else text)
        parts.append(child.tail or "")
    return "".join(parts)
