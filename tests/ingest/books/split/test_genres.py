"""Novels and plays."""

import pytest

from tests.ingest.books.typesetting import PROSE, gutenberg, left_out, read_book, read_html, read_text, stanza, titles

CHAPTER = "||".join(['%||"Is it red?"||"Yes."'] * 12)
NAMES = ["THE MILL", "A WINTER WALK", "EVENING"]
NOVELS = {
    "numbered": ([f"Chapter {n}" for n in (1, 2, 3)],) * 2,
    "numbers alone": (["I", "II", "III"],) * 2,
    "named": (NAMES, NAMES),
    "both": (
        [f"CHAPTER {n}.||{name}" for n, name in enumerate(NAMES, 1)],
        [f"CHAPTER {n}. {name}" for n, name in enumerate(NAMES, 1)],
    ),
    "volumes": (
        ["VOLUME I|||CHAPTER I", "CHAPTER II", "VOLUME II|||CHAPTER I"],
        ["VOLUME I, CHAPTER I", "VOLUME I, CHAPTER II", "VOLUME II, CHAPTER I"],
    ),
}


def novel(headings):
    return "PREFACE||%|||||" + "|||||".join(f"{heading}||{CHAPTER}" for heading in headings) + "|||THE END|||||NOTES||%"


@pytest.mark.parametrize("way", NOVELS)
def test_a_novel_is_its_chapters(way):
    headings, expected = NOVELS[way]
    reading = read_text(gutenberg(novel(headings)).replace("Wayside Rhymes", "The Miller").encode(), "a.txt")
    assert titles(reading) == expected
    assert {(work.genre, work.text.count(PROSE)) for work in reading.book.poems} == {("prose", 12)}


def test_dialogue_in_html_is_not_taken_for_verse():
    chapter = "".join(f"<p>{text}</p>" for text in [PROSE, '"Is it red?"', '"Yes."', '"Very."', '"Quite."'] * 12)
    reading = read_html("".join(f"<h2>{name}</h2>{chapter}" for name in NAMES).encode(), "a.html")
    assert [(work.title, work.genre) for work in reading.book.poems] == [(name, "prose") for name in NAMES]


def test_the_motto_over_a_chapter_is_left_out():
    reading = read_book(novel([f"CHAPTER {n}||@||Old Play." for n in (1, 2)]))
    assert [work.text[:20] for work in reading.book.poems] == [PROSE[:20]] * 2


SPEECHES = ["{}. {}", "{}.|{}", "_{}._ {}", "{}: {}", "{}||{}", "{} [rising]. {}", "{} (_aside_). {}"]


def play(speech, scenes=2):
    scene = "ACT {}.||SCENE I. A mill.||Enter MILLER and WIFE.||{}||[Exeunt."
    talk = "||".join(speech.format(name, "@") for name in ["MILLER", "WIFE"] * 3)
    return "DRAMATIS PERSONAE||MILLER, an old man.|WIFE, his wife.|||||" + "|||||".join(
        scene.format("I" * n, talk) for n in range(1, scenes + 1)
    )


@pytest.mark.parametrize("speech", SPEECHES)
def test_a_play_is_one_work_of_its_speeches(speech):
    reading = read_book(play(speech))
    (work,) = reading.book.poems
    assert (work.title, work.genre) == ("Wayside Rhymes", "drama")
    assert work.text.split() == " ".join(map(stanza, range(12))).split()
    assert left_out(reading, "speaker").count("WIFE") == 6
    assert "A mill" in left_out(reading, "stage direction")


def test_a_volume_of_plays():
    reading = read_book("|||||".join(f"{name}|||{play('{}. {}')}" for name in NAMES))
    assert [(work.title, work.genre) for work in reading.book.poems] == [(name, "drama") for name in NAMES]


def test_a_play_among_poems_and_a_poem_for_two_voices():
    voices = "||".join(f"{name}.||@" for name in ["HE", "SHE"] * 3)
    reading = read_book(
        f"DAWN||@||@|||||NOON||{voices}|||||DUSK||@||@|||||THE MILL||{play('{}. {}', 1).replace('|||||', '||')}"
    )
    assert [(work.title, work.genre) for work in reading.book.poems] == [
        *((name, "verse") for name in ("DAWN", "NOON", "DUSK")),
        ("THE MILL", "drama"),
    ]


@pytest.mark.parametrize(("genre", "works"), [(None, 3), ("verse", 3), ("prose", 3), ("drama", 1)])
def test_a_given_genre_is_believed(genre, works):
    plan = "|||||".join(f"{name}||%||%" for name in NAMES)
    reading = read_text(gutenberg(plan).encode(), "a.txt", genre)
    assert [work.genre for work in reading.book.poems] == [genre or "verse"] * works
