"""What is left out, and what is learned of poets and dates."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.books.typesetting import fill, left_out, read_book, read_plain, stanza, titles

THREE = "THE MILL||@|||||EVENING||@|||||THE OLD DOOR||@"
VERSE = [stanza(n) for n in range(3)]


def texts(reading):
    return [poem.text for poem in reading.book.poems]


def test_front_and_back_matter_are_left_out_with_reasons():
    reading = read_book(
        "WAYSIDE RHYMES||by Poet Alpha|||Copyright, 1899|||||TO|MY MOTHER|||||PREFACE||%||"
        "A quoted line of some old song,|And one to help the first along.||%|||||"
        f"{THREE}|||THE END|||||NOTES||Page 3. A mill.||%|||||INDEX OF FIRST LINES||@9|||||BY THE SAME AUTHOR||%"
    )
    assert texts(reading) == VERSE
    assert [stretch.reason for stretch in reading.left_out] == [
        "Project Gutenberg's header", "title page", "preface", "closing words", "notes", "index",
        "advertisements", "Project Gutenberg's license",
    ]  # fmt: skip
    assert [stretch.before for stretch in reading.left_out] == [0, 0, 0, 3, 3, 3, 3, 3]


@pytest.mark.parametrize(
    "under_title",
    ["To E. M.", "(A Fragment)", "_Written at Sea_", '"No bell was rung."|    --Old Play', "June, 1881", "%"],
)
def test_what_stands_between_title_and_verse_is_left_out(under_title):
    assert texts(read_book(THREE.replace("EVENING||", f"EVENING||{under_title}||"))) == VERSE


@pytest.mark.parametrize(
    "after",
    [
        "[Footnote 1: A note.||It goes on.]",
        "FOOTNOTES:||[1] A note.",
        "NOTES||%",
        "%",
        "Leeds, 1881.",
        "[Illustration]",
    ],
)
def test_what_follows_a_poem_is_left_out(after):
    assert texts(read_book(THREE.replace("@", f"@||{after}"))) == VERSE


def test_line_numbers_and_footnote_marks_are_taken_out_and_counted():
    lines = stanza(0, 12).split("\n")
    marked = [f"{line}      {n}" if n % 5 == 0 else line + "[2]" * (n == 3) for n, line in enumerate(lines, 1)]
    reading = read_plain("The Mill||" + "|".join(marked))
    assert texts(reading) == ["\n".join(lines)]
    assert left_out(reading, "line numbers and footnote marks") == "5 10 [2]"


def test_numbers_that_are_words_of_the_poem_stay():
    text = "He died in June, 1815\nWhen he was only 20\n  10 herons came."
    assert texts(read_plain(f"The Mill||@||{text}"))[0].endswith(text)


def test_broken_words_are_mended_and_compounds_keep_their_hyphen():
    (text,) = texts(read_plain("The Mill||The sky was crim-|son over the blood-|red sea,|And the day was done."))
    assert text == "The sky was crimson\nover the blood-red\nsea,\nAnd the day was done."


@pytest.mark.parametrize("head", ["{page}  WAYSIDE RHYMES.|||@|||THE MILL.  {next}", "{title}"])
def test_running_heads_in_raw_ocr_do_not_split_poems(head):
    names = ["THE MILL", "EVENING", "THE OLD DOOR", "A HERON", "HARVEST HOME"]
    pages = [
        f"{name}.|||@|||{head.format(page=2 * n + 2, next=2 * n + 3, title=name)}|||@" for n, name in enumerate(names)
    ]
    reading = read_plain("||||".join(pages))
    assert titles(reading) == names
    assert not any(re.search(r"[A-Z]{2}|\d", text) for text in texts(reading))


POETS = ["Anna Alpha", "Anna Alpha", "B. B. Beta", "Gil Gamma"]
ANTHOLOGIES = {
    "over": "ANNA ALPHA|||The Mill||@|||Evening||@|||||B. B. BETA|||Dawn||@|||||GIL GAMMA|||Noon||@",
    "over, with dates": "ANNA ALPHA||1801-1850|||The Mill||@|||Evening||@|||||"
    "B. B. BETA (1810-1870)|||Dawn||@|||||GIL GAMMA|b. 1820|||Noon||@",
    "byline": "|||||".join(f"POEM {n}||By {poet}||@" for n, poet in enumerate(POETS)),
    "signature": "|||||".join(f"POEM {n}||@||                    _{poet}._" for n, poet in enumerate(POETS)),
    "signature in capitals": "|||".join(f"{n}. SONG.||@||{poet.upper()}." for n, poet in enumerate(POETS, 1)),
    "signature under the last line": "|||||".join(
        f"POEM {n}||@|                    --{poet}" for n, poet in enumerate(POETS)
    ),
}


@pytest.mark.parametrize("place", ANTHOLOGIES)
def test_an_anthology_gives_each_poem_its_poet(place):
    book = read_book(ANTHOLOGIES[place], author="Various").book
    assert book.author == ""
    assert [poem.author.title() for poem in book.poems] == POETS
    assert [poem.text for poem in book.poems] == [stanza(n) for n in range(4)]


def test_section_names_are_not_poets():
    book = read_book(
        "AUTUMN LEAVES|||The Mill||@|||Dawn||@|||||WAR TIME|||Noon||@|||Dusk||@|||||SEA DRIFT|||Tide||@"
    ).book
    assert {poem.author for poem in book.poems} == {"Poet Alpha"}


@pytest.mark.parametrize(
    ("front", "year"),
    [
        ("LONDON|1899", 1899),
        ("LONDON|1921|||Copyright, 1899, 1905", 1899),
        ("LONDON|1921|||First published in 1899", 1899),
        ("[American poet, 1850-1920]", None),
        ("PREFACE||%||May, 1899.", 1899),
    ],
)
def test_the_year_is_the_first_editions_and_never_the_release_date(front, year):
    book = read_book(f"WAYSIDE RHYMES||by Poet Alpha|||{front}|||||{THREE}").book
    assert [poem.year for poem in book.poems] == [year] * 3


def test_dated_sections_date_their_poems():
    book = read_book("FIRST RHYMES, 1862|||||The Mill||@|||||Dawn||@|||||LAST RHYMES (1880)|||||Noon||@").book
    assert [poem.year for poem in book.poems] == [1862, 1862, 1880]


def test_a_title_page_names_a_book_that_has_no_header():
    book = read_plain(f"WAYSIDE RHYMES||BY||ANNA ALPHA|||LONDON|1899|||||{THREE}").book
    assert (book.title, book.author, book.poems[0].year) == ("WAYSIDE RHYMES", "ANNA ALPHA", 1899)


PIECES = [
    "@",
    "@2",
    "%",
    "THE MILL",
    "Dawn",
    "I",
    "II",
    "3.",
    "PART II",
    "CONTENTS",
    "NOTES",
    "PREFACE",
    "* * *",
    "THE END",
    "By Anna Alpha",
    "Dawn   12",
    "[Footnote 1: a",
    "[1]",
    "_",
    "(",
    "Copyright, 1899",
    "I. Dawn",
    "ARGUMENT",
    "--Gil Gamma",
    "²",
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 6)), max_size=30))
def test_no_word_is_lost_whatever_the_layout(parts):
    plan = "".join(piece + "|" * gap for piece, gap in parts)
    reading = read_plain(plan)
    kept = [text for poem in reading.book.poems for text in (poem.title, poem.text)]
    kept += [stretch.text for stretch in reading.left_out]
    assert not Counter(re.findall(r"[A-Za-z]+", fill(plan))) - Counter(re.findall(r"[A-Za-z]+", " ".join(kept)))
    assert all(poem.text for poem in reading.book.poems)


def test_the_poets_name_under_every_title_is_no_title_page():
    reading = read_book(THREE.replace("||@", "||By Poet Alpha||@"))
    assert (titles(reading), texts(reading)) == (["THE MILL", "EVENING", "THE OLD DOOR"], VERSE)


@pytest.mark.parametrize(
    "front",
    [
        "Edited by Ed Editor|||LONDON|1899",
        "With a Memoir|||LONDON|1899",
        "Poet Alpha, 1721-1759|||LONDON|1899",
        "Born at Leeds, August 3, 1887",
        "LONDON|1899|||||INTRODUCTION||Alpha was born in 1721, and Alpha wrote until 1759, when Alpha was ill. %",
    ],
)
def test_an_editors_or_a_later_printers_year_is_not_the_poems(front):
    book = read_book(f"WAYSIDE RHYMES||by Poet Alpha|||{front}|||||{THREE}").book
    assert [(poem.author, poem.year) for poem in book.poems] == [("Poet Alpha", None)] * 3


@pytest.mark.parametrize(
    "credit", ["Printed|by JOHN PRINTER", "Illustrated|by Ida Artist", "With a Preface|By Ed Editor"]
)
def test_only_the_poets_byline_names_the_poet(credit):
    assert read_plain(f"WAYSIDE RHYMES|||{credit}|||Copyright, 1899|||||{THREE}").book.author == ""


def test_an_anthologys_editor_is_not_its_poet():
    assert read_book(f"WAYSIDE RHYMES||Edited by Poet Alpha|||||{THREE}").book.author == ""


def test_a_byline_within_the_heading_is_no_part_of_the_title():
    names = ["THE MILL", "DAWN", "NOON", "DUSK"]
    book = read_book("|||||".join(f"{a}|BY {b.upper()}||@" for a, b in zip(names, POETS, strict=True))).book
    assert [(poem.title, poem.author.title()) for poem in book.poems] == list(zip(names, POETS, strict=True))


def test_contents_that_list_far_more_than_was_found_raise_a_doubt():
    contents = "|".join(["The Mill", "Evening", "The Old Door", *(f"Lost Song of {n} Herons" for n in range(2, 12))])
    reading = read_book(f"CONTENTS||{contents}|||||{THREE}")
    assert any("list 13 titles and 3 poem(s)" in doubt.reason for doubt in reading.doubts)


def test_much_verse_that_is_left_out_raises_a_doubt():
    reading = read_book(f"{THREE}|||||BY THE SAME AUTHOR||" + "||".join(["@8"] * 5))
    assert any("40 lines that look like verse" in doubt.reason for doubt in reading.doubts)
