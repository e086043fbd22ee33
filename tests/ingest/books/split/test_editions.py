"""Annotated editions, anthologies, and long poems that hold other things."""

import pytest

from tests.ingest.books.split.test_genres import CHAPTER
from tests.ingest.books.typesetting import gutenberg, left_out, read_book, read_text, roman, stanza, titles

NAMES = ["THE MILL", "A WINTER WALK", "TO A HERON", "EVENING", "THE OLD DOOR", "HARVEST HOME"]
MORE = ["DAWN", "NOON", "DUSK", "THE TIDE"]


def poems(names, under="||@||@"):
    return "|||||".join(name + under for name in names)


def contents(names):
    return "CONTENTS||" + "||".join(f"{name}    {3 * n + 1}" for n, name in enumerate(names)) + "|||||"


def read_long_poem(plan):
    return read_text(gutenberg(plan).replace("Wayside Rhymes", "The Long Field").encode(), "book.txt")


def test_an_editors_note_under_each_title_does_not_hide_the_poems():
    under = "||Composed 1806.--Published 1807||%|||@||@||@"
    assert titles(read_book(contents(NAMES) + "THE MILL||@|||||" + poems(NAMES[1:], under))) == NAMES


def test_the_contents_go_on_after_an_entry_of_several_lines():
    long = "Lines on a mill at dusk,|  written when the water|  was out, and the lane|  lay under it"
    reading = read_book(contents([*NAMES[:3], long, *NAMES[3:]]) + poems([*NAMES[:3], "LINES", *NAMES[3:]]))
    assert "HARVEST HOME" in left_out(reading, "contents")
    assert len(titles(reading)) == 7


def test_a_footnote_mark_with_a_caret_is_no_part_of_a_title():
    assert titles(read_book(poems(f"{name}^1" for name in NAMES))) == NAMES


def test_a_listed_title_may_begin_with_by():
    names = [*NAMES[:3], "BY SIMON'S BAY", *NAMES[3:]]
    assert titles(read_book(contents(names) + poems(names))) == names


@pytest.mark.parametrize("heading", ["BRIEF EXPLANATORY NOTES", "OBSERVATIONS ON THE HERON", "THE POET AND HIS AGE"])
def test_an_essay_after_the_poems_is_left_out(heading):
    reading = read_book(contents([*NAMES, heading]) + poems(NAMES, "||@40") + f"|||||{heading}" + "||%" * 30)
    assert titles(reading) == NAMES
    assert "wet winter" not in reading.book.poems[-1].text


def test_a_last_poem_with_long_notes_is_kept():
    assert titles(read_book(contents(NAMES) + poems(NAMES, "||@40") + "||%" * 30)) == NAMES


def test_what_follows_the_end_is_not_in_the_last_poem():
    assert read_book(contents(NAMES) + poems(NAMES, "||@") + "|||THE END||@3|||NEW BOOKS||%").book.poems[
        -1
    ].text == stanza(5)


def test_long_numbered_poems_that_the_contents_list_are_poems():
    tales = "|||||".join(f"{roman(n)}.||{name}" + "||@8" * 10 for n, name in enumerate(NAMES, 1))
    plan = contents([*NAMES, *MORE]) + f"TALES OF THE WEIR|||||{tales}|||||" + poems(MORE, "||@30")
    assert titles(read_book(plan)) == [*NAMES, *MORE]


def test_speakers_that_are_set_like_titles_are_not_poems():
    names = [*NAMES, *MORE]
    dialogue = "EVENING||@|||||" + poems(["CAESAR", "LUATH"] * 3)
    assert titles(read_book(contents(names) + poems(names).replace("EVENING||@||@", dialogue))) == names


def test_a_song_within_a_part_stays_in_its_poem():
    parts = [f"{roman(n)}.||{name}" + "||@20" * 6 for n, name in enumerate(NAMES, 1)]
    parts[2] += "|||THE WIDOW'S LULLABY||@||@||@30"
    listed = [*NAMES[:3], "THE WIDOW'S LULLABY", *NAMES[3:]]
    assert titles(read_long_poem(contents(listed) + "THE LONG FIELD|||" + "|||||".join(parts))) == ["THE LONG FIELD"]


def test_one_poets_spellings_in_an_anthology_are_joined():
    signed = ["A.B. Example", "Ann B. Example", "A. B. Example", "J. Other", "John Other", "Jane Other"]
    book = read_book("|||||".join(f"{a}||@||--{b}" for a, b in zip(NAMES, signed, strict=True)), "Various").book
    assert [poem.author for poem in book.poems] == ["Ann B. Example"] * 3 + signed[3:]


def test_a_selection_does_not_date_its_poems():
    text = gutenberg("LONDON|1885|||||" + poems(NAMES))
    years = [
        read_text(text.replace("Wayside Rhymes", title).encode(), "book.txt").book.poems[0].year
        for title in ("Wayside Rhymes", "Beauties of Alpha")
    ]
    assert years == [1885, None]


def test_a_storys_parts_are_named_for_it_and_the_other_stories_are_not():
    headings = ["THE MILL", "PART II", "EVENING", "DAWN", "PART II"]
    plan = "|||||".join(f'{heading}||{CHAPTER}||"The book\'s in French,"||%' for heading in headings)
    assert titles(read_long_poem(plan)) == ["THE MILL", "THE MILL, PART II", "EVENING", "DAWN", "DAWN, PART II"]


POETS = ["Ann Example", "Beth Guest", "Carl Other", "Dora Fourth", "Emil Fifth", "Fay Sixth"]


def credits(plan):
    return [(poem.title, poem.author.title()) for poem in read_book(plan, "Various").book.poems]


@pytest.mark.parametrize("notice", ["||1862--.|||", "||{} was born by the weir. %|||||"])
def test_a_poets_dates_or_life_is_no_poem_and_names_the_poet_of_those_after_it(notice):
    plan = "|||||".join(f"{a.upper()}.{notice.format(a)}{b}||@||@" for a, b in zip(POETS, NAMES, strict=True))
    assert credits(contents([x for pair in zip(POETS, NAMES, strict=True) for x in pair]) + plan) == list(
        zip(NAMES, POETS, strict=True)
    )


def test_verse_after_a_signature_is_another_poets():
    signed = [f"{a}||@||@||--{b}." for a, b in zip(NAMES, POETS, strict=True)]
    signed[1] += "|||The scarlet gate is down,|And no one minds it.||--Gus Last."
    assert credits("|||".join(signed))[1:3] == [(NAMES[1], POETS[1]), ("The scarlet gate is down", "Gus Last")]
