"""Adding, correcting and removing books."""

from dataclasses import replace

import pytest

from tests.conftest import wipe
from tests.samples import book, cypher, random_book, random_lexicon, snapshot
from versehue import VersehueError
from versehue.records import Book, Poem
from versehue.scope import Lens, Selection

SHORE = {
    "Tide": "The grey sea lifts its salt and foam\nAgainst the harbor wall at dusk.",
    "Gull": "A white gull leans upon the wind\nAnd drops a shell on stone.",
    "Lamp": "One yellow lamp burns on the quay\nTill morning drowns the flame.",
}
ORCHARD = {"Plum": "Purple plums fall in the grass\nWhere wasps drink summer dry."}


def titles(study):
    return sorted(study.works()["title"])


def built_afresh(study, server, books):
    wipe(server)
    study.add_books(books)
    return snapshot(study)


def test_the_graph_has_the_documented_shape(study):
    study.add_books([book("Shore", "POET, ANN", {"Tide": "Blood-red seas, o’er the red sand."}, year=1912)])
    shape = """MATCH (a:Author)-[:WROTE]->(w:Work)-[:IN]->(c:Collection), (w)-[has:CONTAINS]->(word:Word)
               RETURN a.name, c.title, w.title, w.text, w.year, w.tokens, word.lemma, has.frequency"""
    about = ("Ann Poet", "Shore", "Tide", "Blood-red seas, o’er the red sand.", 1912, 5)
    words = [("blood", 1), ("red", 2), ("sand", 1), ("sea", 1)]
    assert sorted(cypher(study, shape)) == [(*about, *word) for word in words]


def test_ingesting_twice_changes_nothing(study):
    books = [book("Shore", "Poet A", SHORE), book("Orchard", "Poet B", ORCHARD)]
    study.add_books(books)
    before = snapshot(study)
    assert study.add_books(books).books == {"unchanged": 2}
    assert snapshot(study) == before


def test_a_corrected_book_gives_the_graph_of_a_clean_run(study, server):
    study.add_books([book("Shore", "Poet A", SHORE, fields={"form": "couplet"})])
    ids = dict(study.works()[["title", "id"]].to_numpy())
    corrected = [book("Shore", "Poet A", {"Tide": SHORE["Tide"].replace("foam", "salt"), **ORCHARD})]
    assert study.add_books(corrected).books == {"replaced": 1}
    assert study.works().set_index("title")["id"]["Tide"] == ids["Tide"]
    assert snapshot(study) == built_afresh(study, server, corrected)


def test_a_corrected_copy_in_another_file_replaces_the_book_but_another_volume_does_not(study):
    study.add_books([book("Poems", "Poet A", SHORE)])
    reworded = {title: text.replace("The", "That").replace("A white", "A pale") for title, text in SHORE.items()}
    study.add_books([book("Poems", "Poet A", reworded, source="/elsewhere/fixed.txt")])
    assert titles(study) == ["Gull", "Lamp", "Tide"]
    same_titles = {"Tide": ORCHARD["Plum"], "Gull": "Coal dust settles on the mill."}
    study.add_books([book("Poems", "Poet A", same_titles, source="/elsewhere/volume-2.txt")])
    assert titles(study) == ["Gull", "Gull", "Lamp", "Tide", "Tide"]


def test_a_book_under_a_corrected_author_moves_but_a_reused_file_name_loses_nothing(study):
    study.add_books([book("Shore", "Unknown", SHORE, source="/book.txt")])
    study.add_books([book("Shore", "Poet A", SHORE, source="/book.txt")])
    assert study.authors() == ["Poet A"]
    for _ in range(2):
        study.add_books([book("Shore", "Poet B", ORCHARD, source="/book.txt")])
    assert study.authors() == ["Poet A", "Poet B"]


def test_a_poet_deleted_from_a_table_leaves_the_study(study):
    rows = [book("table", "Poet A", SHORE, source="/t.csv"), book("table", "Poet B", ORCHARD, source="/t.csv")]
    study.add_books(rows)
    assert study.add_books(rows[:1]).superseded == 1
    assert study.authors() == ["Poet A"]


def test_poems_that_share_a_title_stay_apart(study):
    study.add_books([book("Songs", "Poet A", [("Song", text) for text in SHORE.values()])])
    assert study.works()["id"].nunique() == 3


def test_word_counts_never_replace_a_text(study):
    study.add_books([book("Shore", "Poet A", SHORE)])
    counts = dict(zip(SHORE, study.counts().values(), strict=True))
    study.add_books([Book("Shore", "Poet A", "/counts", tuple(Poem("Poet A", t, counts=c) for t, c in counts.items()))])
    assert study.poem("Gull").text == SHORE["Gull"]


