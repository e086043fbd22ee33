"""Groups, metadata and merged poets are the scholar's own: they outlast ingests and undoing, and travel in backups."""

import pandas as pd
import pytest

from tests.conftest import wipe
from tests.samples import cypher, random_book, random_lexicon
from versehue import VersehueError
from versehue.scope import Selection

ROWS = """author,title,year,form,text
Angelina Grimke,Dusk,1920,song,"The rain on the river, the moon on the hill"
Angelina Grimke,Dawn,1921,ode,"The sun on the wheat, the crow in the corn"
Angeline Grimke,Snow,1922,song,"The snow on the stone, the smoke in the sky"
Bea Brook,Wine,1910,song,"The wine and the plum, the grape and the berry"
Cy Coal,Ash,1911,ode,"The ash and the ember, the coal and the flame"
"""


@pytest.fixture
def table(study, tmp_path):
    random_lexicon("noise", 7)
    study.use_lexicon("noise")
    (tmp_path / "poems.csv").write_text(ROWS)
    study.ingest(tmp_path / "poems.csv")
    return tmp_path / "poems.csv"


def titles(study, **selection):
    return set(study.works(Selection(**selection))["title"])


def write(folder, text):
    (folder / "about.csv").write_text(text)
    return folder / "about.csv"


def test_a_group_is_taken_wherever_a_poet_or_a_column_is(study, table, cli):
    cli("group", "add", "Night School", "Brook", "coal")
    study.save_group("Early Odes", Selection(where="form=ode", years=(1900, 1920)), "1922")
    assert titles(study, group="night school") == titles(study, where="group=Night School") == {"Wine", "Ash"}
    assert titles(study, where="group!=Early Odes") == {"Dusk", "Dawn", "Wine"}
    assert titles(study, where="group=") == {"Dusk", "Dawn"}
    for command in ("rank", "sweep", "signature", "amount", "tone"):
        assert {row["group"] for row in cli.json(command, "--by", "group")} == {"Night School", "Early Odes"}
    assert {row["author"] for row in cli.json("amount", "--group", "Night School")} == {"Bea Brook", "Cy Coal"}
    found = study.compare("night school", "rest")
    assert (found["a"][0], found["poems_a"][0], found["poems_b"][0]) == ("Night School", 2, 3)
    assert "Night School" in [text.get_text().split(" (")[0] for text in study.figure("tree", by="group").axes[1].texts]
    assert set(study.table("groups")["group"]) == {"Night School", "Early Odes"}


def test_a_group_follows_its_poets(study, table):
    study.save_group("Pair", "Brook", "Coal")
    study.add_books([random_book("Later", "Bea Brook", 1, 1), random_book("Other", "Cy Coal Black", 2, 1)])
    study.remove(Selection("Cy Coal"))
    assert titles(study, group="Pair") == {"Wine", "Later 0"}
    assert study.groups().attrs["notes"] == ["In Pair, Cy Coal has no poems now."]
    study.undo()
    study.save_group("Wider", "Pair", Selection(ids=study.poem("Dusk").id))
    study.save_group("PAIR", "Coal Black", replace=True)
    assert study.groups()[["group", "poems"]].to_numpy().tolist() == [["Pair", 1], ["Wider", 4]]
    study.delete_group("pair")
    assert list(study.groups()["group"]) == ["Wider"]


def test_mistakes_get_a_line_that_names_the_cause(study, table, tmp_path):
    for ask, cause in (
        (lambda: study.rank(by="group"), "no groups"),
        (lambda: study.save_group("Brook", "Coal"), "already means a poet"),
        (lambda: study.save_group("1910s", "Coal"), "cannot name"),
        (lambda: study.save_group("a=b", "Coal"), "cannot name"),
        (lambda: study.save_group("Empty"), "Say who"),
        (lambda: study.save_group("Pair", "Brook", "Cole"), "Cy Coal"),
        (lambda: study.add_metadata(write(tmp_path, "school,born\nx,1880")), "what its rows are of"),
        (lambda: study.add_metadata(write(tmp_path, "poet,born\nNobody,1880")), "No row"),
        (lambda: study.add_metadata(write(tmp_path, "poet,born\nBrook,1880\nBea Brook,1881")), "row 3.*another born"),
        (lambda: study.add_metadata(write(tmp_path, "poet,year\nBrook,soon")), "row 2: 'soon' is no year"),
        (lambda: study.remove_metadata("form"), "no metadata"),
        (lambda: study.merge_poets("Brook", "Bea Brook"), "already"),
        (lambda: study.unmerge_poet("Brook"), "None is merged"),
    ):
        with pytest.raises(VersehueError, match=cause):
            ask()
    assert study.groups().empty and study.metadata().empty


