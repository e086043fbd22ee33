"""A poem keeps its id and its annotations through ordinary corrections, and nothing goes that should not."""

import csv
import random
import shutil
from collections import Counter

import pytest

from tests.conftest import wipe
from tests.samples import NOUNS, book, cypher, random_lexicon
from versehue import VersehueError
from versehue.ingest.plan import make_plan
from versehue.ingest.stored import Stored
from versehue.scope import Selection


def verse(seed):
    rng = random.Random(seed)
    return "\n".join(f"the {rng.choice(NOUNS)} and {rng.choice(NOUNS)} of {rng.choice(NOUNS)}," for _ in range(6))


def table(path, rows, headings=("poet", "title", "text")):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([headings, *rows])
    return path


def singles(folder, seeds):
    folder.mkdir(parents=True)
    for seed in seeds:
        (folder / f"poem {seed}.txt").write_text(verse(seed))
    return folder


def annotate(study):
    """Each work that has none gets a property, a label and a node, all of which hold its text of the moment."""
    cypher(
        study, "MATCH (w:Work) WHERE w.note IS NULL SET w:Read, w.note = w.text CREATE (:Note {of: w.text})-[:ON]->(w)"
    )


def notes(study):
    return dict(cypher(study, "MATCH (n:Note)-[:ON]->(w:Work:Read) WHERE n.of = w.note RETURN w.text, w.note"))


def assert_annotated(study, seeds):
    assert notes(study) == {verse(seed): verse(seed) for seed in seeds}
    assert len(study.works()) == len(seeds)


def test_an_empty_list_selects_nothing(study):
    study.add_books([book("Shore", "Poet A", {"Tide": verse(1)})])
    for nothing in (Selection(ids=[]), Selection(author=[]), Selection(collection=()), Selection(where={"year": []})):
        assert study.remove(nothing).empty and study.works(nothing).empty
        for question in (study.rank, study.sweep, study.timeline, study.palette, lambda s: study.poems("red", s)):
            with pytest.raises(VersehueError, match="Nothing is selected"):
                question(nothing)
    assert study.remove(Selection(ids=study.works().query("year == 1")["id"])).empty
    assert len(study.works()) == 1


def test_notes_stay_with_poems_of_one_title_and_the_one_that_goes_is_named(study, tmp_path, cli):
    rows = [("Poet A", "Song", verse(seed)) for seed in range(3)]
    study.ingest(table(tmp_path / "t.csv", rows))
    annotate(study)
    ids = list(study.works()["id"])
    table(tmp_path / "t.csv", [*rows[1:], ("Poet A", "Song", verse(9))])
    plan = study.plan(tmp_path / "t.csv")
    assert ([step.id for step in plan.removed], len(plan.added), list(study.works()["id"])) == (ids[:1], 1, ids)
    assert Counter(row["change"] for row in cli.json("ingest", "poems", tmp_path / "t.csv", "--plan")) == {
        "unchanged": 2,
        "added": 1,
        "removed": 1,
    }
    said = cli("ingest", "poems", tmp_path / "t.csv").stderr
    assert f"Song (Poet A, t; {ids[0]})" in said and "annotations on 1" in said
    assert list(study.works()["id"])[:2] == ids[1:] and notes(study) == {verse(s): verse(s) for s in (1, 2)}
    assert "1 poem(s) restored" in cli("undo").stderr
    assert_annotated(study, range(3))


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 50])
def test_a_file_that_fails_keeps_its_poem_and_a_deleted_one_does_not(study, tmp_path, content):
    folder = singles(tmp_path / "poems", range(6))
    study.ingest(folder, author="Poet A")
    annotate(study)
    (folder / "poem 1.txt").write_bytes(content)
    (folder / "poem 2.txt").unlink()
    with pytest.raises(VersehueError, match=r"poem 1\.txt"):
        study.ingest(folder)
    assert_annotated(study, [0, 1, 3, 4, 5])


def test_options_are_remembered_and_new_ones_move_the_book(study, tmp_path):
    path = table(tmp_path / "t.csv", [(f"P{seed}", verse(seed)) for seed in range(3)], ("title", "text"))
    study.ingest(path, author="Poet A", year=1912, collection="Shore")
    annotate(study)
    cypher(study, "MATCH (a:Author), (c:Collection) SET a.born = 1870, c.shelf = 3")
    before = study.works()
    assert study.ingest(path).books == {"unchanged": 1} and study.works().equals(before)
    assert len(study.ingest(path, author="Poet B").plan.moved) == 3
    assert study.works().equals(before.assign(author="Poet B"))
    table(path, [(f"P{seed}", verse(seed)) for seed in range(4)], ("title", "text"))
    study.ingest(path)
    assert set(map(tuple, study.works()[["author", "collection", "year"]].to_numpy())) == {("Poet B", "Shore", 1912)}
    assert len(notes(study)) == 3
    assert cypher(study, "MATCH (a:Author), (c:Collection) RETURN a.born, c.shelf") == [(1870, 3)]


