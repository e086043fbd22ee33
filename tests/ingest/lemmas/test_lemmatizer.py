import gzip
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import lacking, package
from versehue.ingest.lemmas.build import compile_forms
from versehue.ingest.lemmas.dictionary import FORMS, look_up
from versehue.ingest.lemmas.lemmatizer import Lemmatizer

PLAIN = Lemmatizer()
AMENDED = Lemmatizer({"leaves": "leaves", "roze": "roses", "sea-foam": "sea-foam", "sun": "the"}, ["thing", "Rise"])
PIECES = "rose|roses|roze|leaves|the|sun|he|thou|art|of|May|sea|foam|thing|o|er|d|s|eth|in|é|e\u0301|æ|ſ|İ|2|ll"
MARKS = [*"   \n--''’—“_?.,\xad\ufffd", "--"]
verse = st.lists(st.sampled_from([*PIECES.split("|"), *MARKS * 2]), max_size=25).map("".join) | st.text()


def lemmas(text, lemmatizer=PLAIN):
    return " ".join(lemma for _, _, lemma in lemmatizer.spans(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The 12 SKIES, & their 2nd star! XIV", "sky star"),
        ("“Blood-red”—the _lilac’s_ ‘roses’--gone…", "blood red lilac rose go"),
        ("To-day dragon-flies, a-singing, forget-me-nots", "today dragonfly sing forget-me-not"),
        ("belovèd belove\u0300d ſweet ﬂowers Cæsar crim\xadson", "beloved beloved sweet flower caesar crimson"),
        ("O'er the flow'r, 'tis upturn'd; o'erhung, th'eternal", "flower upturn overhang eternal"),
        ("Thou hast what he hath: he singeth, liveth; thou lov'st, sittest", "sing live love sit"),
        ("I'd, she'll, sha'n't, thou'rt, we've, ne'er, 'neath", ""),
        ("colours coloured colour'd gray grayish lustre ploughed", "color color color grey greyish luster plow"),
        ("faire beautie, loue kist the siluer moone", "fair beauty love kiss silver moon"),
        ("de shinin' silvah, dat ol' hoss, frae the snaw", "shine silver old horse snow"),
        ("o\ufffder heav\ufffdn \ufffdAnd man\ufffds C\ufffdsar gold\ufffdand", "heaven man caesar gold"),
        ("evening morning rosy golden ground wicked", "evening morning rosy golden ground wicked"),
        ("wounded founded faded gleaming winged darker", "wound founded fade gleam wing dark"),
        ("Jane Thebes Elizabeth tempest Greeks Zorblat's", "jane thebes elizabeth tempest greek zorblat"),
        ("mines wilted", "mines wilted"),
    ],
)
def test_cleaning(text, expected):
    assert lemmas(text) == expected
    assert PLAIN.count(text) == Counter(expected.split())


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Rose", "rose"),
        ("I gave a rose to her", "rose"),
        ("the summer's rose above the gate", "rose"),
        ("one wild rose upon the wall", "rose"),
        ("Rose of the valley", "rose"),
        ("rose and lily", "rose"),
        ("the sun rose", "rise"),
        ("and she rose—", "rise"),
        ("the kettle's steam\nRose from the hob", "rise"),
        ("the leaves of the elm", "leaf"),
        ("she leaves", "leave"),
        ("a wound", "wound"),
        ("the path wound up", "winding"),
        ("the dove", "dove"),
        ("he dove", "dive"),
        ("a sky of lead", "lead"),
        ("they lead", "lead"),
        ("his art", "art"),
        ("the buds of May", "maytime"),
    ],
)
def test_neighbors_tell_homographs_apart(text, lemma):
    readings = {"rose", "rise", "leaf", "leave", "wound", "winding", "dove", "dive", "lead", "leaden", "art", "maytime"}
    assert PLAIN.count(text).keys() & readings == {lemma}


def test_auxiliaries_that_look_like_nouns_are_dropped():
    assert PLAIN.count("thou art, and thou wilt, and it may be") == {}


def test_spans_point_into_the_original():
    text = "“Cæsar’s ﬂow’rs—blood-red,” 'Roses' rose\xa0up; the sun rose."
    words = [text[start:end] for start, end, _ in PLAIN.spans(text)]
    assert words == ["Cæsar’s", "ﬂow’rs", "blood", "red", "Roses", "rose", "sun", "rose"]


def test_words_out_of_context():
    assert [PLAIN.lemma(word) for word in ("Hath", "blood-reds", "42")] == ["have", "blood red", ""]
    assert PLAIN.is_stopword("O’er")
    assert not PLAIN.is_stopword("rose")
    assert PLAIN.recount({"Roses": 2, "rose-red": 3, "the": 9, "ash": 0}) == {"rose": 5, "red": 3}


def test_the_scholars_spellings_and_stopwords():
    assert lemmas("Roze's leaves, sea-foam things; he leaves; the sun rose", AMENDED) == "rose leaves sea-foam leaves"
    assert lemmas("the sun rose", Lemmatizer({"rose": "rose"})) == "sun rose"
    assert lemmas("ash elm", Lemmatizer({"ash": "elm", "elm": "ash"})) == "ash ash"


@settings(max_examples=200, deadline=None)
@given(verse, st.sampled_from([PLAIN, AMENDED]))
def test_count_spans_and_recount_agree(text, lemmatizer):
    counts, spans = lemmatizer.count(text), list(lemmatizer.spans(text))
    assert counts == Counter(lemma for _, _, lemma in spans)
    assert lemmatizer.recount(counts) == counts
    edges = [edge for start, end, _ in spans for edge in (start, end)]
    assert edges == sorted(edges)


def test_scots_and_old_spelling():
    text = (
        "My bonie lass, she lo'es me weel, her hair is gowd, her cheek is saft,\n"
        "Her bluid is warm, her blude is young, wi' siller in her hand;\n"
        "D'ye see the blin' man at the door? His bloud ran on the sand."
    )
    expected = "bonny lass love well hair gold cheek soft blood warm blood young silver hand see blind man door blood"
    assert lemmas(text) == f"{expected} run sand"
    assert lemmas("clowdes, cherrie, grassie, sayles, poyson") == "cloud cherry grassy sail poison"
    assert lemmas("de chile by de ribber in de mawnin'") == "child river morning"


@pytest.mark.parametrize("unit", ["a", "ab'", "ab-", "'", "é", " rose", "ab's"])
def test_endless_words_are_read(unit):
    counts = PLAIN.count("lilac " + unit * 20_000)
    assert counts["lilac"] == 1


def test_every_lemma_is_its_own_lemma():
    targets = {line.split()[1] for line in gzip.decompress(FORMS.read_bytes()).decode().splitlines()}
    assert [word for word in targets if not word.isdigit() and look_up(word) != word] == []


def test_the_shipped_dictionary_is_what_its_sources_compile_to():
    package("lemminflect")
    sources = Path("/usr/share/wordnet"), Path("/usr/share/dict/american-english")
    if not all(path.exists() for path in sources):
        lacking("needs Debian's wordnet-base and wamerican")
    is_current = compile_forms(*sources) == gzip.decompress(FORMS.read_bytes())
    assert is_current, "Run versehue.ingest.lemmas.build, and raise CLEANING_VERSION."
