"""Whatever a scholar adds to the graph outlasts changes, `undo` and a backup."""

import pytest

from tests.conftest import wipe
from tests.faults import stopping_after
from tests.samples import book, cypher, lexicon_of, random_book, random_lexicon, snapshot
from versehue import VersehueError
from versehue.graph import connection, journal
from versehue.scope import Lens, Selection

EVERYWHERE = """
MATCH (w:Work {title: 'One 1'}), (other:Work {title: 'Two 0'}), (red:Color {name: 'red'}), (s:VersehueStudy)
CALL (w) { MATCH (w)-[e]-(n) WHERE NOT n:Community SET e.seen = true, n.near = 1, n:Marked }
CALL (w) { MATCH (w)-[:CONTAINS]->()-[e:EVOKES]->() SET e.doubt = 0.5 }
SET w.when = date('1916-01-02'), w.at = point({latitude: 42.3, longitude: -71.1}), s.purpose = 'thesis',
    w.times = [datetime('2027-01-04T10:00:00.123456789[Europe/Paris]')], w.spent = duration('P1M2DT3.5S'),
    w.local = localdatetime('2027-01-04T10:00'), w.hour = time('10:00+02:00'), w.`odd ``name` = ['a', 'b']
CREATE (w)-[:CONTAINS {as: 'quotation'}]->(other), (w)-[:EVOKES]->(red), (w)-[:ECHOES]->(w),
       (note:Note:Draft {text: 'mine'})-[:ON {line: 3}]->(w), (note)-[:ON {line: 3}]->(w),
       (note)-[:CITES]->(:Source {year: 1920})<-[:WROTE]-()
"""


@pytest.fixture
def annotated(study):
    random_lexicon("noise", 7)
    study.use_lexicon("noise")
    study.add_books([random_book("One", "Poet A", 1, 4, 20), random_book("Two", "Poet B", 2, 4, 20)])
    cypher(study, EVERYWHERE)
    return study


def test_undo_gives_all_of_it_back(annotated):
    before = snapshot(annotated)
    annotated.remove(Selection("Poet A"))
    assert cypher(annotated, "MATCH (:Note)--(w:Work) RETURN w") == []
    annotated.remove(Selection())
    assert list(annotated.undo()["change"]) == ["restored"] * 4
    annotated.undo()
    assert snapshot(annotated) == before
    annotated.undo()
    assert annotated.works().empty
    with pytest.raises(VersehueError, match="no ingest or removal"):
        annotated.undo()
    annotated.add_books([random_book("One", "Poet A", 1, 4, 20), random_book("Two", "Poet B", 2, 4, 20)])
    assert snapshot(annotated) == before


def test_another_lexicon_lens_or_set_of_communities_loses_none_of_it(annotated):
    annotated.communities()
    cypher(annotated, "MATCH (c:Community {number: 1}) SET c.reading_of_mine = 'the sea'")
    before = snapshot(annotated)
    lexicon_of("few", {"blood": {"green": 3}}, {"green": "#00ff00"})
    annotated.use_lexicon("few")
    annotated.use_lens(Lens(2))
    assert list(annotated.colors()) == ["green"]
    annotated.use_lens(Lens(1.282))
    annotated.use_lexicon("noise")
    annotated.communities()
    assert snapshot(annotated) == before


def test_a_backup_holds_all_of_it_and_a_restore_doubles_nothing(annotated, server, tmp_path):
    cypher(annotated, "CREATE (:Unrelated)")
    before = snapshot(annotated)
    annotated.backup(tmp_path / "all.versehue")
    annotated.restore(tmp_path / "all.versehue", replace=True)
    assert snapshot(annotated) == before
    annotated.remove(Selection("Poet A"))
    annotated.backup(tmp_path / "aside.versehue")
    for name in ("all", "aside"):
        wipe(server)
        annotated.restore(tmp_path / f"{name}.versehue")
        annotated.add_books([random_book("One", "Poet A", 1, 4, 20)])
        cypher(annotated, "CREATE (:Unrelated)")
        assert snapshot(annotated) == before


def test_another_poem_under_a_removed_ones_name_inherits_nothing(annotated):
    annotated.remove(Selection("Poet A"))
    annotated.add_books([random_book("One", "Poet A", 5, 4, 20)])
    assert cypher(annotated, "MATCH (w:Work) WHERE w.when IS NOT NULL OR EXISTS { (:Note)--(w) } RETURN w") == []


def test_undo_keeps_only_what_changed_and_reads_again_under_new_overrides(study, tmp_path, monkeypatch):
    poems = {f"Poem {n}": "snow on the hill " * 500 + word for n, word in enumerate(["ash", "barn", "coal"])}
    study.add_books([book("One", "Poet A", poems)])
    kept = []
    add = journal.add
    monkeypatch.setattr(journal, "add", lambda tx, data: (kept.append(data), add(tx, data)))
    study.add_books([book("One", "Poet A", poems | {"Poem 1": "snow on the hill and the barn"})])
    assert [record["id"] for part in kept for record in part.get("changed", ())] == [study.works()["id"][1]]
    (tmp_path / "own.txt").write_text("stopwords: hill")
    study.use_overrides(tmp_path / "own.txt")
    study.undo()
    assert list(study.counts(Selection(where={"title": "Poem 1"})).values()) == [{"barn": 1, "snow": 500}]


@pytest.mark.parametrize("commits", [3, 9, 16])
def test_a_change_that_is_stopped_is_whole_or_not_at_all(annotated, monkeypatch, commits):
    before = snapshot(annotated)
    monkeypatch.setattr(connection, "EDGES_A_TRANSACTION", 60)
    corrected = [random_book("One", "Poet C", 1, 2, 20), random_book("Three", "Poet A", 3, 9, 20)]
    for change in (lambda: annotated.add_books(corrected), lambda: annotated.remove(Selection())):
        with stopping_after(commits), pytest.raises(KeyboardInterrupt):
            change()
        assert snapshot(annotated) != before
        annotated.rank()
        assert snapshot(annotated) == before
    annotated.remove(Selection())
    with stopping_after(commits), pytest.raises(KeyboardInterrupt):
        annotated.undo()
    annotated.rank()
    assert snapshot(annotated) == before
