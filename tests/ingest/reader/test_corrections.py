import pytest

from versehue.app.words import Vocabulary
from versehue.errors import VersehueError
from versehue.ingest.reader.corrections import place_of
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.overrides import Place, add_correction, parse_overrides, withdraw_correction

POEM = (
    "The sea is wide, the sea is old,\nAnd moss is on the stair;\n\nThe gulls go by\nThe sea is wide, the sea is old,\n"
)


def vocabulary(text="", lexicon="default", plain=False):
    return Vocabulary(open_lexicon(lexicon), parse_overrides(text, "mine.txt"), plain)


def counted(known, term):
    entry = known.entries([term])[term]
    return entry.kind, [color for color, z in zip(known.lexicon.colors, entry.counted, strict=True) if z >= 1.282]


def seas(known, text, work="w1"):
    (reading,) = known.reader.read([text], [work])
    return [term for _, _, term in reading.spans() if term.startswith("sea")], [str(c.place) for c in reading.lost]


@pytest.fixture
def second_sea():
    (reading,) = vocabulary().reader.read([POEM])
    return place_of("w1", POEM, reading, POEM.index("sea is old"))


def test_one_occurrence_takes_its_own_color(second_sea):
    known = vocabulary(add_correction("moss: none  # a note", second_sea, ": grey"))
    assert seas(known, POEM) == (["sea", "sea#as-grey", "sea", "sea"], [])
    assert seas(known, POEM, "w2") == (["sea"] * 4, [])
    assert counted(known, "sea#as-grey") == ("seen", ["grey"])
    assert counted(known, "sea") == ("seen", ["blue"])


@pytest.mark.parametrize(
    ("old", "new"),
    [("moss", "lichen"), ("The sea is wide", "A new first line\nand a second\nThe sea is wide"), ("old,", "cold,")],
)
def test_a_correction_outlasts_a_change_elsewhere(second_sea, old, new):
    known = vocabulary(add_correction("", second_sea, ": none"))
    terms, lost = seas(known, POEM.replace(old, new, 1) if old != "The sea is wide" else new + POEM[len(old) :] + "x")
    assert (terms.index("sea#as-none"), lost) == (1, [])


@pytest.mark.parametrize(("old", "new"), [("the sea is old", "the land is old"), ("The sea is", "The sky is")])
def test_a_correction_whose_word_is_gone_is_reported_and_spares_the_refrain(second_sea, old, new):
    known = vocabulary(add_correction("", second_sea, ": none"))
    assert seas(known, POEM.replace(old, new, 1)) == (["sea"] * 3, [str(second_sea)])


def test_corrections_are_added_listed_and_withdrawn(second_sea):
    before = "# mine\r\nrose: red"
    text = add_correction(add_correction(before, second_sea, ": green"), second_sea, "= sea (name)")
    assert [(c.place, c.rule) for c in parse_overrides(text, "").corrections] == [(second_sea, "= sea (name)")]
    assert seas(vocabulary(text), POEM)[0][1] == "sea#name"
    assert withdraw_correction(text, second_sea) == before + "\n"
    for rule in ("", "green", ": 3", "= none"):
        with pytest.raises(VersehueError):
            add_correction(before, second_sea, rule)


def test_a_correction_can_be_written_by_hand():
    known = vocabulary("Poem W1, line 4, Seas: symbolic\npoem w1 line 9 sea: none")
    assert seas(known, POEM) == (["sea", "sea", "sea#as-symbolic", "sea"], [str(Place("w1", 9, "sea"))])
    assert counted(known, "sea#as-symbolic") == ("symbolic", ["blue"])


def test_lines_are_numbered_without_headings():
    text = f"PART II. THE SEA\n\n{POEM}"
    (reading,) = vocabulary().reader.read([text])
    heading, first = (place_of("w1", text, reading, text.index(word)) for word in ("SEA", "sea"))
    assert (heading.line, first.line) == (0, 1)
    assert seas(vocabulary(add_correction("", heading, ": none")), text)[0][:2] == ["sea#as-none", "sea"]


def test_rules_for_a_word_a_sense_and_a_kind():
    known = vocabulary(
        "bear: black\nlight (weight): white\nspring#water: green\nenvy: faint\nhope: symbolic, green\nRose: none"
    )
    assert counted(known, "bear#animal") == ("seen", ["black"])
    assert counted(known, "bear") == counted(known, "bear#name") == counted(known, "envy") == ("faint", [])
    assert counted(known, "light#weight") == ("seen", ["white"])
    assert counted(known, "spring#water") == ("seen", ["green"])
    assert counted(known, "hope") == ("symbolic", ["green"])
    assert counted(known, "rose") == counted(known, "rose#color") == ("faint", [])
    assert known.entries(["envy"])["envy"].z == vocabulary().entries(["envy"])["envy"].z


def test_the_line_overrules_her_colors_too():
    (reading,) = vocabulary("door: brown").reader.read(["the green door, the door"])
    assert reading.counts == {"green": 1, "door#overruled": 1, "door": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bear (animl): black", "Did you mean 'animal'"),
        ("poem w1, line 1, sea: bleu", "Did you mean 'blue'"),
        ("poem w1, line 1, sea = the", "stopword"),
        ("sea: seen, faint", "one kind"),
        ("sea: seen\nsea: faint", "another value"),
    ],
)
def test_rules_that_cannot_hold_are_refused(text, cause):
    with pytest.raises(VersehueError, match=cause):
        vocabulary(text)


@pytest.mark.parametrize(("lexicon", "plain"), [("paper", False), ("default", True)])
def test_the_papers_way_gives_every_sense_its_words_numbers(lexicon, plain):
    known = vocabulary("sea: green", lexicon, plain)
    for term, entry in known.entries(["bear", "bear#animal", "rose#name", "sky#overruled", "go"]).items():
        assert entry.counted == known.lexicon.get(term.partition("#")[0]).z
        assert entry.kind == "seen"
    assert counted(known, "sea#overruled") == ("seen", ["green"])


def test_a_word_asked_for_as_a_color():
    found = {word: vocabulary().color_sense(word) for word in ("violet", "Sable", "vermilion", "snow", "thing")}
    assert [entry and (entry.term, entry.kind) for entry in found.values()] == [
        ("violet#color", "explicit"),
        ("sable", "explicit"),
        ("vermilion", "explicit"),
        ("snow", "seen"),
        None,
    ]
    assert found["vermilion"].shade != vocabulary().color_sense("red").shade
