import re
import threading

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import versehue
from tests import samples, support
from tests.app.web.conftest import client_of
from versehue.app.web import reading_room
from versehue.cypher.library import literal, named_queries
from versehue.errors import VersehueError
from versehue.scope import Lens, Selection

A = Selection(author="Poet A")


def books():
    return [samples.random_book("Fields", "Poet A", 1), samples.random_book("Harbors", "Poet B", 2)]


@pytest.fixture
def loaded(study):
    samples.random_lexicon("sample", 3)
    study.use_lexicon("sample")
    study.add_books(books())
    return study


def rows(frame, *columns):
    return [tuple(row) for row in frame[list(columns)].round(9).to_numpy()]


@pytest.mark.parametrize("lens", [Lens(), Lens(0.5, "equal", "evoked", "observed")])
def test_named_queries_agree_with_the_studys_methods(loaded, lens):
    loaded.rank(thresholds=[0.1], normalizer="hits")
    loaded.use_lens(lens)
    loaded.rank(normalizer="hits")
    poem = loaded.poems("red")["id"][0]

    def same(name, expected, *columns, **parameters):
        assert sorted(rows(loaded.query(name, parameters), *columns)) == sorted(rows(expected, *columns))
        assert len(expected)

    same("poems-by-color", loaded.poems("red", limit=5), "id", "author", "score", color="RED", limit=5)
    same("why", loaded.contributions(Selection(ids=[poem]), ["red"]), "lemma", "weight", poem=poem, color="red")
    same("ranks", loaded.rank(A), "color", "birank", "share", author="poet a")
    same("central-poems", loaded.rank(A, of_works=True), "id", "birank", author="Poet A")
    same("neighbors", loaded.similar("Fields 0", A, limit=20), "id", "similarity", poem="Fields 0")
    words = loaded.color_words(A, limit=20).query("color == 'grey'")
    same("poet-words", words, "lemma", "frequency", "weight", author="Poet A", color="gray")
    weights = loaded.weights(A, Lens(1.7)).reset_index().melt("id", var_name="color", value_name="weight")
    same("projection", weights.query("weight > 0"), "id", "color", "weight", author="Poet A", threshold=1.7)

    first, second = (loaded.vocabulary(Selection(author=p)).set_index("lemma")["frequency"] for p in loaded.authors())
    shared = loaded.query("shared-words", {"author": "Poet A", "other": "Poet B", "limit": 99})
    colored = set(loaded.contributions(A)["lemma"])
    expected = {(lemma, first[lemma], second[lemma]) for lemma in colored if lemma in second}
    assert set(rows(shared, "lemma", "by_author", "by_other")) == expected

    counts = sorted((-words["moon"], work) for work, words in loaded.counts().items() if "moon" in words)
    assert [(-n, work) for n, work in rows(loaded.uses("Moons", 3), "frequency", "id")] == counts[:3]

    stored = loaded.poem(poem)
    pasted = loaded.tint(stored.text)
    assert pasted.tints == stored.tints
    assert rows(pasted.words, "lemma", "color", "weight") == rows(stored.words, "lemma", "color", "weight")


def test_each_named_query_declares_the_parameters_that_it_uses():
    for query in named_queries().values():
        assert "$" not in query.filled(dict.fromkeys(query.parameters, 1))
        assert all(f"${name}" in query.text for name in query.parameters)


def test_the_command(loaded, cli, tmp_path):
    assert [row["name"] for row in cli.json("query")] == list(named_queries())
    assert len(cli.json("query", "poems-by-color", "color=red", "--param", "limit=2")) == 2
    assert "add --write" in cli.error("query", "MATCH (w:Work) SET w.form = 'ode'")
    (tmp_path / "own.cypher").write_text("// Mine\nCREATE (n:Note {n: $n + 1, s: $s}) RETURN n;\n", encoding="utf-16")
    done = cli("query", tmp_path / "own.cypher", "n=1", "s==1+1", "--write", "--format", "csv")
    assert done.stdout == "n.n,n.s\n2,'=1+1\n"
    assert "1 nodes created" in done.stderr


