"""Ways in which books set their titles and numbers."""

import pytest

from tests.ingest.books.typesetting import fill, read_book, read_plain, roman, stanza, titles

NAMES = ["The Mill", "A Winter Walk", "To a Heron", "Evening", "The Old Door", "Harvest Home"]
UPPER = [name.upper() for name in NAMES]
SENTENCE = [name.capitalize() for name in NAMES]
TITLE_PAGE = "WAYSIDE RHYMES||BY||POET ALPHA|||LONDON|1899|||||"


def poems(names, gap=4, under="||@||@"):
    return ("|" * (gap + 1)).join(name + under for name in names)


def numbered(count, gap=2, body="@||@3", start=1):
    return ("|" * (gap + 1)).join(f"{roman(n)}||{body}" + "||@2" * (n % 3) for n in range(start, start + count))


@pytest.mark.parametrize("gap", [1, 2, 4])
@pytest.mark.parametrize("names", [NAMES, UPPER, SENTENCE])
@pytest.mark.parametrize("style", ["{}", "_{}_", "{}.", "{}[1]", "{:^60}"])
def test_titles_without_contents(gap, names, style):
    assert titles(read_book(TITLE_PAGE + poems(map(style.format, names), gap))) == names


@pytest.mark.parametrize("names", [NAMES, UPPER])
def test_titles_that_touch_their_verse(names):
    assert titles(read_book(TITLE_PAGE + poems(names, 2, "|@||@"))) == names


CONTENTS = {
    "plain": "|".join(NAMES),
    "spaced": "||".join(NAMES),
    "paged": "PAGE|" + "|".join(f"{name} . . . . {3 * n + 1}" for n, name in enumerate(UPPER)),
    "numbered": "|".join(f"{roman(n):>4}   {name}" for n, name in enumerate(NAMES, 1)),
    "run together": " ".join(f"{name} {3 * n + 1}" for n, name in enumerate(NAMES)),
    "summaries": "|".join(f"{name}|    in which little happens." for name in NAMES),
    "alphabetical": "Evening|Harvest Home|Mill, The|Old Door, The|To a Heron|Winter Walk, A",
}


@pytest.mark.parametrize("gap", [1, 2, 4])
@pytest.mark.parametrize("contents", CONTENTS)
def test_contents_are_not_verse_and_tell_parts_from_poems(contents, gap):
    space = "|" * (gap + 1)
    body = poems(NAMES, gap).replace("Evening||@||", f"Evening||Dusk||@{space}Full Dark||@{space}Moonrise||")
    reading = read_book(f"{TITLE_PAGE}CONTENTS||{CONTENTS[contents]}{space}{body}")
    assert titles(reading) == NAMES
    assert "Full Dark" in reading.book.poems[3].text
    assert not reading.doubts


