"""The running text of a TEI element: one reading, and no notes."""

import re
from collections.abc import Callable

from lxml.etree import _Element as Element

Leave = Callable[[str, Element], None]

NOT_TEXT = {
    **dict.fromkeys(["note", "noteGrp", "witDetail", "wit"], "note"),
    **dict.fromkeys(["del", "surplus", "rdg", "rdgGrp"], "other reading"),
    **dict.fromkeys(["fw", "figure", "figDesc", "desc", "metamark", "index"], "page matter"),
}
_PREFERRED = {"choice": ("corr", "reg", "expan"), "app": ("lem", "rdg"), "subst": ("add",)}
_BREAKS = frozenset({"lb", "pb", "cb"})
_NOTE_MARK = re.compile(r"[\W\d]*|\W*[a-z]\W*")
# Stand-ins, which XML cannot hold, for a break of the printed line and for one inside a word.
_BREAK, _JOIN = "\0", "\1"


def inline_text(element: Element, leave: Leave, keep_breaks: bool = False) -> str:
    text = " ".join(_gather(element, leave).split())
    if _BREAK not in text and _JOIN not in text:
        return text
    text = re.sub(f"[-¬\u00ad]? ?{_JOIN} ?", "", text)
    text = re.sub(rf"(?<=\w-) ?{_BREAK}[ {_BREAK}]*", "", text)
    return re.sub(f" ?{_BREAK}[ {_BREAK}]*", "\n" if keep_breaks else " ", text).strip()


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
        if tag in _BREAKS:
            parts.append(_JOIN if child.get("break") == "no" else _BREAK if tag == "lb" else " ")
        elif tag in NOT_TEXT:
            leave(NOT_TEXT[tag], child)
        elif tag in _PREFERRED:
            chosen = one_reading(child, leave)
            parts.append("" if chosen is None else _gather(chosen, leave))
        elif tag in ("gap", "space", "caesura"):
            parts.append(" ")
        else:
            text = _gather(child, leave)
            parts.append("" if tag == "ref" and _NOTE_MARK.fullmatch(text) else text)
        parts.append(child.tail or "")
    return "".join(parts)


def one_reading(element: Element, leave: Leave) -> Element | None:
    """The editor's choice, or else the first."""
    offered = [reading for child in element for reading in (child if child.tag == "rdgGrp" else [child])]
    preferred = (reading for tag in _PREFERRED[str(element.tag)] for reading in offered if reading.tag == tag)
    chosen = next(preferred, offered[0] if offered and element.tag == "choice" else None)
    for reading in offered:
        if reading is not chosen and element.tag != "choice":
            leave("note" if reading.tag == "note" else "other reading", reading)
    return chosen
