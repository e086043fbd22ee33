"""Her edits to a split. Each says in words what it was made to, and so can be made again to a corrected file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from versehue.authors import display_name
from versehue.errors import VersehueError
from versehue.ingest.books import corrections
from versehue.ingest.books.completion import UNKNOWN_AUTHOR, check_names
from versehue.ingest.books.reading import Reading, first_line
from versehue.titles import plain

_SAID = {
    "join": "Joined “{title}” to the poem before it",
    "divide": "Divided “{title}” at “{line}”",
    "retitle": "Described “{title}” as “{new_title}”, by {author}",
    "leave_out": "Left out “{title}”",
    "take_in": "Counted “{opening}” as a poem",
    "describe": "Described the book “{title}” as “{new_title}”",
}


@dataclass(frozen=True)
class Edit:
    """An action on a book, a poem or a stretch left out, which stood `at` this place in this `book` of the file."""

    action: str
    book: int
    at: int
    title: str
    opening: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return _SAID[self.action].format(title=self.title, opening=self.opening, **self.values)


def new_edit(readings: Sequence[Reading], action: str, book: int, at: int, **values: Any) -> Edit:
    """An edit that is known to work. To divide, give the line's `index` in the text."""
    names = list(_names(readings[book], action)) if action in _SAID and book < len(readings) else []
    if at >= len(names) or (action == "join" and not at):
        raise VersehueError("That edit cannot be made there. Load the page again.")
    poems = readings[book].book.poems
    if action == "divide":
        values["line"] = "".join(poems[at].text.split("\n")[values["index"] :][:1]).strip()
    elif action == "join":
        values["after"] = poems[at - 1].title
    edit = Edit(action, book, at, *names[at], values)
    check_names(_made(readings[book], edit, at).book, "The edit")
    return edit


def replay(readings: Sequence[Reading], edits: Sequence[Edit]) -> tuple[tuple[Reading, ...], list[Edit]]:
    """The readings after these edits, and the edits that found no place."""
    edited, lost = list(readings), []
    for edit in edits:
        try:
            book, at = _place(edited, edit)
            edited[book] = _made(edited[book], edit, at)
        except VersehueError:
            lost.append(edit)
    return tuple(edited), lost


def _names(reading: Reading, action: str, start: int = 0) -> Iterator[tuple[str, str]]:
    """The title and the opening of each thing that the action can be made to."""
    book = reading.book
    if action == "describe":
        return iter([(book.title, book.author)][start:])
    if action == "take_in":
        return (("", first_line(stretch.text)) for stretch in reading.left_out[start:])
    return ((poem.title, first_line(poem.text)) for poem in book.poems[start:])


def _place(readings: Sequence[Reading], edit: Edit) -> tuple[int, int]:
    """Where both title and opening are found, nearest the old place; or else the only place that has either."""
    wanted = edit.title, edit.opening
    if edit.book < len(readings) and next(_names(readings[edit.book], edit.action, edit.at), None) == wanted:
        return edit.book, edit.at
    alike = {
        (book, at): sum(bool(plain(old)) and plain(old) == plain(new) for old, new in zip(wanted, names, strict=True))
        for book, reading in enumerate(readings)
        for at, names in enumerate(_names(reading, edit.action))
    }
    best = max(alike.values(), default=0)
    places = [place for place, score in alike.items() if score == best]
    is_only_book = edit.action == "describe" and len(readings) == 1
    if not (is_only_book or best == 2 or (best and len(places) == 1)):
        raise VersehueError("Its poem is gone.")
    return min(places, key=lambda place: (abs(place[0] - edit.book), abs(place[1] - edit.at)))


def _made(reading: Reading, edit: Edit, at: int) -> Reading:
    """A book that she has named anew loses its `given`, so that no earlier ingest's options replace her word."""
    values, poems = edit.values, reading.book.poems
    match edit.action:
        case "join":
            if not at or plain(poems[at - 1].title) != plain(values["after"]):
                raise VersehueError("Another poem stands before it.")
            return corrections.join(reading, at)
        case "divide":
            lines = [n for n, line in enumerate(poems[at].text.split("\n")) if plain(line) == plain(values["line"])]
            if not (lines and values["line"]):
                raise VersehueError("The poem has no such line.")
            return corrections.divide(reading, at, min(lines, key=lambda n: abs(n - values["index"])))
        case "retitle":
            reading = corrections.retitle(reading, at, values["new_title"])
            poem = replace(reading.book.poems[at], author=display_name(values["author"]), year=values["year"])
            given = reading.book.given if poem.author == poems[at].author else None
            return replace(
                reading, book=replace(reading.book, poems=(*poems[:at], poem, *poems[at + 1 :]), given=given)
            )
        case "leave_out":
            return corrections.leave_out(reading, at)
        case "take_in":
            return corrections.take_in(reading, at)
    return _described(reading, values["new_title"], display_name(values["author"]), values["year"])


def _described(reading: Reading, title: str, author: str, year: int | None) -> Reading:
    """Poems by other poets than the book's keep theirs, and poems of different years keep those."""
    book, has_one_year = reading.book, len({poem.year for poem in reading.book.poems}) == 1
    poems = tuple(
        replace(
            poem,
            author=author if author and poem.author in (book.author, UNKNOWN_AUTHOR) else poem.author,
            year=year if poem.year is None or has_one_year else poem.year,
        )
        for poem in book.poems
    )
    return replace(reading, book=replace(book, title=title, author=book.author and author, poems=poems, given=None))
