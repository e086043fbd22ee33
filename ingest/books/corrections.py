"""A scholar's corrections to a reading, before it is loaded. Each gives a new reading.

Poems and stretches go by their indexes, and lines by their indexes in `text.split("\\n")`.
"""

from collections.abc import Sequence
from dataclasses import replace

from versehue.errors import VersehueError
from versehue.ingest.books.reading import Doubt, LeftOut, Reading, first_line
from versehue.records import Poem

BY_HAND = "left out by you"


def join(reading: Reading, index: int) -> Reading:
    """The poem as the end of the one before it. Its title becomes the name of a part."""
    poem = _with_text(reading, index)
    if index == 0:
        raise VersehueError(f"{poem.title!r} is the first poem, so there is none before it to join.")
    before = _with_text(reading, index - 1)
    is_borrowed = first_line(poem.text).startswith(poem.title.rstrip("…"))
    text = "\n\n".join([before.text, poem.text] if is_borrowed else [before.text, poem.title, poem.text])
    return _spliced(reading, index - 1, 2, [replace(before, text=text)])


def divide(reading: Reading, index: int, line: int, title: str | None = None) -> Reading:
    """A new poem from `line` on. With no `title`, that line is its title if it stands alone, or else names it."""
    poem = _with_text(reading, index)
    lines = poem.text.split("\n")
    head, rest = "\n".join(lines[: max(line, 0)]).rstrip(), "\n".join(lines[max(line, 0) :]).strip("\n")
    if not head or not rest.strip():
        raise VersehueError(f"Line {line + 1} would leave no text on one side. Choose a line within {poem.title!r}.")
    opening, _, below = rest.partition("\n")
    name = " ".join((title or opening).split())
    if name == " ".join(opening.split()) and below.startswith("\n") and below.strip():
        rest = below.strip("\n")
    return _spliced(reading, index, 1, [replace(poem, text=head), replace(poem, title=name, text=rest)])


def retitle(reading: Reading, index: int, title: str) -> Reading:
    if not title.split():
        raise VersehueError("A title cannot be empty. Type one, or use the poem's first line.")
    return _spliced(reading, index, 1, [replace(_poem(reading, index), title=" ".join(title.split()))])


def leave_out(reading: Reading, index: int) -> Reading:
    poem = _poem(reading, index)
    if len(reading.book.poems) == 1:
        raise VersehueError(f"{poem.title!r} is the book's only poem. To do without it, do not load the book.")
    stretch = LeftOut(BY_HAND, f"{poem.title}\n\n{poem.text}".rstrip(), index)
    stretches = sorted((*reading.left_out, stretch), key=lambda stretch: stretch.before)
    return _spliced(replace(reading, left_out=tuple(stretches)), index, 1, [])


def take_in(reading: Reading, stretch: int) -> Reading:
    """A stretch that was left out, as a poem with its neighbor's poet and year."""
    if not 0 <= stretch < len(reading.left_out):
        raise VersehueError(f"There is no stretch {stretch + 1} that was left out. Look at the book again.")
    taken = reading.left_out[stretch]
    at = min(taken.before, len(reading.book.poems))
    near = _poem(reading, min(at, len(reading.book.poems) - 1))
    opening, _, below = taken.text.strip("\n").partition("\n")
    text = below.strip("\n") if below.startswith("\n") and below.strip() else taken.text.strip("\n")
    poem = Poem(near.author, " ".join(opening.split()), text, near.year, genre=near.genre)
    later = [replace(other, before=other.before + 1) for other in reading.left_out[stretch + 1 :]]
    return replace(_spliced(reading, at, 0, [poem]), left_out=(*reading.left_out[:stretch], *later))


def _poem(reading: Reading, index: int) -> Poem:
    if not 0 <= index < len(reading.book.poems):
        raise VersehueError(f"There is no poem {index + 1} in {reading.book.title!r}. Look at the book again.")
    return reading.book.poems[index]


def _with_text(reading: Reading, index: int) -> Poem:
    poem = _poem(reading, index)
    if poem.counts is not None:
        raise VersehueError(f"{poem.title!r} has word counts and no text, so it cannot be joined or divided.")
    return poem


def _spliced(reading: Reading, start: int, count: int, new: Sequence[Poem]) -> Reading:
    """`new` in the place of `count` poems, whose doubts she has thereby settled."""
    end, shift = start + count, len(new) - count
    poems = (*reading.book.poems[:start], *new, *reading.book.poems[end:])
    left_out = (
        replace(s, before=max(s.before + shift, start + len(new))) if s.before > start else s for s in reading.left_out
    )
    doubts = (Doubt(d.poem + shift * (d.poem >= end), d.reason) for d in reading.doubts if not start <= d.poem < end)
    return Reading(replace(reading.book, poems=poems), tuple(left_out), tuple(doubts))