SHAPES = {
    "sections": (f"SONGS|||||{poems(NAMES[:3])}|||||IN WAR TIME|||||{poems(NAMES[3:])}", NAMES),
    "sections over lesser titles": (f"EARLY|||{poems(UPPER[:3], 2)}|||||LATE|||{poems(UPPER[3:], 2)}", UPPER),
    "sections set like titles": (f"EARLY|||{poems(UPPER[:3])}|||||LATE|||{poems(UPPER[3:])}", UPPER),
    "numbered books as sections": (f"BOOK I|||{poems(NAMES[:3])}|||||BOOK II. LATE|||{poems(NAMES[3:])}", NAMES),
    "a section with a motto": (
        f'{poems(NAMES[:3])}|||||IN WAR TIME||"No bell,|No song."|    --Old Play|||||{poems(NAMES[3:])}',
        NAMES,
    ),
    "numbered parts": (f"The Mill||{numbered(4)}|||||{poems(NAMES[1:])}", NAMES),
    "a long titled sequence": (f"The Mill||{numbered(15)}|||||{poems(NAMES[1:], under='||@30')}", NAMES),
    "named parts": (f"The Mill|||Wheel||@|||Race||@|||Loft||@|||||{poems(NAMES[1:])}", NAMES),
    "numbered and named parts": (f"The Mill|||I||Wheel||@|||II||Race||@|||||{poems(NAMES[1:])}", NAMES),
    "a chorus and an envoy": (poems(UPPER, 2, "||@||CHORUS||@|||L'ENVOI||@"), UPPER),
    "speakers": (poems(UPPER, 1).replace("EVENING||", "EVENING||" + "JOHN.||@||MARY.||@||" * 3), UPPER),
    "speakers set off by space": (
        poems(UPPER).replace("EVENING||", "EVENING|||" + "John:||@|||Mary:||@|||" * 12 + "All:||"),
        UPPER,
    ),
    "numbered poems in books, half of them titled": (
        "|||||".join(
            f"{book} BOOK.|||SUMMARY.||%|||||"
            + poems([f"{n}. SONG" if n % 2 else f"{n}." for n in range(start, start + 12)])
            for book, start in [("FIRST", 1), ("SECOND", 13), ("THIRD", 25)]
        ),
        [f"{n}. SONG" if n % 2 else str(n) for n in range(1, 37)],
    ),
    "repeated titles": (poems(["Song", "Song", "Sonnet", "Song"]), ["Song", "Song", "Sonnet", "Song"]),
    "titles over several lines": (
        poems(["THE MILL;||OR,||THE MILLER'S LUCK", "LINES|ON|AN OLD DOOR", "THE||LAST HERON"]),
        ["THE MILL; OR, THE MILLER'S LUCK", "LINES ON AN OLD DOOR", "THE LAST HERON"],
    ),
    "titles set every which way": (
        poems(
            [
                "T H E  M I L L.",
                "EVENING",
                "To a lady who asked for verses, and|    was sent a heron.",
                "DAWN",
                "On a door",
            ],
            3,
        ),
        ["THE MILL", "EVENING", "To a lady who asked for verses, and was sent a heron", "DAWN", "On a door"],
    ),
    "poems named like apparatus": (
        poems(["Introduction", "The End", "Apology", "Dedication", "Notes on a Heron", "1777"]),
        ["Introduction", "The End", "Apology", "Dedication", "Notes on a Heron", "1777"],
    ),
    "a poem of one line": (poems(NAMES).replace("Evening||@||@", "Evening||The day is over, and I am glad."), NAMES),
    "prose poems": (poems(UPPER, under="||%||%"), UPPER),
    "sonnets": ("||".join(f"{roman(n)}||@14" for n in range(1, 13)), [roman(n) for n in range(1, 13)]),
    "sonnets by name": (poems([f"Sonnet {n}" for n in range(1, 9)], 2, "||@14"), [f"Sonnet {n}" for n in range(1, 9)]),
    "numbered lyrics": (numbered(12), [roman(n) for n in range(1, 13)]),
    "numbered prose poems": ("|||".join(f"{n}||%" + "||%" * (n % 3) for n in range(1, 13)), [*map(str, range(1, 13))]),
    "numbered lyrics, some titled": (
        numbered(12).replace("III||", "III||EVENING||", 1),
        ["EVENING" if n == 3 else roman(n) for n in range(1, 13)],
    ),
    "numbers that run through sections": (
        "|||||".join(f"{name}|||{numbered(3, start=3 * n + 1)}" for n, name in enumerate(UPPER)),
        [roman(n) for n in range(1, 19)],
    ),
    "numbers over titles": (poems([f"{roman(n)}|{name}" for n, name in enumerate(NAMES, 1)], 2), NAMES),
    "numbers in titles": (
        poems([f"{n}. {name}" for n, name in enumerate(UPPER, 1)], 2),
        [f"{n}. {name}" for n, name in enumerate(UPPER, 1)],
    ),
    "numbered stanzas": ("||".join(f"{roman(n)}.||@" for n in range(1, 30)), ["Wayside Rhymes"]),
    "an epic in books": (
        "|||||".join(f"BOOK {roman(n)}|||THE ARGUMENT||%|||@90" for n in range(1, 7)),
        ["Wayside Rhymes"],
    ),
    "a long poem in named parts": (
        poems([f"{roman(n)}. {name}" for n, name in enumerate(UPPER, 1)], under="||@90"),
        ["Wayside Rhymes"],
    ),
    "named cantos": (
        "|||||".join(f"CANTO {roman(n)}.||{name}|||{numbered(9)}" for n, name in enumerate(NAMES, 1)),
        ["Wayside Rhymes"],
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_of_books(shape):
    plan, expected = SHAPES[shape]
    assert titles(read_book(TITLE_PAGE + plan)) == expected


@pytest.mark.parametrize("between", ["|||", "|||||", "||*   *   *||"])
def test_untitled_poems_go_by_their_first_lines(between):
    found = read_book(TITLE_PAGE + between.join(["@||@"] * 10)).book.poems
    assert [poem.text.count("\n") for poem in found] == [8] * 10
    assert all(poem.text.startswith(poem.title) and poem.title for poem in found)


def test_an_untitled_poem_among_titled_ones_is_doubted():
    reading = read_book(poems(NAMES[:3]) + "|||||@||@|||||" + poems(NAMES[3:]))
    assert len(reading.book.poems) == 7
    assert [(doubt.poem, doubt.reason[:15]) for doubt in reading.doubts] == [(3, "it has no title")]


def test_numbered_poems_that_the_contents_list_by_first_line():
    first_lines = [stanza(n, 2).partition("\n")[0] for n in range(3)]
    sequence = "|||".join(f"{roman(n)}||@6" for n in range(1, 4))
    reading = read_book("CONTENTS||" + "|".join(first_lines + NAMES) + f"|||||SONGS|||{sequence}|||||{poems(NAMES)}")
    assert titles(reading) == ["I", "II", "III", *NAMES]


def test_a_title_that_the_contents_lack_is_doubted():
    reading = read_book("CONTENTS||" + "|".join(NAMES[:5]) + "|||||" + poems(NAMES))
    assert titles(reading) == NAMES
    assert [(doubt.poem, doubt.reason) for doubt in reading.doubts] == [(5, "the contents do not list it")]


def test_numbers_that_start_again_are_told_apart_by_first_lines():
    found = read_book(f"I. LIFE|||{numbered(10)}|||||II. LOVE|||{numbered(10)}").book.poems
    assert len({poem.title for poem in found}) == 20
    assert found[10].title.startswith("I. The ")


@pytest.mark.parametrize(
    ("plan", "title"),
    [
        ("The Mill||@||@", "The Mill"),
        ("The Mill|@||@", "The Mill"),
        ("the mill at night||@|||@||||@|||||@", "the mill at night"),
        ("@||@|||@||* * *||@|||||@", ""),
        ("THE MILL||A FRAGMENT||@||@", "THE MILL"),
        ("The Mill||" + numbered(15), "The Mill"),
        ("The Mill||@||Turn, Turn!||@||CHORUS||@||Good Night||@", "The Mill"),
        ("The Mill||ARGUMENT||%|||@200", "The Mill"),
        ("Introduction||%||%", "Introduction"),
        ("POEMS.|||THE MILL.||@||@", "THE MILL"),
        ("Notes||@||@", "Notes"),
        ("Index||@||@", "Index"),
        ("The day is over, and I am glad.", ""),
    ],
)
def test_a_file_of_one_poem_stays_whole(plan, title):
    reading = read_plain(plan)
    assert titles(reading) == [title]
    assert reading.book.poems[0].text.count(" the ") >= fill(plan.replace("%", "")).count(" the ")


@pytest.mark.parametrize(("names", "gap"), [(UPPER[:2], 1), (NAMES[:3], 1), (NAMES[:2], 2), (SENTENCE[:3], 3)])
def test_a_few_poems_typed_into_one_file_are_parted(names, gap):
    assert titles(read_plain(poems(names, gap))) == names
