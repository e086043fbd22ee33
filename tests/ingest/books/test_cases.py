"""Small model-written files, each of a kind that is easily misread."""

import re
from pathlib import Path

import pytest

from tests.ingest.books.shelves import books, poems, readings
from tests.ingest.books.typesetting import roman
from versehue.ingest.books.reading import count_lines

CASES = Path(__file__).parent / "cases"
FARM = [f"The {name}" for name in ("Yard", "Pond", "Barn", "Lane", "Mill", "Ford", "Well", "Gate")]
GATES = ["The Gate", "Harbor at night", "Lilacs", "Snow"]
TITLES = {
    "contents-glued-page-numbers.txt": FARM,
    "one-line-a-stanza.txt": FARM,
    "numbers-in-pre.html": [{1: FARM[0], 5: FARM[4], 9: "The Hill"}.get(n, roman(n)) for n in range(1, 13)],
    "one-poem-in-named-parts.epub": ["The Long Field"],
    "marked-sonnets-and-dedication.epub": [*FARM[:5], *map(roman, range(1, 15))],
    "last-poem-in-prose.txt": [*FARM[:5], "The Storm"],
    "prose-as-poems-long-poem-mistitled.txt": [
        "On the Morning of the First Frost",
        *FARM[1:5],
        "To the Author",
        "The Long Field",
    ],
    "play-cast-list.txt": ["The Miller"],
    "old-gutenberg-small-print-last.txt": FARM[:3],
    "front-matter-title.md": ["The Kestrel"],
    "derived-style.docx": GATES,
    "image-in-spine.epub": GATES,
    "nonlinear.epub": GATES,
    "tei-stanza-in-apparatus.xml": ["A", "B"],
}


def words(name):
    return [set(re.findall(r"\w+", poem.text.lower())) for poem in poems(CASES / name)]


@pytest.mark.parametrize("name", TITLES)
def test_titles(name):
    assert [poem.title.lower() for poem in poems(CASES / name)] == [title.lower() for title in TITLES[name]]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("contents-glued-page-numbers.txt", 10),
        ("numbers-in-pre.html", 10),
        ("one-line-a-stanza.txt", 6),
        ("nonlinear.epub", 6),
    ],
)
def test_each_poem_has_its_own_lines_and_no_others(name, lines):
    assert {count_lines(poem.text) for poem in poems(CASES / name)} == {lines}


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("column-break-hidden.docx", "fall from", "fallfrom scarlet"),
        ("drop-cap-picture.html", "gold blue black", "old lue lack"),
        ("tei-revisions.xml", "bright red yellow violet crimson scarlet", "old vio let"),
        ("tei-stanza-in-apparatus.xml", "blue", "green"),
        ("tei-gaps.xml", "crimson from", "red ink tone rown crimso"),
        ("html-entities-in-cell.csv", "red white green", "amp mdash nbsp em p"),
        ("double-encoded.csv", "lilac rose wall", "lilacâ roseâ wallâ"),
        ("play-cast-list.txt", "yard red", "miller wife clown angel chorus"),
        ("marked-sonnets-and-dedication.epub", "yard", "lordship argument"),
        ("prose-as-poems-long-poem-mistitled.txt", "orchard", "lordship"),
    ],
)
def test_words(name, present, absent):
    found = set().union(*words(name))
    assert found >= set(present.split())
    assert found.isdisjoint(absent.split())


@pytest.mark.parametrize("name", [name for name in TITLES if name.endswith((".txt", ".md"))])
def test_trailing_spaces_and_windows_line_ends_change_nothing(name, tmp_path):
    (tmp_path / name).write_bytes((CASES / name).read_text("utf-8").replace("\n", " \r\n").encode("utf-16"))
    saved, clean = ([(p.author, p.title, p.text.split()) for p in poems(f / name)] for f in (tmp_path, CASES))
    assert saved == clean


def test_poets_and_years():
    def credits(name):
        return [(poem.author, poem.year) for poem in poems(CASES / name)]

    assert credits("contents-glued-page-numbers.txt")[0] == ("Ann Example", None)
    assert credits("poet-copyright-holder.txt")[0] == ("Unknown", 1910)
    assert credits("year-sections.txt") == [("Ann Example", 1780 + n // 3) for n in range(12)]
    assert credits("tei-witnesses-and-guest-poet.xml") == [("Ann Example", 1922)] * 2 + [("Beth Guest", 1923)]
    assert books(CASES / "tei-witnesses-and-guest-poet.xml")[0].title == "Farm Verses"


def test_a_play_is_drama_and_its_cast_is_listed_as_left_out():
    (reading,) = readings(CASES / "play-cast-list.txt")
    assert reading.book.poems[0].genre == "drama"
    assert "Good Angel" in next(stretch.text for stretch in reading.left_out if stretch.reason == "cast list")
