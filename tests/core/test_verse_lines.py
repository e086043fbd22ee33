"""Line numbers that can be cited. The verse is model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from versehue.ingest.changes import read
from versehue.verse_lines import around, number_lines, parts, verse_lines

STANZA = "The gulls go over the quay,\nAnd the tide is out."
LONG = "I count the boats that lie along the wall, and the nets, and the"


@pytest.mark.parametrize(
    "heading",
    [
        "II",
        "IV.",
        "     12",
        "(3)",
        "iii",
        "PART I",
        "Canto the Second",
        "Chorus:",
        "* * * * *",
        "THE FERRYMAN",
        "MARA:",
        "II. The Road to the Sea",
        "First Movement",
        "III\n\nLow Water",
    ],
)
def test_a_heading_is_no_line(heading):
    numbers = number_lines(f"{STANZA}\n\n{heading}\n\n{STANZA}")
    assert [number for number in numbers if number] == [1, 2, 3, 4] and numbers[-1] == 4


@pytest.mark.parametrize("line", ["I,", "Alone", "Mild", "And that was all", "O Mara, Mara!", "Civil", "air", "LOOK!"])
def test_a_short_line_by_itself_is_a_line(line):
    assert number_lines(f"{STANZA}\n\n{line}\n\n{STANZA}") == [1, 2, 0, 3, 0, 4, 5]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (f"{LONG}\n    men that mend them,\nI count the gulls.", [1, 1, 2]),
        (f"{LONG}\n    men that mend them,\n{LONG}\n    Dutchman's sons among them.", [1, 1, 2, 2]),
        (f"{LONG}\n    Dane.\nI count the gulls.", [1, 1, 2]),
        (f"{LONG} men,\n    Boats! O boats of mine!", [1, 2]),
        ("the gulls go over\nthe quay\n    and the tide\nis out", [1, 2, 3, 4]),
        (f"{LONG}\n{LONG.lower()}\nmen.\n\n{STANZA}", [1, 1, 1, 0, 2, 3]),
        ("1\nThe gulls go over\n2\nThe tide is out", [0, 1, 0, 2]),
        ("THE GULLS GO OVER\nTHE QUAY\n\nTHE TIDE\nIS OUT", [1, 2, 0, 3, 4]),
    ],
)
def test_a_wrapped_line_is_one_line(text, numbers):
    assert number_lines(text) == numbers


def test_prose_is_numbered_by_paragraph():
    assert number_lines("CHAPTER II\n\nShe went down\nto the quay.\n\nIt rained.", "prose") == [0, 0, 1, 1, 0, 2]
    assert number_lines(f"{LONG * 3}\n{LONG * 3}", "prose") == [1, 2]


def test_books_and_cantos_say_how_many_lines_precede_them():
    text = f"BOOK I.\n\n{STANZA}\n\nIV\n\n{STANZA}\n\nBook the Second\n\n{STANZA}"
    assert parts(text, verse_lines(text)) == [("Book the Second", 4), ("BOOK I", 0)]


def test_a_word_is_given_with_its_line_or_a_part_of_its_paragraph():
    text = f"{LONG}\n    men that mend them,"
    assert around(text, text.index("men"), text.index("men") + 3, 0, len(text)) == (
        f"{LONG} ",
        "men",
        " that mend them,",
    )
    left, word, right = around("so on " * 99, 300, 302, 0, 594)
    assert (left[:2], word, right[-2:]) == ("… ", "so", " …") and len(left + right) < 210


@given(
    st.lists(st.sampled_from([*STANZA.split("\n"), LONG, "  men,", "", " ", "II", "*", "Song", "\r", "É"]), max_size=12)
)
def test_any_text_is_numbered_in_order_and_no_word_is_left_out(lines):
    text = "\n".join(lines)
    for genre in ("verse", "prose"):
        spans = verse_lines(text, genre)
        numbered = [number for number, _, _ in spans if number]
        assert numbered == list(range(1, len(numbered) + 1)) and len(number_lines(text, genre)) == text.count("\n") + 1
        assert [word for _, start, end in spans for word in text[start:end].split()] == text.split()


def test_wrapped_books_have_the_line_counts_of_their_editions():
    def poems(name):
        return [poem for book in read([shared(f"data/corpora/{name}")], {})[0] for poem in book.poems]

    def opening(poem):
        return re.sub(r"[\W\d]", "", poem.text.lower())[:25]

    marked = {opening(p): len(re.findall(r"\S.*", p.text)) for p in poems("formats/whitman-leaves-1891.xml")}
    plain = [poem for poem in poems("books/leaves-of-grass.txt") if opening(poem) in marked]
    assert sum(max(number_lines(poem.text)) == marked[opening(poem)] for poem in plain) > 0.9 * len(plain) > 300
    keats = {poem.title.split(";")[0]: max(number_lines(poem.text)) for poem in poems("books/poems-1820.txt")}
    assert (keats["THE EVE OF ST. AGNES"], keats["ISABELLA"]) == (42 * 9, 63 * 8)