def test_mistakes_are_named(loaded):
    for text, parameters, words in [
        ("poems-by-colour", {}, "Did you mean 'poems-by-color'"),
        (" \n", {}, "is empty"),
        ("why", {"color": "red"}, "Add: poem="),
        ("poets", {"limit": 1}, "no parameter 'limit'"),
        ("color-words", {"color": "rde"}, "Did you mean 'red'"),
        ("color-words", {"color": "red", "limit": -1}, "whole number"),
        ("projection", {"author": "Poet A", "threshold": "x"}, "is a number"),
        ("word-colors", {"word": "zebra"}, "No poem here"),
        ("MATCH (n RETURN n", {}, "Invalid input"),
        ("RETURN $n", {}, "Expected parameter"),
        ("RETURN $n", {"n": 10**30}, "cannot take"),
    ]:
        with pytest.raises(VersehueError, match=words):
            loaded.query(text, parameters)


def test_results_are_flat_and_text_stays_text(loaded):
    found = loaded.query(
        "MATCH path = (w:Work {title: 'Fields 0'})<-[:WROTE]-(a) UNWIND [1, null] AS n "
        "RETURN path, a, n, date('1916-01-02') AS day, [1, 2] AS list"
    )
    assert list(found.columns) == ["path", "a.key", "a.name", "n", "day", "list"]
    assert found.iloc[0].tolist()[::2] == ["(Fields 0)<-[WROTE]-(Poet A)", "Poet A", "1916-01-02"]
    assert found["n"].dtype == "Int64"
    assert list(loaded.query("MATCH (n:Nothing) RETURN n, n.x AS x").columns) == ["n", "x"]

    @settings(max_examples=15, suppress_health_check=[HealthCheck.differing_executors])
    @given(st.text("\\\"'u02$`\n é🔥", max_size=12))
    @example('\\u0022 + "')
    def written_out(text):
        assert loaded.query(f"RETURN {literal(text)} AS text")["text"][0] == text

    written_out()


def test_the_server_keeps_a_query_read_only(loaded):
    before = samples.snapshot(loaded)
    for text in (
        "MATCH (n) DETACH DELETE n",
        "CALL () { CREATE (:Note) } RETURN 1",
        "CALL () { CREATE (:Note) } IN TRANSACTIONS",
        "CALL db.createLabel('Note')",
        "CREATE INDEX note FOR (n:Note) ON (n.x)",
        "CREATE USER visitor SET PASSWORD 'a long password'",
    ):
        with pytest.raises(VersehueError):
            loaded.query(text)
    with pytest.raises(VersehueError, match="zero"):
        loaded.query("MATCH (w:Work) SET w.year = 1 WITH w RETURN 1 / (w.year - 1)", write=True)
    assert samples.snapshot(loaded) == before
    assert loaded.query("SHOW USERS")["user"].tolist() == ["neo4j"]


def test_nothing_derived_is_stale_after_a_write(loaded):
    pristine = samples.snapshot(loaded)
    loaded.communities()
    loaded.query("MATCH (w:Work {title: 'Fields 0'}) DETACH DELETE w", write=True)
    assert "Fields 0" not in set(loaded.rank(of_works=True)["title"])
    assert loaded.query("communities").empty
    loaded.query("MATCH (w:Work {title: 'Fields 1'}) SET w.text = 'wolf wolf'", write=True)
    assert {"wolf": 2} in loaded.counts().values()
    loaded.add_books(books())
    assert "Fields 0" in set(loaded.works()["title"]) and {"wolf": 2} in loaded.counts().values()
    text = books()[0].poems[1].text
    loaded.query("MATCH (w:Work {title: 'Fields 1'}) SET w += $edit", {"edit": {"text": text}}, write=True)
    assert samples.snapshot(loaded) == pristine

    link = "MATCH (w:Word {term: 'wolf'}), (c:Color {name: 'red'}) CREATE (w)-[:EVOKES {z: 500.0}]->(c)"
    assert loaded.query(link, write=True).attrs["changes"] == {"relationships_created": 1, "properties_set": 1}
    assert loaded.poems("red")["words"][0].startswith("wolf")
    assert loaded.query("ranks", {"author": "Poet A"})["color"][0] == "red"

    assert loaded.query("CREATE INDEX note FOR (n:Note) ON (n.x)", write=True).attrs["changes"] == {"indexes_added": 1}
    loaded.query("DROP INDEX note", write=True)
    loaded.query("MATCH (n) DETACH DELETE n", write=True)
    assert loaded.works().empty