def test_metadata_by_poet_book_and_poem(study, table, tmp_path, cli):
    study.add_books([random_book("Embers", "Cy Coal", 1, 2)])
    said = cli(
        "metadata", "add", write(tmp_path, "Poets\n\nPoet;School;Form\nBrook;river;\nCOAL, CY;fire;lyric\nZed;x;\n")
    ).stderr
    assert "form, school to 2 poet(s)" in said and "6 (Zed)" in said
    study.add_metadata(write(tmp_path, "book,year,school\nEmbers,c. 1930,late fire"))
    study.add_metadata(write(tmp_path, "title,poet,school\nEmbers 1,Coal,own"))
    works = study.works().set_index("title")
    assert list(works["school"][["Wine", "Ash", "Embers 0", "Embers 1"]]) == ["river", "fire", "late fire", "own"]
    assert list(works["form"][["Wine", "Ash"]]) == ["song", "lyric"]
    assert titles(study, years=(1930, 1930)) == {"Embers 0", "Embers 1"} and titles(study, where="school=river") == {
        "Wine"
    }
    assert 1930 in set(study.timeline(step=10)["start"]) and "(none)" in set(study.amount(by="school")["school"])
    study.add_books([random_book("Later", "Bea Brook", 2, 1)])
    assert titles(study, where="school=river") == {"Wine", "Later 0"}
    study.remove_metadata("Form")
    assert study.works().set_index("title")["form"]["Ash"] == "ode" and set(study.metadata()["column"]) == {
        "school",
        "year",
    }


def test_a_table_of_works_with_one_more_column_adds_only_that(study, table, tmp_path):
    study.table("works").assign(count=list("abcde")).to_csv(tmp_path / "works.csv", index=False)
    assert study.add_metadata(tmp_path / "works.csv") == ["Added count to 5 poem(s)."]
    assert list(study.amount(by="count")["count_column"].unique()) == list("abcde")


def test_merged_poets_keep_ids_and_annotations_and_can_be_parted(study, table, cli):
    assert study.spellings().to_numpy().tolist() == [["Angelina Grimke", "Angeline Grimke", "alike"]]
    ids = dict(zip(*map(study.works().get, ("title", "id")), strict=True))
    cypher(
        study,
        "MATCH (a:Author {name: 'Angeline Grimke'})-[:WROTE]->(w) "
        "SET w.note = 'mine', a.born = 1880, a.seen = 'x' CREATE (a)-[:KNEW]->(:Friend)",
    )
    cypher(study, "MATCH (a:Author {name: 'Angelina Grimke'}) SET a.seen = 'y'")
    study.save_group("Hers", "Angeline Grimke")
    assert "differed in seen" in cli("merge", "Angeline Grimke", "Angelina Grimke").stderr
    assert dict(zip(*map(study.works().get, ("title", "id")), strict=True)) == ids
    assert titles(study, author="Angeline Grimke") == titles(study, group="Hers") == {"Dusk", "Dawn", "Snow"}
    found = cypher(study, "MATCH (:Friend)<-[:KNEW]-(a)-[:WROTE]->(w {note: 'mine'}) RETURN a.name, a.born, a.seen")
    assert found == [("Angelina Grimke", 1880, "y")] and set(study.rank()["author"]) == set(study.authors())
    assert len(study.rank(Selection("Grimke"), of_works=True)) == 3
    cli("merge", "--undo", "Angeline Grimke")
    assert titles(study, author="Angeline Grimke") == {"Snow"}
    assert cypher(study, "MATCH (a:Author {name: 'Angeline Grimke'}) RETURN a.seen") == [("x",)]


def test_names_that_look_alike_get_a_note_at_ingest(study, table):
    notes = study.add_books([random_book("More", "B. Brook", 1, 1)]).notes()
    assert [note for note in notes if "B. Brook and Bea Brook" in note and "Grimke" not in note]


def test_all_three_outlast_ingests_undoing_and_a_backup(study, table, server, tmp_path):
    table.write_text(ROWS.replace("The snow on", "The salt on"))
    study.ingest(table)
    study.merge_poets("Angeline Grimke", "Angelina Grimke")
    study.save_group("Pair", "Grimke", "Coal")
    study.add_metadata(write(tmp_path, "poet,school\nGrimke,dusk"))
    study.add_metadata(write(tmp_path, "title,mood\nSnow,cold"))

    def hers():
        return study.works(Selection(group="Pair"))[["id", "author", "title", "school", "mood"]]

    first = hers()
    assert (len(first), first["school"].count(), first["mood"].count()) == (4, 3, 1)
    assert set(study.ingest(table).works["change"]) == {"unchanged"}
    study.undo()
    assert "snow" in study.poem("Snow").text
    pd.testing.assert_frame_equal(hers(), first)
    table.write_text(ROWS)
    study.remove(Selection())
    study.ingest(table)
    pd.testing.assert_frame_equal(hers(), first)
    study.backup(tmp_path / "all.versehue")
    wipe(server)
    study.restore(tmp_path / "all.versehue")
    study.ingest(table)
    pd.testing.assert_frame_equal(hers(), first)
