from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.books.shelves import GATE, HARBOR
from versehue.errors import VersehueError
from versehue.ingest.books.corrections import divide, join, leave_out, retitle, take_in
from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.records import Book, Poem

POEMS = (Poem("Poet A", "The Gate", GATE, 1913), Poem("Poet A", "Harbor", HARBOR), Poem("Poet B", "Snow", "White snow"))
STRETCHES = (LeftOut("preface", "Dedication\n\nTo a friend", 0), LeftOut("note", "A note", 2))
READING = Reading(Book("Gates", "", "/gates.txt", POEMS), STRETCHES, (Doubt(1, "short"), Doubt(2, "shorter")))


def titles(reading):
    return [poem.title for poem in reading.book.poems]


def test_a_joined_poem_keeps_its_title_as_a_parts_name_and_can_be_divided_again():
    joined = join(READING, 1)
    assert joined.book.poems[0].text == f"{GATE}\n\nHarbor\n\n{HARBOR}"
    assert (joined.doubts, [stretch.before for stretch in joined.left_out]) == ((Doubt(1, "shorter"),), [0, 1])
    again = divide(joined, 0, 6)
    assert [(poem.title, poem.text) for poem in again.book.poems] == [(poem.title, poem.text) for poem in POEMS]
    assert (again.left_out, again.doubts) == (STRETCHES, (Doubt(2, "shorter"),))


def test_a_line_of_verse_that_names_a_new_poem_stays_in_it():
    for title, expected in [(None, "The ivy means to have it all,"), (" Ivy ", "Ivy")]:
        poem = divide(READING, 0, 3, title).book.poems[1]
        assert (poem.title, poem.text, poem.year) == (expected, GATE.partition("\n\n")[2], 1913)


def test_a_poem_that_is_left_out_can_be_taken_in_again():
    without = leave_out(READING, 1)
    assert (titles(without), without.doubts) == (["The Gate", "Snow"], (Doubt(1, "shorter"),))
    back = take_in(without, 1)
    assert (titles(back), back.book.poems[1].text, back.left_out) == (titles(READING), HARBOR, STRETCHES)


def test_retitling_settles_the_poems_doubt():
    done = retitle(READING, 1, "The  Port")
    assert (titles(done)[1], done.doubts) == ("The Port", (Doubt(2, "shorter"),))


@pytest.mark.parametrize(
    ("correct", "cause"),
    [
        (lambda: join(READING, 0), "first poem"),
        (lambda: join(READING, 3), "no poem 4"),
        (lambda: divide(READING, 0, 0), "no text on one side"),
        (lambda: retitle(READING, 0, " "), "cannot be empty"),
        (lambda: take_in(READING, -1), "no stretch"),
        (lambda: leave_out(leave_out(leave_out(READING, 0), 0), 0), "only poem"),
        (lambda: divide(Reading(Book("", "", "", (Poem("", "T", counts={"red": 1}),))), 0, 1), "word counts"),
    ],
)
def test_what_cannot_be_done_is_refused(correct, cause):
    with pytest.raises(VersehueError, match=cause):
        correct()


def words(reading):
    texts = [f"{poem.title} {poem.text}" for poem in reading.book.poems] + [s.text for s in reading.left_out]
    return Counter(" ".join(texts).split())


@given(st.lists(st.tuples(st.sampled_from([join, divide, leave_out, take_in]), st.integers(0, 3), st.integers(0, 8))))
def test_no_word_is_lost_and_every_index_holds(steps):
    reading = READING
    for correct, index, line in steps:
        with suppress(VersehueError):
            reading = correct(reading, index, line) if correct is divide else correct(reading, index)
    assert set(words(READING)) <= set(words(reading))
    assert all(0 <= doubt.poem < len(reading.book.poems) for doubt in reading.doubts)
    assert all(0 <= stretch.before <= len(reading.book.poems) for stretch in reading.left_out)