def test_a_slow_read_holds_up_nobody(loaded):
    def read():
        with pytest.raises(VersehueError):
            loaded.query("UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS slow RETURN max(a + slow)")

    (reader := threading.Thread(target=read)).start()
    listed = "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery STARTS WITH 'UNWIND'"
    while not (found := samples.cypher(loaded, listed)):
        assert reader.is_alive()
    with versehue.open() as other:
        assert len(other.poems("red"))
    assert reader.is_alive()
    samples.cypher(loaded, "TERMINATE TRANSACTION $id", id=found[0][0])
    reader.join()


def test_passages_cut_a_paragraph_at_spaces_and_count_lines_as_the_page_does(loaded):
    paragraph = f"{'and so on ' * 20}the Moons over snow, {'and so forth ' * 20}snow"
    loaded.add_books([samples.book("Prose", "Poet C", {"Prose": f"Snow\n\n  First moss\n{paragraph}"})])
    poem = loaded.poem("Prose").id
    assert vars(loaded.passages({poem: ["moss"]})[poem]) == {"line": 2, "text": "First moss", "marks": ((6, 10),)}
    cut = loaded.passages({poem: ["moon", "snow"]})[poem]
    assert cut.line == 3 and cut.text.startswith("… ") and cut.text.endswith(" …") and len(cut.text) < 150
    assert [cut.text[start:end] for start, end in cut.marks] == ["Moons", "snow"]
    assert loaded.passages({poem: ["wolf"]}) == {}


def test_the_page_of_an_empty_study_and_of_another_palette(study):
    client = client_of(reading_room.create_app(study))
    assert "Drop files or a folder here" in client.get("/").text
    for page in reading_room.PAGES:
        if "<" not in page.path:
            answer = client.get(f"{page.path}?color=red&a=1900&b=rest")
            assert answer.status_code in (200, 400, 404) and "versehue ingest" not in answer.text, page.path
    assert "Drop some in" in client.get("/poets").text
    assert client.post("/api/paste", data={"text": "scarlet"}).json["tints"][0]["color"] == "red"

    samples.lexicon_of("odd", {"moss": {'sea "green"': 3}}, {'sea "green"': "#2e8b57", "bone": "#f9f6ee"})
    study.use_lexicon("odd")
    study.add_books([samples.book("Moss", "Poet A", {"Moss": "moss on stone"})])
    assert "--color: #2e8b57" in client.get(re.search(r'/colors.css[^"]*', client.get("/").text)[0]).text
    for path in (
        "/",
        '/poems?color=sea "green"',
        "/poems/Moss",
        "/poets",
        "/poets/Poet A",
        "/palette?author=A",
        "/words/moss",
    ):
        assert "sea &#34;green&#34;" in client.get(path).text


def test_object_models(loaded):
    support.package("py2neo")
    from versehue.graph.objects import Color, Word, Work

    samples.cypher(loaded, "CREATE (:Color {name: 'red'}), (:Color {name: 'theirs'})")
    objects, poem = loaded.objects(), loaded.poem("Fields 0")
    assert {color.name: color.hex for color in objects.match(Color)} == loaded.colors()
    work = objects.get(Work, poem.id)
    assert work.text == poem.text
    assert {word.lemma: work.words.get(word, "frequency") for word in work.words} == loaded.counts()[poem.id]
    assert {color.name for color in work.colors} == set(poem.words["color"])
    assert work in objects.get(Word, poem.tints[0].lemma).works
    with pytest.raises(VersehueError, match="write=True"):
        objects.save(work)