def test_an_unsigned_folder_that_moves_and_is_then_signed_is_one_book(study, tmp_path):
    study.ingest(singles(tmp_path / "old", range(5)))
    annotate(study)
    moved = (tmp_path / "old").rename(tmp_path / "new")
    study.ingest(moved)
    study.ingest(moved, author="Poet A")
    assert_annotated(study, range(5))
    assert (study.authors(), set(study.works()["collection"])) == (["Poet A"], {"new"})


def test_a_poem_whose_file_moves_to_another_folder_is_moved(study, tmp_path):
    first, second = singles(tmp_path / "a", range(4)), singles(tmp_path / "b", range(4, 8))
    study.ingest(first, second, author="Poet A")
    annotate(study)
    (first / "poem 0.txt").rename(second / "poem 0.txt")
    assert len(study.ingest(second).plan.moved) == 1
    assert_annotated(study, range(8))


@pytest.mark.parametrize("new_place", ["t.csv", "elsewhere/t.csv", "renamed.csv"])
def test_a_poets_deleted_rows_go_wherever_the_table_now_is(study, tmp_path, new_place):
    rows = [(f"Poet {'AAB'[seed % 3]}", f"Book {seed % 3}", f"P{seed}", verse(seed)) for seed in range(9)]
    headings = ("poet", "collection", "title", "text")
    study.ingest(table(tmp_path / "t.csv", rows, headings))
    (tmp_path / "t.csv").unlink()
    study.ingest(table(tmp_path / new_place, [row for row in rows if row[0] == "Poet A"], headings))
    assert (study.authors(), len(study.works())) == (["Poet A"], 6)


def test_part_of_a_table_or_a_reprint_saved_apart_removes_nothing(study, tmp_path):
    rows = [(f"Poet {'AAB'[seed % 3]}", "Poems", f"P{seed}", verse(seed)) for seed in range(9)]
    headings = ("poet", "collection", "title", "text")
    study.ingest(table(tmp_path / "t.csv", rows, headings))
    own = [row for row in rows if row[0] == "Poet A"]
    study.ingest(table(tmp_path / "part/t.csv", own, headings))
    study.ingest(table(tmp_path / "s.csv", [(poet, "Selected", *rest) for poet, _, *rest in own[:5]], headings))
    assert (len(study.works()), len(study.works(repeats=False))) == (14, 9)


def test_what_she_set_in_cypher_outlasts_a_change_to_something_else(study, tmp_path):
    study.ingest(table(tmp_path / "t.csv", [("Poet A", "One", verse(1))]))
    cypher(study, "MATCH (w:Work) SET w.year = 1900, w.genre = 'ode'")
    study.ingest(table(tmp_path / "t.csv", [("Poet A", "First", verse(1) + "\nthe sun")]))
    assert study.works()[["title", "year", "genre"]].to_numpy().tolist() == [["First", 1900, "ode"]]


def test_a_book_is_removed_only_by_its_whole_title(study, cli):
    titles = [("Collected Poems", "Poet A"), ("Collected Poems", "Poet B")]
    study.add_books(book(title, poet, {"One": verse(poet)}) for title, poet in titles)
    said = cli.error("remove", "--collection", "Poems")
    assert "Collected Poems (Poet A); Collected Poems (Poet B)" in said
    assert "--author" in cli.error("remove", "--collection", "collected poems")
    assert len(study.remove(Selection("Poet A", "Collected Poems"))) == len(study.works()) == 1


def test_columns_that_would_clash_are_all_kept(study, tmp_path):
    study.ingest(
        table(tmp_path / "t.csv", [("A", verse(1), 7, 8, "ode")], ("poet", "text", "id", "id_column", "genre"))
    )
    assert study.works()[["id_column_column", "id_column", "genre"]].to_numpy().tolist() == [["7", "8", "ode"]]


def test_an_overlong_name_gets_a_clear_line(study, tmp_path, cli):
    path = table(tmp_path / "t.csv", [("Poet " * 2000, "One", verse(1))])
    assert "may have 1,000 characters" in cli.error("ingest", "poems", path)
    with pytest.raises(VersehueError, match="may have 1,000 characters"):
        study.add_books([book("Shore", "Poet " * 2000, {"One": verse(1)})])
    study.add_books([book("Shore", "Poet A", {"Long " * 3000: verse(1)})])
    assert study.poem("Long " * 3000).text == verse(1)