def test_a_reprinted_poem_is_pointed_out_and_counts_once(study):
    study.add_books([book("Shore", "Poet A", SHORE, year=1910)])
    alone = study.rank()
    reprint = {"The Gull": SHORE["Gull"].replace("stone.", "stones!")}
    summary = study.add_books([book("Selected", "Poet A", reprint, year=1930)])
    assert summary.repeated == ["The Gull"]
    assert study.rank().equals(alone)
    assert "The Gull" not in set(study.poems("white")["title"])
    assert list(study.poems("white", Selection(collection="Selected"))["title"]) == ["The Gull"]
    study.remove(Selection(collection="Shore"))
    assert list(study.poems("white")["title"]) == ["The Gull"]


def test_removing_a_book_undoes_adding_it(study):
    study.add_books([book("Shore", "Poet A", SHORE)])
    before = snapshot(study)
    study.add_books([book("Orchard", "Poet A", ORCHARD), random_book("Noise", "Poet B", 1)])
    assert len(study.remove(Selection(collection=["orchard", "noise"]))) == 9
    assert snapshot(study) == before


def test_a_removed_poem_comes_back_with_its_book(study):
    study.add_books([book("Shore", "Poet A", SHORE)])
    before = snapshot(study)
    study.remove(Selection(ids=[study.works()["id"][0]]))
    study.add_books([book("Shore", "Poet A", SHORE)])
    assert snapshot(study) == before


def test_a_failed_ingest_leaves_no_part_of_the_book(study):
    monkeypatch = pytest.MonkeyPatch()
    study.add_books([book("Shore", "Poet A", SHORE)])
    before = snapshot(study)
    monkeypatch.setattr("versehue.analysis.ranks.store", lambda *_: monkeypatch.undo() or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        study.add_books([book("Orchard", "Poet B", ORCHARD)])
    assert snapshot(study) == before


def test_a_tables_columns_filter_and_group_and_cannot_overwrite_the_works_own(study):
    shore = book("Shore", "Poet A", SHORE, fields={"venue": "Tides", "id": "7", "tokens": "many"})
    study.add_books([shore, book("Orchard", "Poet A", ORCHARD, fields={"venue": "Leaves"})])
    found = study.works(Selection(where={"Venue": "tides"}))
    assert (set(found["id_column"]), len(found), found["tokens"].min() > 0) == ({"7"}, 3, True)
    assert set(study.rank(by="venue")["venue"]) == {"Tides", "Leaves"}


def test_text_stays_text_in_cypher(study):
    odd = "x'}) DETACH DELETE n // `$id` \\ \""
    study.add_books([book(odd, odd, {odd: "red wine"}, fields={"a`b": odd})])
    (found,) = study.works(Selection(collection=odd, where={"a`b": odd})).to_dict("records")
    assert (found["title"], found["collection"], found["a`b"]) == (odd, odd, odd)


def test_other_peoples_nodes_survive_and_do_not_count(study):
    cypher(
        study,
        """CREATE (:Author {name: 'Poet A', key: 'poeta'})-[:WROTE]->(w:Work {id: 'theirs', tokens: 1})
             -[:CONTAINS {frequency: 9}]->(:Word {lemma: 'sea', peak: 9})-[:EVOKES {z: 9}]->(c:Color {name: 'red'}),
             (w)-[:HAS_COLOR {weight: 99, score: 99, color: 'red'}]->(c), (w)-[:IN]->(:Collection {title: 'Shore'}),
             (:Analysis {author: 'Poet A'})-[:RANKS]->(c)""",
    )
    nodes, edges = snapshot(study)
    random_lexicon("other", 1)
    study.add_books([book("Shore", "Poet A", SHORE)])
    study.use_lexicon("other")
    study.use_lens(Lens(threshold=0))
    assert len(study.works()) == 3
    assert "theirs" not in set(study.poems("red")["id"])
    study.remove(Selection())
    after, after_edges = snapshot(study)
    assert ([node for node in after if "Versehue" not in node], after_edges) == (nodes, edges)


def test_a_users_note_on_a_poem_outlasts_a_correction(study):
    shore = book("Shore", "Poet A", SHORE)
    study.add_books([shore])
    cypher(study, "MATCH (w:Work {title: 'Tide'}) SET w.mood = 'calm' CREATE (:Note)-[:ABOUT]->(w)")
    study.add_books([replace(shore, poems=(replace(shore.poems[0], text="The green sea."), *shore.poems[1:]))])
    assert cypher(study, "MATCH (:Note)-[:ABOUT]->(w) RETURN w.text, w.mood") == [("The green sea.", "calm")]


def test_a_newer_graph_is_refused_untouched(study):
    study.add_books([book("Shore", "Poet A", SHORE)])
    cypher(study, "MATCH (s:VersehueStudy) SET s.format = s.format + 1")
    before = snapshot(study)
    with pytest.raises(VersehueError, match="newer versehue"):
        study.add_books([book("Orchard", "Poet B", ORCHARD)])
    assert snapshot(study) == before
