"""The questions that an article asks: how much color, unusual for whom, in which lines, and does it hold?"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views.facts import Facts, by_surname, limit, noted, records
from versehue.errors import VersehueError
from versehue.scope import Selection

_LINES, _PASSAGES = 50, 10
_READERS: dict[str, Callable[[str], object]] = {
    "period": address.years,
    "step": lambda name: address.number(name, 1, 1, 1000),
}


def groupings(study: Study) -> Facts:
    references = study.references()["name"].tolist()
    return {"columns": [column for column in study.columns() if column != "group"], "references": references}


def signature(study: Study) -> Facts:
    found = study.signature(address.selection(), address.lens(), **_given("by", "reference", "period"))
    return {"by": found.columns[0], "signature": _in_order(found), **noted(found)}


def amount(study: Study) -> Facts:
    found, tone = (ask(address.selection(), address.lens(), **_given("by")) for ask in (study.amount, study.tone))
    return {"by": found.columns[0], "amount": _in_order(found), "tone": _in_order(tone), **noted(found, tone)}


def lines(study: Study) -> Facts:
    """With `side`, within that one of the two groups that a comparison has."""
    selection, asked = scope(study), _given("color", "word", "thing", "sort")
    if (side := address.value("side")) in ("a", "b"):
        selection = study.sides(*_sides(), selection)[side == "b"]
    most, offset = (None, 0) if address.is_download() else (limit(_LINES), address.number("offset", 0))
    found = study.lines(selection, address.lens(), limit=most, offset=offset, **asked)
    return {"lines": records(found), "total": found.attrs["total"], "offset": offset, "limit": most, **noted(found)}


def passages(study: Study) -> Facts:
    if not (color := address.value("color")):
        return {"passages": []}
    found = study.colored_passages(color, address.selection(), address.lens(), limit=limit(_PASSAGES))
    return {"passages": records(found), **noted(found)}


def epithets(study: Study) -> Facts:
    asked = _given("color", "word", "thing")
    if _is_comparison():
        found = study.compare_epithets(*_sides(), scope(study), address.lens(), **asked)
    else:
        found = study.epithets(address.selection(), address.lens(), **asked)
    return {"epithets": records(found), **noted(found)}


def timeline(study: Study) -> Facts:
    found = study.timeline(address.selection(), address.lens(), **_given("measure", "step"))
    return {"timeline": records(found), **noted(found)}


def compare(study: Study) -> Facts:
    if not _is_comparison():
        return {"a": address.value("a") or "", "b": address.value("b") or "", "colors": [], "notes": []}
    within = scope(study)
    found = study.compare(*_sides(), within, address.lens(), **_given("measure", "unit"))
    unused = ["author"] if within != address.selection() else []
    return {"colors": records(found), "a": found["a"][0], "b": found["b"][0], "unused": unused, **noted(found)}


def holds(study: Study) -> Facts:
    found = study.holds(*_sides(), scope(study), address.lens(), **_given("measure", "unit"))
    return {"checks": records(found), **noted(found)}


def scope(study: Study) -> Selection:
    """The filters. One poet, carried here from her page, would leave nobody to compare a poet with."""
    selection = address.selection()
    if len(address.values("author")) == 1 and _is_comparison() and set(_sides()) & set(study.authors()):
        return replace(selection, author=None)
    return selection


def choices() -> dict[str, Any]:
    """Those of `Study.figure`."""
    sides = {"compare": _sides()} if _is_comparison() else {}
    return sides | _given("by", "measure", "color", "word", "reference", "period", "poem", "thing", "unit", "step")


def _in_order(frame: pd.DataFrame) -> list[Facts]:
    if frame.columns[0] != "author":
        return records(frame)
    places = {name: place for place, name in enumerate(by_surname(frame["author"].unique()))}
    return sorted(records(frame), key=lambda row: places[row["author"]])


def _given(*names: str) -> dict[str, Any]:
    """Those of a question's arguments that the address has."""
    return {name: _READERS.get(name, address.value)(name) for name in names if address.value(name)}


def _is_comparison() -> bool:
    return bool(address.value("a") and address.value("b"))


def _sides() -> tuple[str, str]:
    if not _is_comparison():
        raise VersehueError("Two groups are needed. Choose them under Compare.")
    return str(address.value("a")), str(address.value("b"))