def test_a_plan_needs_no_server():
    plan = make_plan([book("Shore", "Poet A", [("Song", verse(1)), ("Song", verse(2))])], Stored(), lambda _: {})
    assert len({step.id for step in plan.added}) == 2 and plan.notes() == ["Poems: 2 added."]


class Shelf:
    """A table and a folder of single poems, which a scholar keeps correcting. A poem is known by its seed."""

    def __init__(self, root, rng):
        self.root, self.rng, self.fresh = root, rng, iter(range(100, 1000))
        self.names, self.broken = {"table": "t.csv", "folder": "f"}, set()
        self.poems = {seed: self.poem(seed, "table" if seed % 2 else "folder") for seed in range(12)}

    def poem(self, seed, place):
        return {"place": place, "poet": self.rng.choice(["Poet A", "Poet B"]), "title": "Song", "text": verse(seed)}

    def change(self):
        seed, new = self.rng.choice(sorted(self.poems.keys() - self.broken)), next(self.fresh)
        poem = self.poems[seed]
        is_spare = sum(other["place"] == poem["place"] for s, other in self.poems.items() if s not in self.broken) > 4
        match self.rng.choice(["edit", "title", "poet", "add", "delete", "move", "rename", "break", "mend"]):
            case "edit":
                lines = poem["text"].split("\n")
                lines[self.rng.randrange(6)] = verse(new).split("\n")[0]
                poem["text"] = "\n".join(lines)
            case "title":
                poem["title"] = f"Ode {new}"
            case "poet":
                poem["poet"] = "Poet C"
            case "add":
                self.poems = {new: self.poem(new, poem["place"])} | self.poems
            case "delete" if is_spare:
                del self.poems[seed]
            case "move" if is_spare:
                poem["place"] = "table" if poem["place"] == "folder" else "folder"
            case "rename":
                self.names[poem["place"]] = f"{new}.csv" if poem["place"] == "table" else f"{new}"
            case "break" if is_spare and poem["place"] == "folder":
                self.broken.add(seed)
            case "mend":
                self.broken = set()

    def write(self):
        shutil.rmtree(self.root, ignore_errors=True)
        rows = [(p["poet"], p["title"], p["text"]) for p in self.poems.values() if p["place"] == "table"]
        (folder := self.root / self.names["folder"]).mkdir(parents=True)
        for seed, poem in self.poems.items():
            if poem["place"] == "folder":
                (folder / f"{seed}.txt").write_text("" if seed in self.broken else poem["text"])
        return table(self.root / self.names["table"], rows), folder


def contents(study):
    """The graph without its ids, which tell of its history."""
    works = """MATCH (a:Author)-[:WROTE]->(w:Work)-[:IN]->(c:Collection)
               RETURN a.name, c.title, w.title, w.text, w.position, w.tokens,
               COLLECT { MATCH (w)-[e:CONTAINS]->(n) RETURN [n.term, e.frequency] ORDER BY n.term },
               COLLECT { MATCH (w)-[e:HAS_COLOR]->(n) RETURN [n.name, e.weight, e.score] ORDER BY n.name },
               [(:Analysis)-[e:RANKS]->(w) | round(e.birank, 9)]"""
    nodes = "MATCH (n:Versehue&!VersehueUndo&!VersehueAside&!Work) RETURN labels(n), n.term, n.name"
    return sorted(map(repr, cypher(study, works))), sorted(map(repr, cypher(study, nodes)))


@pytest.mark.parametrize("seed", range(3))
def test_any_history_ends_as_a_clean_ingest_with_every_note_in_place(study, server, tmp_path, seed):
    rng = random.Random(seed)
    shelf, first_texts = Shelf(tmp_path / "shelf", rng), {}
    random_lexicon("noise", 1)

    def ingest():
        try:
            study.ingest(*shelf.write())
        except VersehueError as error:
            assert shelf.broken and "is empty" in str(error)
        annotate(study)
        for known, poem in shelf.poems.items():
            first_texts.setdefault(known, poem["text"])
        assert notes(study) == {poem["text"]: first_texts[known] for known, poem in shelf.poems.items()}
        assert len(study.works()) == len(shelf.poems)

    study.use_lexicon("noise")
    ingest()
    for _ in range(14):
        before = contents(study), notes(study), list(study.works()["id"])
        shelf.change()
        if rng.random() < 0.25:
            study.remove(Selection(ids=rng.sample(before[2], 5)))
            study.undo()
            assert (contents(study), notes(study), list(study.works()["id"])) == before
        ingest()
        if rng.random() < 0.3 and contents(study) != before[0]:
            study.undo()
            assert (contents(study), notes(study), list(study.works()["id"])) == before
            ingest()
    shelf.broken = set()
    ingest()
    after = contents(study)
    wipe(server)
    study.use_lexicon("noise")
    study.ingest(*shelf.write())
    assert contents(study) == after
