"""No question is answered with another one's answer, and none changes the study."""

import pytest
from lxml import etree

from tests.samples import book, cypher, random_book, random_lexicon, snapshot
from tests.support import shared
from versehue import VersehueError
from versehue.app.figures.style import figure_bytes
from versehue.records import Book, Poem
from versehue.scope import Lens, Selection

ROWS = [
    ("One", "Poet A", 1890, {"gender_if_known": "male", "themes": "Race", "lines": "14"}),
    ("Two", "Poet B", 1905, {"gender_if_known": "female", "themes": "Race, Africa", "lines": "8"}),
    ("Three", "Poet C", 1921, {"gender_if_known": "Female", "themes": "Labor; Racecourses", "venue": "Smith & Sons"}),
    ("Four, Again", "Poet D", None, {}),
]


@pytest.fixture
def tagged(study):
    texts = ("red blood on snow", "green grass and blue sky", "the black crow", "the white snow")
    poems = (Poem(poet, title, text, *more) for (title, poet, *more), text in zip(ROWS, texts, strict=True))
    study.add_books([Book("Mixed", "", "/mixed.csv", tuple(poems))])
    return study


def test_filters(tagged, cli):
    for where, expected in {
        "gender!=male": "Two Three Four",
        "gender = FEMALE": "Two Three",
        "gender=": "Four",
        "gender!=": "One Two Three",
        "themes=race": "One Two",
        "themes=Race, Africa": "Two",
        "themes=Africa,Labor": "Two Three",
        "themes!=Africa|Labor": "One Four",
        "year<1905": "One",
        "year>=1905": "Two Three",
        "year=1900-1910": "Two",
        "year=1890,1920s": "One Three",
        "lines>9": "One",
        "gender=female & year<1910": "Two",
        "venue=Smith & Sons": "Three",
        "author!=Poet A|Poet B": "Three Four",
        "title=Four, Again": "Four",
    }.items():
        assert [title.split(",")[0] for title in tagged.works(Selection(where=where))["title"]] == expected.split(), (
            where
        )
    assert len(tagged.works(Selection(where={"themes": ["Labor", "Africa"]}))) == 2
    assert len(tagged.works(Selection("Poet B", where="gender!=male"))) == 1
    assert len(cli.json("works", "--where", "year>1890", "--where", "year<1921")) == 1


def test_what_cannot_be_parsed_is_refused(tagged):
    for where, cause in [
        *((text, "not understood") for text in ("gender", "gender==male", "gender~male", "year=<1900", "=male")),
        ("gender=male or year<1900", "not understood"),
        ("gender<>male", "needs a number"),
        ("themes>3", "no number"),
        ("year=1920-1910", "no span"),
        ("gender!=mael", "Did you mean 'male'"),
        ({"gender!": "male"}, "is no column"),
        ({"gender": "!=male"}, "not understood"),
    ]:
        with pytest.raises(VersehueError, match=cause):
            tagged.works(Selection(where=where))


def test_groups_have_the_same_grammar_and_say_who_is_left_out(tagged):
    found = tagged.compare("gender!=male", "gender=male")
    assert (found["poems_a"][0], found["poems_b"][0]) == (3, 1)
    assert "1 poem(s) have no gender_if_known, and are counted in gender!=male." in found.attrs["notes"]
    assert tagged.compare("themes=Race", "rest")["poems_a"][0] == 2
    assert "1 poem(s) have no year, and were left out." in tagged.compare("1800-1899", "1900-1930").attrs["notes"]
    with pytest.raises(VersehueError, match=r"2 poem.s. are in both"):
        tagged.compare("gender!=male", "gender=female")


def test_the_periodical_table(study):
    study.ingest(next(shared("data/corpora/formats").glob("african-american-*.csv")))
    assert len(study.works(Selection(where="themes=Race"))) == 53
    assert len(study.works(Selection(where="gender!=male"))) == len(study.works()) - 657
    assert study.rank(by="collection")["collection"].nunique() == 1


def test_a_word_asks_for_the_color_that_it_has_in_poems(tagged):
    for word in ("violet", "azure", "lavender", "plum", "chocolate", "sable", "vermilion"):
        assert next(iter(tagged.mixture(word))) == tagged.word(word)["color"][0], word
    assert [next(iter(tagged.mixture(typed))) for typed in ("violet", "deep azure", "#d2b48c", "rgb(0, 0, 128)")] == [
        "purple",
        "blue",
        "brown",
        "blue",
    ]


