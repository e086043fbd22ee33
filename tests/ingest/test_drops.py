"""Dropped files: where they are kept, which are the same, and what becomes of the scholar's edits."""

import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests import samples
from versehue.errors import VersehueError
from versehue.ingest.books.options import Options
from versehue.ingest.drops import copies, tray
from versehue.ingest.drops.edits import new_edit


def table(*seeds, poet="Poet A", book="Fields", size=4):
    poems = [poem for seed in seeds for poem in samples.random_book(f"Part {seed}", poet, seed, size).poems]
    rows = (f'{poet},{book},{p.title},"The {p.text}\nof the {p.title}\nand the end"' for p in poems)
    return "\n".join(["author,collection,title,text", *rows])


def drop(*named):
    tray.take([(name, io.BytesIO(text.encode())) for name, text in named])
    return tray.drops()


def edit(action, at, **values):
    (kept,) = tray.drops()
    tray.update(kept, edits=[*kept.edits, new_edit(kept.edited()[0].readings, action, 0, at, **values)])


def titles(kept):
    return [poem.title for poem in kept.edited()[0].poems]


def load(study):
    return study.add_books([reading for kept in tray.drops() for reading in kept.edited()[0].readings]).plan


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("./\\: a\0\n~é*", max_size=12) | st.text(max_size=400), min_size=1, max_size=4))
def test_whatever_its_name_a_file_stays_in_its_folder_and_replaces_no_other(tmp_path_factory, names):
    outer = tmp_path_factory.mktemp("copies")
    try:
        copies.copy_apart([(name, io.BytesIO(bytes([at]))) for at, name in enumerate(names * 2)], outer / "in")
    except VersehueError as error:
        assert "could not be copied" in str(error) or "deep" in str(error)
    else:
        assert len({file.read_bytes() for file in outer.glob("in/*/**/*") if file.is_file()}) == 2 * len(names)
    assert {path.name for path in outer.iterdir()} <= {"in"}


def test_odd_names_keep_their_endings_and_the_limits_hold(tmp_path):
    names = ["../../up.txt", "/etc/abs.txt", "C:\\Users\\me\\win.txt", "é" * 300 + ".txt", "Why?.txt"]
    copies.copy_apart([(name, io.BytesIO(b"x")) for name in names], tmp_path)
    found = sorted(file.name for file in tmp_path.rglob("*.txt"))
    assert found == ["Why?.txt", "abs.txt", "up.txt", "win.txt", "é" * 100 + ".txt"]
    for names in (["a.txt"] * (copies.MOST_FILES + 1), ["a/" * 11 + "b.txt"], []):
        with pytest.raises(VersehueError):
            drop(*((name, "x") for name in names))
    assert tray.drops() == []


def test_two_files_with_one_name_are_two_books_and_a_corrected_one_is_the_same(study):
    drop(("poems.csv", table(1)))
    load(study)
    assert len(drop(("poems.csv", table(2)))) == 2
    assert len(drop(("poems.csv", table(3)), ("poems.csv", table(4)))) == 4
    assert len(load(study).added) == 12
    # One of its poems, saved under its name, is not the file.
    assert len(drop(("poems.csv", table(1, size=1)))) == 5
    tray.forget(next(kept for kept in tray.drops() if kept.size == 1))

    ids = set(study.works()["id"])
    assert len(drop(("poems.csv", table(1, poet="Poet B", book="Meadows").replace("the end", "an end")))) == 4
    assert len(drop(("second try.csv", table(2, 5)))) == 4
    plan = load(study)
    assert (len(plan.moved), len(plan.added), len(plan.removed)) == (4, 4, 0)
    assert ids < set(study.works()["id"])


def test_a_folder_of_single_poems_is_one_book_and_a_file_that_fails_loses_no_poem(study):
    files = [(f"Songs/{p.title}.txt", f"The {p.text}\nand the end") for p in samples.random_book("S", "P", 1).poems]
    (kept,) = drop(*files)
    assert [(r.book.title, len(r.book.poems)) for r in kept.split().readings] == [("Songs", 8)]
    load(study)
    (kept,) = drop((files[0][0], ""), *files[2:])
    (failure,) = kept.split().failures
    assert failure.message.startswith("Songs/S 0.txt is empty")
    plan = study.plan(*kept.split().readings, failure)
    assert (len(plan.of("kept")), len(plan.removed), len(plan.of("unchanged"))) == (1, 1, 6)


def test_edits_follow_their_poems_into_a_corrected_file_or_are_named(capsys):
    drop(("poems.csv", table(1, size=6)))
    edit("join", 1)
    edit("retitle", 1, new_title="Mine", author="POET Z", year=1901)
    edit("divide", 2, index=1)
    edit("leave_out", 5)
    edit("take_in", 0)
    edit("leave_out", 4)
    edit("describe", 0, new_title="Furrows", author="Poet Y", year=1900)
    (kept,) = drop(("poems.csv", table(1, size=6)))
    assert titles(kept) == ["Part 1 0", "Mine", "Part 1 3", "of the Part 1 3", "Part 1 5"]

    header, rows = table(1, size=6).split("\n", 1)
    corrected = "\n".join([header, "Poet A,Fields,New,The first of all", rows.replace("of the Part 1 3\n", "")])
    (kept,) = drop(("poems.csv", corrected))
    split, lost = kept.edited()
    assert titles(kept) == ["New", "Part 1 0", "Mine", "Part 1 3", "Part 1 5"]
    assert [(poem.author, poem.year) for poem in split.poems[1:3]] == [("Poet Y", 1900), ("Poet Z", 1901)]
    assert list(map(str, lost)) == ["Divided “Part 1 3” at “of the Part 1 3”"]
    assert "6 of your 7 edit(s)" in capsys.readouterr().err


def test_edits_follow_a_book_out_of_its_folder():
    drop(("Shelf/a.csv", table(1)), ("Shelf/b.csv", table(2, book="Hills")))
    edit("leave_out", 0)
    alone, other, shelf = drop(("a.csv", table(1)), ("c.csv", table(3)))
    assert titles(alone) == titles(shelf)[:3] == ["Part 1 1", "Part 1 2", "Part 1 3"] and len(titles(shelf)) == 7
    assert not other.edits


def test_a_file_is_read_again_with_her_options_which_it_keeps(home):
    text = table(1).replace("title,text", "title,stuff").replace("author,", "author,more,", 1).replace("A,", "A,x y,")
    (kept,) = drop(("poems.csv", text))
    tray.read_again(kept, Options(columns={"text": "more"}, check_language=False))
    (kept,) = drop(("poems.csv", text))
    assert {poem.text for poem in kept.split().poems} == {"x y"}
    assert (home / "dropped").stat().st_mode & 0o077 == 0

    (file := kept.folder / "drop.json").write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    with pytest.raises(VersehueError, match="newer versehue"):
        tray.drops()
