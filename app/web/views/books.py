"""The study's books, the files that wait to be loaded, and what loading them would do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views.facts import Facts, authors, records
from versehue.errors import NotFoundError
from versehue.ingest.books.columns import HEADINGS
from versehue.ingest.books.reading import Failure, Reading, count_lines, first_line
from versehue.ingest.drops import tray
from versehue.ingest.drops.tray import Drop

_GRAVEST_FIRST = ("removed", "kept", "moved", "changed", "added", "unchanged")


def books(study: Study) -> Facts:
    kept = tray.drops()
    return {
        "books": sorted(records(study.books()), key=lambda book: (book["title"].casefold(), book["author"] or "")),
        "waiting": [_about(drop) | _contents(drop) for drop in kept if drop.is_waiting],
        "earlier": [_about(drop) for drop in kept if not drop.is_waiting],
        "last_change": study.last_change(),
        "shown": state_of(study, []),
    }


def dropped(study: Study, name: str) -> Facts:
    """One `book` of a dropped file, as it is split now. The poem that is `open` has its text."""
    drop = tray.find_drop(name)
    readings, place = drop.edited()[0].readings, address.number("book", 0)
    place = place if place < len(readings) else 0
    facts = _about(drop) | _contents(drop) | {"options": asdict(drop.options), "roles": list(HEADINGS), "book": place}
    if not readings:
        return facts | {"poems": [], "left_out": []}
    reading, doubts, opened = readings[place], defaultdict(list), address.value("open")
    for doubt in reading.doubts:
        doubts[doubt.poem].append(doubt.reason)
    poems = [
        {"title": poem.title, "author": poem.author, "year": poem.year, "lines": count_lines(poem.text)}
        | {"first_line": first_line(poem.text), "last_line": poem.text.rstrip().rpartition("\n")[2].strip()}
        | {"doubt": "; ".join(doubts[at]), "text": poem.text if str(at) == opened else None}
        for at, poem in enumerate(reading.book.poems)
    ]
    left_out = [asdict(stretch) | {"at": at, "lines": stretch.lines} for at, stretch in enumerate(reading.left_out)]
    return {"poems": poems, "left_out": left_out} | facts


def plan(study: Study) -> Facts:
    kept = waiting()
    if not any(drop.size for drop in kept):
        raise NotFoundError("No book is waiting to be loaded. Drop some in, under Books.")
    found = study.plan(*outcomes(kept))
    own = found.works[[not (step.is_demo and step.change == "removed") for step in found.steps]]
    steps = sorted(records(own), key=lambda step: _GRAVEST_FIRST.index(step["change"]))
    files = [_about(drop) | _contents(drop) for drop in kept]
    return {
        "steps": steps,
        "statuses": found.books,
        "demo_poems": len(found.steps) - len(own),
        "files": files,
        "shown": state_of(study, kept),
    }


def downloads(study: Study) -> Facts:
    return {"has_poems": bool(authors(study))}


def waiting() -> list[Drop]:
    return [drop for drop in tray.drops() if drop.is_waiting]


def outcomes(kept: Sequence[Drop]) -> list[Reading | Failure]:
    splits = [drop.edited()[0] for drop in kept]
    return [
        *(book for split in splits for book in split.readings),
        *(bad for split in splits for bad in split.failures),
    ]


def state_of(study: Study, kept: Sequence[Drop]) -> str:
    """What a form sends back, so that only what was shown is done."""
    return " ".join([study.revision(), *(drop.revision for drop in kept)]).strip()


def _about(drop: Drop) -> Facts:
    return {name: getattr(drop, name) for name in ("id", "name", "dropped", "revision", "is_waiting")} | {
        "edits": list(map(str, drop.edits))
    }


def _contents(drop: Drop) -> Facts:
    split, lost = drop.edited()
    found = [
        {
            "title": each.book.title,
            "author": each.book.author,
            "poems": len(each.book.poems),
            "doubts": len(each.doubts),
        }
        for each in split.readings
    ]
    return {"books": found, "failures": [failure.message for failure in split.failures], "lost": list(map(str, lost))}