def test_colors_that_are_named_together_are_not_blended(tagged):
    for typed in ("red and white", "red, white", "Red-and-white", "red & white"):
        assert tagged.mixture(typed) == {"red": 0.5, "white": 0.5}
        assert list(tagged.poems(typed)["title"]) == ["One"]
    for typed in ("white without red", "white, but not red"):
        assert tagged.poems(typed).equals(tagged.poems("white", without="red"))
    with pytest.raises(VersehueError, match="either color"):
        tagged.poems("red or white")


def test_two_poets_books_of_one_title_are_two(study):
    study.add_books([random_book("Poems", "Poet A", 1), random_book("Poems", "Poet B", 2)])
    assert set(study.rank(by="collection")["collection"]) == {"Poems (Poet A)", "Poems (Poet B)"}
    assert study.compare("Poems (Poet A)", "rest")["poems_a"][0] == 8
    with pytest.raises(VersehueError, match=r"could be Poems .Poet A."):
        study.compare("Poems", "rest")


def test_two_homes_with_lexicons_of_one_name_leave_the_study_alone(study, cli, tmp_path, monkeypatch):
    random_lexicon("mine", 1)
    study.use_lexicon("mine")
    study.add_books([random_book("One", "Poet A", 1)])
    study.communities()
    before, ranks = snapshot(study), study.rank()
    monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path / "other"))
    random_lexicon("mine", 2)
    assert "versehue lexicon use mine" in cli("rank").stderr
    assert snapshot(study) == before and study.rank().equals(ranks)


def caption(figure):
    return " ".join(" ".join(etree.fromstring(figure_bytes(figure)).itertext()).split())


def test_a_caption_names_every_filter_and_setting_and_counts_the_poets_drawn(tagged):
    tagged.add_books([book("Plain", "Poet E", {"Five": "grass and snow"}, year=1900)])
    said = caption(tagged.figure("timeline", Selection(where="year>1800"), Lens(words="explicit")))
    assert all(
        part in said for part in ("of 3 poets", "year>1800", "words explicit", "threshold 1.282", "Lexicon default")
    )
    said = caption(tagged.figure("sweep", Selection(where="gender=female")))
    assert "gender=female" in said and "A cross marks fewer than 5 poems" in said


@pytest.mark.parametrize("command", [["report", "mine.html"], ["figure", "tree", "mine.svg"]])
def test_only_an_untouched_file_of_versehues_is_overwritten(tagged, cli, tmp_path, command):
    path = tmp_path / command[-1]
    path.write_text("my own page")
    assert "--overwrite" in cli.error(*command[:-1], path) and path.read_text() == "my own page"
    cli(*command[:-1], path, "--overwrite")
    cli(*command[:-1], path, "--threshold", 2)
    assert command[0] == "figure" or "no interval" in path.read_text()
    path.write_text(path.read_text() + "<!-- edited -->")
    assert "--overwrite" in cli.error(*command[:-1], path)


def test_one_note_set_by_query_reworks_nothing(tagged):
    tagged.communities()
    edges = "MATCH ()-[e:HAS_COLOR|RANKS|IN_COMMUNITY]->() RETURN elementId(e) ORDER BY elementId(e)"
    before = cypher(tagged, edges)
    for text in (
        "MATCH (w:Work {title: 'One'}) SET w.note = 'a text', w:Read",
        "MATCH (w:Work {title: 'One'}) SET w += {mood: 'calm'} CREATE (:Note {text: 'x', title: 'y'})-[:ON]->(w)",
        "MATCH (n:Note) SET n.text = 'z'",
        "MATCH (n:Note) DETACH DELETE n",
    ):
        assert tagged.query(text, write=True).attrs["changes"]
    assert cypher(tagged, edges) == before
    tagged.query("MATCH (w:Work {title: 'One'})-[c:CONTAINS]->(:Word {lemma: 'blood'}) SET c.frequency = 9", write=True)
    assert tagged.counts(Selection("Poet A"))[tagged.poem("One").id]["blood"] == 9
    tagged.query("MATCH (w:Work {title: 'One'}) SET w.title = 'First', w.text = 'green grass'", write=True)
    assert set(tagged.poem("first").words["color"]) >= {"green"} and tagged.works()["tokens"][0] == 2
